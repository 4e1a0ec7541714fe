#pragma once

// Plugins' components in the engine's tables.

#include "world/base/encoding.hpp"
#include "world/ecs/bundle.hpp"
#include "world/ecs/component.hpp"

#include <apiary/detail/components.hpp>

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace apiary::plugins {

/// Lets a table hold an array whose type only a plugin knows.
class foreign_array final : public ecs::component_array {
public:
  foreign_array(std::unique_ptr<api::detail::array> values, std::size_t stride)
      : values_{std::move(values)}, stride_{stride} {}

  /// `array` must be that of a plugin's component.
  static foreign_array& of(ecs::component_array& array) {
    return static_cast<foreign_array&>(array);
  }

  void* at(std::size_t row) override { return first_ + row * stride_; }

  void push_from(ecs::component_array& source, std::size_t row) override;
  void push_decoded(decoder& in) override;
  void push_default() override;
  void swap_rows(std::size_t first, std::size_t second) override;
  void pop() override;
  void encode_row(bytes& out, std::size_t row) const override;

private:
  void push_packed(std::string_view value);
  void note_growth();

  std::unique_ptr<api::detail::array> values_;
  std::size_t stride_;
  /// Saves a system a call and a cache miss for each table.
  std::byte* first_ = nullptr;
};

/// Empty for a component whose registration has failed.
std::optional<ecs::data_id> accepted_id(api::detail::component_id component);

/// Why the registration of such a component has failed.
std::string refusal_of(api::detail::component_id component);

/// Adds a plugin's component, or replaces it.
void set_packed(ecs::bundle& entity, ecs::data_id component, std::string_view value);

} // namespace apiary::plugins
