#include "world/ecs/table.hpp"

#include <algorithm>
#include <functional>

namespace apiary::ecs {
namespace {

template <class Count>
std::uint64_t total(std::span<const std::unique_ptr<table>> tables, Count count) {
  std::uint64_t sum = 0;
  for (const auto& rows : tables)
    sum += std::invoke(count, *rows);
  return sum;
}

} // namespace

table::table(group& owner, const data_set& signature) : owner_{&owner}, signature_{signature} {
  for (data_id id = 0; id < max_data_types; ++id)
    if (signature[id])
      arrays_.emplace_back(id, type_of(id).make_array());
  std::ranges::sort(arrays_, {}, [](const auto& array) { return type_of(array.first).key; });
  for (std::size_t index = 0; index < arrays_.size(); ++index)
    array_index_[arrays_[index].first] = static_cast<std::uint8_t>(index);
}

void table::encode_row(bytes& out, std::size_t row) const {
  encode(out, static_cast<std::uint32_t>(arrays_.size()));
  for (const auto& [id, values] : arrays_)
    encode(out, type_of(id).key);
  for (const auto& [id, values] : arrays_)
    values->encode_row(out, row);
}

void table::swap_rows(std::size_t first, std::size_t second) {
  for (const auto& [id, values] : arrays_)
    values->swap_rows(first, second);
  std::swap(entities_[first], entities_[second]);
  std::swap(ids_[first], ids_[second]);
}

void table::pop() {
  for (const auto& [id, values] : arrays_)
    values->pop();
  entities_.pop_back();
  ids_.pop_back();
  ++revision_;
}

table& group::table_for(const data_set& signature) {
  for (const auto& rows : tables_)
    if (rows->signature() == signature)
      return *rows;
  return *tables_.emplace_back(std::make_unique<table>(*this, signature));
}

std::size_t group::size() const {
  return total(tables_, &table::size);
}

std::size_t group::awake() const {
  return total(tables_, &table::awake);
}

std::uint64_t group::revision() const {
  return total(tables_, &table::revision);
}

} // namespace apiary::ecs
