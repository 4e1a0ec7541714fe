#include "world/cell/dimension.hpp"

namespace apiary {
namespace {

/// A budget that is outgrown in every tick is reported this often.
constexpr game_tick ticks_between_warnings = 200;

} // namespace

task dimension::run_blocks(bool advances) {
  const auto& due = land_->block_agenda();
  if (work_.empty() && picks_.empty() && (!advances || due.next_due() > tick_))
    co_return;
  // Afterwards, the cell that has a column also has the entities that stand in it.
  co_await run_round(step::hand_over, &cell_record::owes_publishing);

  auto asked = std::exchange(work_, {});
  auto picks = std::exchange(picks_, {});
  std::erase_if(asked, [&](const block_work& one) { return !land_->in_use(column_of(one.where)); });
  std::erase_if(picks, [&](const random_pick& one) { return !due.ticks(column_of(one.pos)); });
  auto work = advances ? rank_tick(tick_, due.due_in(tick_), std::move(asked), std::move(picks))
                       : rank_frozen_frame(std::move(asked), spawned_);
  if (!advances)
    spawned_ += static_cast<std::uint32_t>(work.tasks.size());
  pass_on(work.warnings);

  const shard_plan::locator locate = [this](uuid id) {
    const auto found = proposers_.find(id);
    return found != proposers_.end() ? found->second : land_->column_of_player(id);
  };
  shard_plan plan{std::move(work), locate, hints_, tick_, laws_->options.serial_blocks};
  proposers_.clear();
  for (auto shards = plan.pending(); !shards.empty(); shards = plan.pending())
    co_await run_shards(plan, shards, advances);

  auto done = plan.finish();
  counted_at_ = tick_;
  block_counts_.shards = done.shards;
  block_counts_.largest_shard = done.largest;
  block_counts_.shard_reruns += done.reruns;
  block_counts_.block_updates += done.updates;
  pass_on(done.lines);
  move_append(petitions_, done.petitions);
  co_await commit(std::move(done.changes));
}

task dimension::run_shards(shard_plan& plan, std::vector<shard>& shards, bool advances) {
  std::vector<cell_pos> hosts;
  for (auto& work : shards) {
    for (const auto column : work.columns) {
      if (!land_->in_use(column))
        work.unheld.push_back(column);
      else if (advances && land_->block_agenda().ticks(column))
        work.ticking.push_back(column);
    }
    hosts.push_back(host_of(work));
  }
  co_await lend_to(shards, hosts);

  for (std::size_t index = 0; index < shards.size(); ++index)
    cells_->at(hosts[index]).next.shards.push_back(std::move(shards[index]));
  const cell_filter has_shards = [](const cell_record& cell) { return !cell.next.shards.empty(); };
  co_await run_round(step::blocks, has_shards);

  for (auto index = hosts.size(); index-- > 0;) {
    auto& outcomes = outcomes_.at(hosts[index]);
    plan.hear(index, std::move(outcomes.back()));
    outcomes.pop_back();
  }
  outcomes_.clear();
}

task dimension::lend_to(std::vector<shard>& shards, const std::vector<cell_pos>& hosts) {
  absl::flat_hash_map<column_pos, parcel*> borrowers;
  selection wanted;
  for (std::size_t index = 0; index < shards.size(); ++index) {
    for (const auto column : shards[index].columns) {
      if (laws_->grid().cell_of(column) == hosts[index])
        continue;
      borrowers.emplace(column, &shards[index].lent);
      wanted.columns.push_back(column);
    }
  }
  if (wanted.empty())
    co_return;
  wanted.entities_in = wanted.columns;
  parcel lent;
  co_await fetch(wanted, lent);
  for (auto& blocks : lent.columns)
    borrowers.at(blocks->pos())->columns.push_back(std::move(blocks));
  for (auto& row : lent.rows)
    borrowers.at(row.column)->rows.push_back(std::move(row));
}

/// The cell that has most of its columns, so that the least is lent.
cell_pos dimension::host_of(const shard& work) const {
  std::map<cell_pos, std::size_t> shares;
  for (const auto column : work.columns)
    if (!std::ranges::binary_search(work.unheld, column))
      ++shares[laws_->grid().cell_of(column)];
  ensure(!shares.empty(), "a shard has no column that is in use");
  return std::ranges::max_element(shares, {}, [](const auto& share) { return share.second; })
      ->first;
}

void dimension::pass_on(std::vector<spoken_line>& lines) {
  for (auto& line : std::exchange(lines, {})) {
    line.dimension = self().dimension;
    if (line.kind == line_kind::warning) {
      const auto [last, is_first] = warned_at_.try_emplace(line.words, tick_);
      if (!is_first && tick_ - last->second < ticks_between_warnings)
        continue;
      last->second = tick_;
    }
    lines_.push_back(std::move(line));
  }
}

} // namespace apiary
