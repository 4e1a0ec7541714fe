#include "world/ecs/store.hpp"

namespace apiary::ecs {

store::store() {
  add_group();
}

group& store::add_group() {
  return *groups_.emplace_back(std::make_unique<group>());
}

void store::remove_group(group& empty) {
  ensure(empty.size() == 0 && &empty != &default_group(), "the group is still in use");
  std::erase_if(groups_, [&](const auto& held) { return held.get() == &empty; });
}

entity store::spawn(uuid id, const bundle& components, group& home) {
  const auto spawned = allocate(id);
  auto& rows = home.table_for(components.signature());
  rows.push(
      spawned, id, [&](data_id component) { return table::source{components.array(component)}; },
      &rows, 0);
  finish_row(rows, spawned);
  return spawned;
}

entity store::spawn_encoded(uuid id, byte_view components, group& home) {
  const auto spawned = allocate(id);
  decoder in{components};
  data_set signature;
  for (auto left = in.read_count(); left > 0; --left) {
    const auto component = find_component(in.read<std::uint32_t>());
    ensure(component.has_value(), "an entity has a component that this build does not know");
    signature.set(*component);
  }
  auto& rows = home.table_for(signature);
  rows.push_decoded(spawned, id, in);
  ensure(in.finished(), "an entity's components do not match their encoding");
  finish_row(rows, spawned);
  return spawned;
}

void store::despawn(entity target) {
  const auto old = row(target);
  by_id_.erase(old.id());
  erase_row(old);
  slots_[target.index] = {.generation = target.generation + 1};
  free_slots_.push_back(target.index);
}

void store::add(entity target, const bundle& components) {
  const auto& rows = *row(target).rows;
  relocate(target, rows.owner().table_for(rows.signature() | components.signature()),
           [&](data_id id) { return table::source{components.array(id)}; });
}

void store::add(entity target, data_id component, component_array& values, std::size_t index) {
  auto& rows = *row(target).rows;
  relocate(target, rows.signature()[component] ? rows : rows.neighbour(component),
           [&](data_id id) { return table::source{id == component ? &values : nullptr, index}; });
}

void store::remove(entity target, data_id component) {
  auto& rows = *row(target).rows;
  relocate(target, rows.signature()[component] ? rows.neighbour(component) : rows);
}

void store::move_to(entity target, group& home) {
  relocate(target, home.table_for(row(target).rows->signature()));
}

void store::wake(entity target) {
  if (const auto found = row(target); !found.awake())
    swap_rows(*found.rows, found.index, found.rows->awake_++);
}

void store::put_to_sleep(entity target) {
  if (const auto found = row(target); found.awake())
    swap_rows(*found.rows, found.index, --found.rows->awake_);
}

std::size_t store::awake() const {
  std::size_t count = 0;
  for_each_table([&](const table& rows) { count += rows.awake(); });
  return count;
}

bool store::alive(entity target) const {
  return target.index < slots_.size() && slots_[target.index].generation == target.generation;
}

row_ref store::row(entity target) const {
  ensure(alive(target), "the handle names an entity that is gone");
  return {slots_[target.index].rows, slots_[target.index].index};
}

void store::prefetch(std::span<const entity> targets) const {
  for (const auto target : targets)
    __builtin_prefetch(slots_.data() + target.index);
  for (const auto target : targets)
    if (alive(target))
      row(target).prefetch();
}

entity store::allocate(uuid id) {
  if (free_slots_.empty()) {
    free_slots_.push_back(static_cast<std::uint32_t>(slots_.size()));
    slots_.emplace_back();
  }
  const entity made{free_slots_.back(), slots_[free_slots_.back()].generation};
  free_slots_.pop_back();
  ensure(by_id_.emplace(id, made).second, "two entities have one UUID");
  return made;
}

template <class Replacements>
void store::relocate(entity target, table& to, const Replacements& replacement_of) {
  const auto old = row(target);
  if (old.rows != &to) {
    to.push(target, old.id(), replacement_of, old.rows, old.index);
    erase_row(old);
    finish_row(to, target);
    return;
  }
  for (const auto component : to.shape_->by_key)
    if (const auto given = replacement_of(component); given.values != nullptr)
      to.replace(old.index, component, given);
  ++to.revision_;
  wake(target);
}

void store::relocate(entity target, table& to) {
  relocate(target, to, [](data_id) { return table::source{}; });
}

void store::finish_row(table& rows, entity added) {
  const auto last = rows.size_ - 1;
  slots_[added.index] = {&rows, last, added.generation};
  swap_rows(rows, last, rows.awake_++);
}

void store::erase_row(row_ref row) {
  auto& rows = *row.rows;
  const auto last = rows.size() - 1;
  // The last row fills the gap. If that sleeps, the gap first moves behind those awake.
  if (row.awake() && --rows.awake_ != last) {
    swap_rows(rows, row.index, rows.awake_);
    row.index = rows.awake_;
  }
  // When many rows go, those at the end fill the gaps one by one, and their slots are scattered.
  if (constexpr std::size_t ahead = 8; last >= ahead)
    __builtin_prefetch(&slots_[rows.entities()[last - ahead].index]);
  rows.erase(row.index);
  if (row.index != last)
    note_place(rows, row.index);
}

void store::note_place(const table& rows, std::size_t index) {
  slots_[rows.entities()[index].index].index = static_cast<std::uint32_t>(index);
}

void store::swap_rows(table& rows, std::size_t first, std::size_t second) {
  if (first == second)
    return;
  rows.swap_rows(first, second);
  note_place(rows, first);
  note_place(rows, second);
}

} // namespace apiary::ecs
