#include "world/ecs/component.hpp"

#include "protocol/assert.hpp"

#include <fmt/format.h>

namespace apiary::ecs {
namespace {

std::vector<data_type>& registry() {
  static std::vector<data_type> types;
  return types;
}

} // namespace

const data_type& type_of(data_id id) {
  return registry()[id];
}

std::optional<data_id> find_component(std::uint32_t key) {
  const auto& types = registry();
  for (std::size_t id = 0; id < types.size(); ++id)
    if (types[id].key == key && types[id].make_array != nullptr)
      return static_cast<data_id>(id);
  return std::nullopt;
}

data_id detail::register_type(const data_type& type) noexcept {
  auto& types = registry();
  for (const auto& other : types)
    if (other.key == type.key)
      broken_invariant(fmt::format("the names {} and {} collide", other.name, type.name));
  ensure(types.size() < max_data_types, "too many types of components and resources");
  types.push_back(type);
  return static_cast<data_id>(types.size() - 1);
}

} // namespace apiary::ecs
