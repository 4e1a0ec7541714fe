#pragma once

#include "protocol/result.hpp"
#include "world/base/encoding.hpp"
#include "world/base/hash.hpp"
#include "world/base/layout.hpp"

#include <bitset>
#include <concepts>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace apiary::ecs {

/// Components, resources and events are plain structs with a `name` that is unique and lasting:
///
///     struct fuse {
///       static constexpr std::string_view name = "example:fuse";
///       game_tick lit_at = 0;
///     };
///
/// A component that is no part of the simulation, such as what clients were last told, also says
/// `static constexpr bool hashed = false`.
template <class T>
concept named = std::convertible_to<decltype(T::name), std::string_view>;

/// Numbers the types of components and resources in this process. Encodings use `key` instead.
using data_id = std::uint8_t;
inline constexpr std::size_t max_data_types = 192;
using data_set = std::bitset<max_data_types>;

/// Values of one component, in memory of their own.
class component_array {
public:
  virtual ~component_array() = default;
  virtual void* at(std::size_t row) = 0;
  virtual void push_from(component_array& source, std::size_t row) = 0;
  virtual void push_decoded(decoder& in) = 0;
  virtual void push_default() = 0;
  virtual void swap_rows(std::size_t first, std::size_t second) = 0;
  virtual void pop() = 0;
  virtual void encode_row(bytes& out, std::size_t row) const = 0;
};

template <class T>
class array_of final : public component_array {
public:
  void* at(std::size_t row) override { return &values[row]; }
  void push_from(component_array& source, std::size_t row) override {
    values.push_back(std::move(static_cast<array_of&>(source).values[row]));
  }
  void push_decoded(decoder& in) override { values.push_back(in.read<T>()); }
  void push_default() override { values.emplace_back(); }
  void swap_rows(std::size_t first, std::size_t second) override {
    std::swap(values[first], values[second]);
  }
  void pop() override { values.pop_back(); }
  void encode_row(bytes& out, std::size_t row) const override { encode(out, values[row]); }

  std::vector<T> values;
};

/// How to handle the values of one component in memory that is a table's.
struct value_handling {
  std::size_t size = 0;
  std::size_t alignment = 1;
  /// These two start values' lives.
  void (*move_into)(void* target, void* source, std::size_t count) = nullptr;
  void (*decode_into)(void* target, decoder& in) = nullptr;
  /// Null if there is nothing to do.
  void (*destroy)(void* first, std::size_t count) = nullptr;
  void (*assign)(void* target, void* source) = nullptr;
  void (*swap)(void* one, void* other) = nullptr;
  void (*encode)(bytes& out, const void* value) = nullptr;

  template <class T>
  static value_handling of() noexcept;
};

template <class T>
value_handling value_handling::of() noexcept {
  static_assert(alignof(T) <= __STDCPP_DEFAULT_NEW_ALIGNMENT__);
  value_handling made{sizeof(T), alignof(T)};
  made.move_into = [](void* target, void* source, std::size_t count) {
    // One is the rule, and a copy of a known size needs no call.
    if (count == 1)
      std::construct_at(static_cast<T*>(target), std::move(*static_cast<T*>(source)));
    else
      std::uninitialized_move_n(static_cast<T*>(source), count, static_cast<T*>(target));
  };
  made.decode_into = [](void* target, decoder& in) {
    std::construct_at(static_cast<T*>(target), in.read<T>());
  };
  if constexpr (!std::is_trivially_destructible_v<T>)
    made.destroy = [](void* first, std::size_t count) {
      std::destroy_n(static_cast<T*>(first), count);
    };
  made.assign = [](void* target, void* source) {
    *static_cast<T*>(target) = std::move(*static_cast<T*>(source));
  };
  made.swap = [](void* one, void* other) {
    std::swap(*static_cast<T*>(one), *static_cast<T*>(other));
  };
  made.encode = [](bytes& out, const void* value) {
    apiary::encode(out, *static_cast<const T*>(value));
  };
  return made;
}

struct data_type {
  std::string_view name;
  std::uint32_t key = 0;
  bool hashed = true;
  /// Null for a resource.
  std::function<std::unique_ptr<component_array>()> make_array;
  /// `layout_of` a component.
  std::uint32_t layout = 0;
  /// Empty for a foreign component, which tables keep in a `component_array`.
  value_handling values;
};

const data_type& type_of(data_id id);
std::optional<data_id> find_component(std::uint32_t key);

/// Adds a component that has no C++ type here, as a plugin's. Its name must last. Fails if the name
/// is taken, or no room is left.
result<data_id> add_foreign_component(const data_type& type);

namespace detail {

data_id register_type(const data_type& type) noexcept;

template <class T>
data_type describe_component() noexcept {
  data_type type{T::name, key_of(T::name)};
  if constexpr (requires { T::hashed; })
    type.hashed = T::hashed;
  type.layout = layout_of<T>();
  type.values = value_handling::of<T>();
  type.make_array = []() -> std::unique_ptr<component_array> {
    return std::make_unique<array_of<T>>();
  };
  return type;
}

// Initialised before main(), so every type that the program mentions can be decoded.
template <named T>
inline const data_id component_slot = register_type(describe_component<T>());

template <named T>
inline const data_id resource_slot = register_type({T::name, key_of(T::name)});

} // namespace detail

template <class T>
data_id component_id() {
  return detail::component_slot<std::remove_cvref_t<T>>;
}

template <class T>
data_id resource_id() {
  return detail::resource_slot<std::remove_cvref_t<T>>;
}

template <class... Components>
data_set component_set() {
  data_set set;
  (set.set(component_id<Components>()), ...);
  return set;
}

} // namespace apiary::ecs
