#pragma once

#include "protocol/assert.hpp"
#include "world/ecs/component.hpp"

namespace apiary {

class global_state;
using global_ptr = std::shared_ptr<const global_state>;

/// One version of what an owner holds, such as the weather. Its type is named like a component.
/// Once it is shared it never changes, so it passes by reference within a node.
class global_state {
public:
  template <ecs::named T>
  static std::shared_ptr<global_state> of(T value) {
    auto holder = std::make_unique<ecs::array_of<T>>();
    holder->values.push_back(std::move(value));
    return std::make_shared<global_state>(ecs::component_id<T>(), std::move(holder));
  }

  global_state(ecs::data_id type, std::unique_ptr<ecs::component_array> holder)
      : type_{type}, holder_{std::move(holder)} {}

  /// Null if the data is not what `encoded` gives.
  static global_ptr decode(byte_view data);
  bytes encoded() const;

  ecs::data_id type() const { return type_; }
  std::string_view name() const { return ecs::type_of(type_).name; }

  template <class T>
  T& as() {
    ensure(type_ == ecs::component_id<T>(), "global state is read as another type");
    return static_cast<ecs::array_of<T>&>(*holder_).values.front();
  }

  template <class T>
  const T& as() const {
    return const_cast<global_state&>(*this).as<T>();
  }

private:
  ecs::data_id type_;
  std::unique_ptr<ecs::component_array> holder_;
};

/// The latest version that an actor has of each piece of global state.
class globals {
public:
  /// Counts the versions that have come, of all pieces together.
  using revision = std::uint64_t;

  void update(global_ptr state);
  void update(std::span<const global_ptr> states);

  /// What has come since `seen`, which then counts it too.
  std::vector<global_ptr> news_since(revision& seen) const;

  /// Null if nobody owns such state, or it is not sent here.
  const global_ptr& find(ecs::data_id type) const;

  template <class T>
  const T* find() const {
    const auto& state = find(ecs::component_id<T>());
    return state != nullptr ? &state->template as<T>() : nullptr;
  }

  template <class T>
  const T& get() const {
    const auto* found = find<T>();
    ensure(found != nullptr, "global state is read that has no owner, or that is not watched");
    return *found;
  }

  digest state_digest() const;

private:
  struct entry {
    global_ptr state;
    revision came_at = 0;
  };

  std::vector<entry> entries_;
  revision latest_ = 0;
};

} // namespace apiary
