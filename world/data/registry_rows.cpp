#include "world/data/registry_rows.hpp"

#include "protocol/assert.hpp"
#include "protocol/reader.hpp"

#include <schemas/game_tables.hpp>

namespace apiary {

std::string registry_row::string(std::string_view field) const {
  const auto* found = fields.find(field);
  const auto* content = found ? found->as<std::string>() : nullptr;
  return content ? *content : std::string{};
}

double registry_row::number(std::string_view field) const {
  const auto widen = []<class T>(const T& content) -> double {
    if constexpr (std::is_arithmetic_v<T>)
      return static_cast<double>(content);
    else
      return 0;
  };
  const auto* found = fields.find(field);
  return found ? std::visit(widen, found->data) : 0;
}

std::vector<registry_row> registry_rows(std::string_view registry) {
  const auto* found =
      std::ranges::find(tables::registries, full_name(registry), &tables::registry::name);
  ensure(found != tables::registries.end(), "the registry is a synchronised one");
  std::vector<registry_row> rows;
  for (const auto& entry : found->entries) {
    protocol::reader in{entry.nbt};
    rows.push_back({static_cast<int>(rows.size()), entry.name, nbt::read(in)});
  }
  return rows;
}

} // namespace apiary
