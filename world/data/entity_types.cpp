#include "world/data/entity_types.hpp"

#include "world/data/names.hpp"

namespace apiary {

std::optional<entity_type> find_entity_type(std::string_view name) {
  return find_row(tables::entity_types, tables::entity_types_by_name, name);
}

} // namespace apiary
