#include "world/block/workspace.hpp"

#include <algorithm>

namespace apiary {
namespace {

/// No entity's box reaches further from its feet, sideways.
constexpr double max_half_width = 4;

template <class T, class Known>
std::vector<T> without(std::vector<T> wanted, const Known& known) {
  std::erase_if(wanted, [&](const T& one) { return known.contains(one); });
  return wanted;
}

} // namespace

workspace::workspace(moment now, build_height extent, std::string_view cause,
                     std::uint32_t spawned_before)
    : now_{now}, extent_{extent}, uuids_{now.seed, now.tick, {}, cause}, spawned_{spawned_before} {}

void workspace::add_loan(const selection& asked, const parcel& lent) {
  for (const auto& blocks : lent.columns)
    columns_.try_emplace(blocks->pos(), blocks);
  for (const auto pos : asked.columns)
    columns_.try_emplace(pos);

  for (const auto& row : lent.rows) {
    if (lent_rows_.contains(row.id))
      continue;
    // Packed afresh, as unpacking resets what is only a cache.
    lent_rows_.emplace(row.id, pack_row(entities_.row(entities_.spawn(row.id, unpack_row(row)))));
  }
  searched_columns_.insert(asked.entities_in.begin(), asked.entities_in.end());
  searched_ids_.insert(asked.entities.begin(), asked.entities.end());
  searched_types_.insert(asked.entities_of_type.begin(), asked.entities_of_type.end());
  searched_everywhere_ = searched_everywhere_ || asked.all_entities;
}

selection workspace::lacking(const selection& wanted) const {
  selection rest{.columns = without(wanted.columns, columns_)};
  if (searched_everywhere_)
    return rest;
  rest.entities_in = without(wanted.entities_in, searched_columns_);
  rest.entities = without(without(wanted.entities, searched_ids_), lent_rows_);
  rest.entities_of_type = without(wanted.entities_of_type, searched_types_);
  rest.all_entities = wanted.all_entities;
  return rest;
}

selection workspace::missed() const {
  return {.columns = {missed_columns_.begin(), missed_columns_.end()},
          .entities_in = {missed_entities_in_.begin(), missed_entities_in_.end()}};
}

block_state workspace::block_at(block_pos pos) {
  const auto* blocks = find_column(column_of(pos));
  return blocks != nullptr ? blocks->block_at(pos) : unloaded;
}

void workspace::set_block(block_pos pos, block_state state) {
  auto* blocks = find_column(column_of(pos));
  ensure(blocks != nullptr, "a block is set in a column that is not loaded");
  blocks->set_block(pos, state);
}

std::optional<ecs::row_ref> workspace::find(uuid id) const {
  const auto found = entities_.find(id);
  return found ? std::optional{entities_.row(*found)} : std::nullopt;
}

std::vector<ecs::row_ref> workspace::entities_in(const box& bounds) {
  bounds.grown(max_half_width).columns().for_each([&](column_pos pos) {
    if (source_ == nullptr && !searched_everywhere_ && !searched_columns_.contains(pos))
      missed_entities_in_.insert(pos);
  });
  std::vector<ecs::row_ref> found;
  entities_.for_each_row([&](ecs::row_ref row) {
    if (row.get<hitbox>().at(row.get<position>().value).overlaps(bounds))
      found.push_back(row);
  });
  std::ranges::sort(found, {}, &ecs::row_ref::id);
  return found;
}

ecs::row_ref workspace::spawn(const ecs::bundle& components) {
  return entities_.row(entities_.spawn(uuids_.derive_uuid(spawned_++), components));
}

parcel workspace::changes() const {
  parcel changed;
  for (const auto& [pos, blocks] : columns_)
    if (blocks && blocks->edited())
      changed.columns.push_back(blocks->finish());

  for (const auto& [id, before] : lent_rows_)
    if (!entities_.find(id))
      changed.withdrawn.push_back({id, before.column});
  entities_.for_each_row([&](ecs::row_ref row) {
    auto after = pack_row(row);
    if (const auto before = lent_rows_.find(after.id); before != lent_rows_.end()) {
      if (before->second.components == after.components)
        return;
      changed.withdrawn.push_back({after.id, before->second.column});
    }
    changed.rows.push_back(std::move(after));
  });
  return changed;
}

column_draft* workspace::find_column(column_pos pos) {
  auto found = columns_.find(pos);
  if (found == columns_.end()) {
    if (source_ == nullptr) {
      missed_columns_.insert(pos);
      return nullptr;
    }
    found = columns_.try_emplace(pos, source_->generate(pos)).first;
  }
  return found->second ? &*found->second : nullptr;
}

} // namespace apiary
