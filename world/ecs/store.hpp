#pragma once

#include "protocol/assert.hpp"
#include "world/ecs/bundle.hpp"
#include "world/ecs/table.hpp"

#include <absl/container/flat_hash_map.h>

namespace apiary::ecs {

/// A row of a table. It is valid until rows are added, removed, woken or put to sleep.
struct row_ref {
  table* rows = nullptr;
  std::size_t index = 0;

  const uuid& id() const { return rows->ids()[index]; }
  entity handle() const { return rows->entities()[index]; }
  bool awake() const { return index < rows->awake(); }
  void prefetch() const { rows->prefetch(index, index + 1); }

  template <class T>
  T* find() const {
    return rows->has<T>() ? rows->values<T>() + index : nullptr;
  }

  template <class T>
  T& get() const {
    ensure(rows->has<T>(), "the entity lacks the component");
    return rows->values<T>()[index];
  }
};

/// A set of entities, and the resources that its systems share.
class store {
public:
  store();

  /// Where entities are spawned unless a group is named.
  group& default_group() const { return *groups_.front(); }
  std::span<const std::unique_ptr<group>> groups() const { return groups_; }
  group& add_group();
  /// The group must be empty.
  void remove_group(group& empty);

  /// The new entity is awake. Its UUID must not be in the store.
  entity spawn(uuid id, const bundle& components, group& home);
  entity spawn(uuid id, const bundle& components) { return spawn(id, components, default_group()); }
  /// The same from what `table::encode_row` wrote in this build, without the cost of a bundle.
  entity spawn_encoded(uuid id, byte_view components, group& home);
  void despawn(entity target);

  /// These change an entity's table, and leave it awake.
  void add(entity target, const bundle& components);
  /// Takes the value from a row of `values`.
  void add(entity target, data_id component, component_array& values, std::size_t index);
  void remove(entity target, data_id component);
  void move_to(entity target, group& home);

  /// These two touch only the entity's table, so jobs on different groups may call them at once.
  void wake(entity target);
  void put_to_sleep(entity target);

  std::size_t size() const { return by_id_.size(); }
  std::size_t awake() const;
  bool alive(entity target) const;
  bool is_in(entity target, const group& home) const {
    return alive(target) && &slots_[target.index].rows->owner() == &home;
  }
  std::optional<entity> find(uuid id) const {
    const auto found = by_id_.find(id);
    return found != by_id_.end() ? std::optional{found->second} : std::nullopt;
  }
  /// The entity must be alive.
  row_ref row(entity target) const;

  /// Hints that these will soon be looked up, or change their tables. They need not be alive.
  void prefetch(uuid id) const { by_id_.prefetch(id); }
  void prefetch(std::span<const entity> targets) const;

  template <class Visit>
  void for_each_table(Visit&& visit) const {
    for (const auto& members : groups_)
      for (const auto& rows : members->tables())
        visit(*rows);
  }

  /// Asleep or awake. `visit` must not add, remove, wake or lull any.
  template <class Visit>
  void for_each_row(Visit&& visit) const {
    for_each_table([&](table& rows) {
      for (row_ref row{&rows}; row.index < rows.size(); ++row.index)
        visit(row);
    });
  }

  /// Lets systems ask for `value`, which must outlive their run.
  template <class T>
  void provide(T& value) {
    resources_[resource_id<T>()] = &value;
  }

  template <class T>
  T& resource() const {
    const auto found = resources_.find(resource_id<T>());
    ensure(found != resources_.end(), "a system asks for a resource that nobody provides");
    return *static_cast<T*>(found->second);
  }

private:
  struct slot {
    table* rows = nullptr;
    std::uint32_t index = 0;
    /// Starts at 1, so that `entity{}` is never alive.
    std::uint32_t generation = 1;
  };

  entity allocate(uuid id);
  /// `replacement_of(id)` gives the array and the row of a new value, or no array.
  template <class Replacements>
  void relocate(entity target, table& to, const Replacements& replacement_of);
  void relocate(entity target, table& to);
  /// Notes where the last row of a table is, and wakes it.
  void finish_row(table& rows, entity added);
  void erase_row(row_ref row);
  void note_place(const table& rows, std::size_t index);
  void swap_rows(table& rows, std::size_t first, std::size_t second);

  std::vector<std::unique_ptr<group>> groups_;
  std::vector<slot> slots_;
  std::vector<std::uint32_t> free_slots_;
  absl::flat_hash_map<uuid, entity> by_id_;
  absl::flat_hash_map<data_id, void*> resources_;
};

} // namespace apiary::ecs
