#include "world/ecs/table.hpp"

#include <algorithm>
#include <cstring>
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

table::table(group& owner, const data_set& signature)
    : shape_{&archetype::of(signature)}, owner_{&owner} {
  for (const auto id : shape_->foreign)
    foreign_.push_back(type_of(id).make_array());
}

table::~table() {
  for (const auto& one : shape_->fields)
    if (one.values.destroy != nullptr)
      one.values.destroy(value_at(one, 0), size_);
}

void table::prefetch(std::size_t begin, std::size_t end) const {
  constexpr std::size_t line = 64;
  constexpr std::size_t most_lines = 8;
  const auto fetch = [&](std::size_t offset, std::size_t stride) {
    const auto* first = value_at(offset, stride, begin);
    for (std::size_t at = 0; at < std::min((end - begin) * stride, most_lines * line); at += line)
      __builtin_prefetch(first + at);
  };
  fetch(archetype::ids_offset, sizeof(uuid));
  fetch(archetype::entities_offset, sizeof(entity));
  for (const auto& one : shape_->fields)
    fetch(one.offset, one.values.size);
}

void table::encode_value(bytes& out, data_id id, std::size_t row) const {
  if (const auto& values = type_of(id).values; values.size > 0)
    values.encode(out, value_at(shape_->offsets[id], values.size, row));
  else
    foreign_values(id).encode_row(out, row);
}

void table::encode_row(bytes& out, std::size_t row) const {
  apiary::detail::append(out, shape_->encoded_keys.data(), shape_->encoded_keys.size());
  for (const auto id : shape_->by_key)
    encode_value(out, id, row);
}

digest table::encode_and_digest_row(bytes& out, std::size_t row) const {
  apiary::detail::append(out, shape_->encoded_keys.data(), shape_->encoded_keys.size());
  digest sum = 0;
  for (const auto id : shape_->by_key) {
    const auto start = out.size();
    encode_value(out, id, row);
    if (const auto& type = type_of(id); type.hashed)
      sum += digest_part(row, type, byte_view{out}.subspan(start));
  }
  return sum;
}

void table::push_decoded(entity added, uuid id, decoder& in) {
  const auto last = push_blank(added, id);
  for (const auto component : shape_->by_key) {
    if (const auto& values = type_of(component).values; values.size > 0)
      values.decode_into(value_at(shape_->offsets[component], values.size, last), in);
    else
      foreign_values(component).push_decoded(in);
  }
}

std::size_t table::push_blank(entity added, uuid id) {
  if (size_ == capacity_)
    grow();
  std::construct_at(uuids() + size_, id);
  std::construct_at(handles() + size_, added);
  ++revision_;
  return size_++;
}

// By a quarter: tables are most of a world's memory, and doubling would leave a third unused.
void table::grow() {
  const auto old_capacity = std::exchange(capacity_, capacity_ + capacity_ / 4 + 1);
  // NOLINTNEXTLINE(*-avoid-c-arrays)
  auto block = std::make_unique_for_overwrite<std::byte[]>(capacity_ * shape_->row_size);
  const auto old_block = std::exchange(block_, std::move(block));
  if (size_ == 0)
    return;
  const auto old_array = [&](std::size_t offset) {
    return old_block.get() + offset * old_capacity;
  };
  std::memcpy(static_cast<void*>(uuids()), old_array(archetype::ids_offset), ids().size_bytes());
  std::memcpy(static_cast<void*>(handles()), old_array(archetype::entities_offset),
              entities().size_bytes());
  for (const auto& one : shape_->fields) {
    one.values.move_into(value_at(one, 0), old_array(one.offset), size_);
    if (one.values.destroy != nullptr)
      one.values.destroy(old_array(one.offset), size_);
  }
}

void table::replace(std::size_t row, data_id component, source given) {
  if (const auto& values = type_of(component).values; values.size > 0) {
    values.assign(value_at(shape_->offsets[component], values.size, row),
                  given.values->at(given.index));
    return;
  }
  auto& held = foreign_values(component);
  held.push_from(*given.values, given.index);
  held.swap_rows(row, size_);
  held.pop();
}

void table::swap_rows(std::size_t first, std::size_t second) {
  for (const auto& one : shape_->fields)
    one.values.swap(value_at(one, first), value_at(one, second));
  for (const auto& values : foreign_)
    values->swap_rows(first, second);
  std::swap(handles()[first], handles()[second]);
  std::swap(uuids()[first], uuids()[second]);
}

void table::erase(std::size_t row) {
  const auto last = --size_;
  for (const auto& one : shape_->fields) {
    if (row != last)
      one.values.assign(value_at(one, row), value_at(one, last));
    if (one.values.destroy != nullptr)
      one.values.destroy(value_at(one, last), 1);
  }
  for (const auto& values : foreign_) {
    if (row != last)
      values->swap_rows(row, last);
    values->pop();
  }
  handles()[row] = handles()[last];
  uuids()[row] = uuids()[last];
  ++revision_;
}

table& table::neighbour(data_id component) {
  for (const auto& [known, rows] : neighbours_)
    if (known == component)
      return *rows;
  auto& rows = owner_->table_for(data_set{signature()}.flip(component));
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
