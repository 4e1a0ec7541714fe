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
  encode_keys(out);
  for (const auto& [id, values] : arrays_)
    values->encode_row(out, row);
}

digest table::encode_and_digest_row(bytes& out, std::size_t row) const {
  encode_keys(out);
  digest sum = 0;
  for (const auto& [id, values] : arrays_) {
    const auto start = out.size();
    values->encode_row(out, row);
    if (const auto& type = type_of(id); type.hashed)
      sum += digest_part(row, type, byte_view{out}.subspan(start));
  }
  return sum;
}

void table::encode_keys(bytes& out) const {
  std::array<std::uint32_t, max_data_types + 1> counted;
  counted[0] = static_cast<std::uint32_t>(arrays_.size());
  for (std::size_t index = 0; index < arrays_.size(); ++index)
    counted[index + 1] = type_of(arrays_[index].first).key;
  apiary::detail::append(out, counted.data(), (arrays_.size() + 1) * sizeof(std::uint32_t));
}

void table::swap_rows(std::size_t first, std::size_t second) {
  for (const auto& [id, values] : arrays_)
    values->swap_rows(first, second);
  std::swap(entities_[first], entities_[second]);
  std::swap(ids_[first], ids_[second]);
}

void table::erase(std::size_t row) {
  const auto last = size() - 1;
  for (const auto& [id, values] : arrays_)
    values->erase(row, last);
  entities_[row] = entities_[last];
  entities_.pop_back();
  ids_[row] = ids_[last];
  ids_.pop_back();
  ++revision_;
}

void table::prefetch(std::size_t row) const {
  for (const auto& [id, values] : arrays_)
    values->prefetch(row);
  __builtin_prefetch(&entities_[row]);
  __builtin_prefetch(&ids_[row]);
}

table& table::neighbour(data_id component) {
  for (const auto& [known, rows] : neighbours_)
    if (known == component)
      return *rows;
  auto& rows = owner_->table_for(data_set{signature_}.flip(component));
  neighbours_.emplace_back(component, &rows);
  return rows;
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
