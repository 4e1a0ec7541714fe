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

/// The values of one component in a table, row by row.
class component_array {
public:
  virtual ~component_array() = default;
  virtual void push_from(component_array& source, std::size_t row) = 0;
  virtual void push_decoded(decoder& in) = 0;
  virtual void push_default() = 0;
  virtual void swap_rows(std::size_t first, std::size_t second) = 0;
  virtual void pop() = 0;
  virtual void encode_row(bytes& out, std::size_t row) const = 0;

  /// Drops a row, and puts the last one in its place.
  virtual void erase(std::size_t row, std::size_t last) {
    if (row != last)
      swap_rows(row, last);
    pop();
  }

  virtual void prefetch(std::size_t /*row*/) const {}
};

/// Appends, and grows by a quarter. Tables are most of a world's memory, and doubling would leave a
/// third of theirs unused.
template <class T>
void push_frugally(std::vector<T>& values, std::type_identity_t<T>&& added) {
  if (values.size() == values.capacity())
    values.reserve(values.size() + values.size() / 4 + 1);
  values.push_back(std::move(added));
}

template <class T>
class array_of final : public component_array {
public:
  void push_from(component_array& source, std::size_t row) override {
    push_frugally(values, std::move(static_cast<array_of&>(source).values[row]));
  }
  void push_decoded(decoder& in) override { push_frugally(values, in.read<T>()); }
  void push_default() override { push_frugally(values, T{}); }
  void swap_rows(std::size_t first, std::size_t second) override {
    std::swap(values[first], values[second]);
  }
  void pop() override { values.pop_back(); }
  void encode_row(bytes& out, std::size_t row) const override { encode(out, values[row]); }
  void erase(std::size_t row, std::size_t last) override {
    if (row != last)
      values[row] = std::move(values[last]);
    values.pop_back();
  }
  void prefetch(std::size_t row) const override { __builtin_prefetch(values.data() + row); }

  std::vector<T> values;
};

struct data_type {
  std::string_view name;
  std::uint32_t key = 0;
  bool hashed = true;
  /// Null for a resource.
  std::function<std::unique_ptr<component_array>()> make_array;
  /// `layout_of` a component.
  std::uint32_t layout = 0;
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
