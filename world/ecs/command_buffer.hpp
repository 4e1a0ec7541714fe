#pragma once

#include "world/ecs/store.hpp"

namespace apiary::ecs {

/// Structural changes that wait until nobody iterates. Each job fills a buffer of its own.
/// A change to an entity that has gone by then does nothing.
class command_buffer {
public:
  void spawn(uuid id, bundle components) { record_bundle(id, verb::spawn, std::move(components)); }
  void despawn(uuid id) { changes_.push_back({id, verb::despawn}); }

  template <class Component>
  void add(uuid id, Component value) {
    const auto component = component_id<Component>();
    const auto array = array_for(component);
    auto& values = static_cast<array_of<Component>&>(*arrays_[array].second).values;
    changes_.push_back(
        {id, verb::add_one, component, array, static_cast<std::uint32_t>(values.size())});
    values.push_back(std::move(value));
  }

  template <class... Components>
  void add(uuid id, Components... values) {
    add_all(id, bundle::of(std::move(values)...));
  }

  template <class Component>
  void remove(uuid id) {
    remove(id, component_id<Component>());
  }

  /// The same two for components whose types are not known here.
  void add_all(uuid id, bundle components) { record_bundle(id, verb::add, std::move(components)); }
  void remove(uuid id, data_id component) { changes_.push_back({id, verb::remove, component}); }

  bool empty() const { return changes_.empty(); }

  /// Takes over the changes of `other`, after its own.
  void append(command_buffer& other);

  /// Makes the changes in the order recorded, and empties the buffer.
  void apply(store& entities);

  /// Makes the changes in the order of their entities' UUIDs, and those to one entity in the order
  /// recorded. For the appended buffers of many jobs, this hides how the rows were divided.
  void apply_in_key_order(store& entities);

private:
  enum class verb : std::uint8_t { spawn, despawn, add, add_one, remove };

  /// Its values are kept elsewhere, so that it is cheap to sort and allocates nothing.
  struct change {
    uuid id;
    verb what = verb::despawn;
    data_id component = 0;
    /// An index of `arrays_` for `add_one`, else of `bundles_`.
    std::uint32_t source = 0;
    std::uint32_t row = 0;
  };

  void record_bundle(uuid id, verb what, bundle components);
  std::uint32_t array_for(data_id component);
  void sort_by_key();
  void clear();
  void make(const change& next, store& entities, entity target);

  std::vector<change> changes_;
  std::vector<bundle> bundles_;
  std::vector<std::pair<data_id, std::unique_ptr<component_array>>> arrays_;
};

} // namespace apiary::ecs
