#include "world/cell/dimension.hpp"

#include "world/cell/random_ticks.hpp"

#include <algorithm>

namespace apiary {
namespace {

/// How often the cells' costs are measured, and compared between nodes.
constexpr game_tick ticks_per_measurement = 40;

/// A cell with nothing else to do opens its halos once this many have piled up.
constexpr std::uint32_t max_waiting_letters = 32;

bool is_any(const cell_record& /*cell*/) {
  return true;
}

bool is_stale(const cell_record& cell) {
  return cell.stale;
}

bool has_letters(const cell_record& cell) {
  return cell.next.letters > 0;
}

bool has_inputs(const cell_record& cell) {
  return !cell.next.inputs.empty();
}

bool is_asked_to_lend(const cell_record& cell) {
  return !cell.next.wanted.empty() || cell.next.wants_digest;
}

bool has_errands(const cell_record& cell) {
  return cell.next.errands != nullptr;
}

bool owes_views(const cell_record& cell) {
  return cell.owes_views;
}

bool needs_snapshot(const cell_record& cell) {
  return cell.stale || cell.next.letters >= max_waiting_letters;
}

bool needs_snapshot_or_views(const cell_record& cell) {
  return needs_snapshot(cell) || owes_views(cell);
}

} // namespace

void dimension::receive(message mail) {
  if (auto* answer = std::get_if<report>(&mail.content)) {
    ensure(mail.when.round == when_.round, "a report is for another round");
    reports_.emplace(mail.from.cell(), std::move(*answer));
    if (reports_.size() == reports_awaited_)
      all_reported_.resume();
    return;
  }
  if (auto* answer = std::get_if<recalled>(&mail.content)) {
    recalled_ = std::move(*answer);
    store_answered_.resume();
    return;
  }
  if (auto* delivery = std::get_if<land_made>(&mail.content)) {
    receive_land(std::move(*delivery));
    return;
  }
  ensure(request_.done(), "a dimension has two requests at once");
  when_ = {mail.when.frame, when_.round, mail.when.part, mail.when.epoch};
  if (auto* opening = std::get_if<open_frame>(&mail.content))
    request_ = open(std::move(*opening));
  else if (auto* wanted = std::get_if<borrow>(&mail.content))
    request_ = lend(std::move(*wanted));
  else if (const auto* asked = std::get_if<take_stock>(&mail.content))
    request_ = give_stock(*asked);
  else
    request_ = close(std::get<close_frame>(std::move(mail.content)));
}

task dimension::open(open_frame request) {
  tick_ = request.tick;
  update_states(request.states);
  if (!request.nodes.empty()) {
    cells_->set_nodes(request.nodes);
    agent_->rely_only_on(cells_->nodes());
    rebalancing_ = true;
  }
  co_await land(request.inputs);
  frame_opened answer;
  co_await receive_travellers(request.travellers, answer.arrivals);

  std::vector<input> joins;
  for (auto& one : request.inputs) {
    if (one.enters())
      joins.push_back(std::move(one));
    else if (const auto column = land_->column_of_player(one.player))
      cells_->at(laws_->grid().cell_of(*column)).next.inputs.push_back(std::move(one));
  }
  co_await run_round(step::inputs, has_inputs);

  move_append(answer.lines, lines_);
  move_append(answer.travellers, travellers_);
  for (const auto& join : joins)
    co_await admit(join, request.returning, answer.arrivals);
  move_append(answer.departed, departed_);
  send(clock_address, when_, std::move(answer));
}

task dimension::lend(borrow request) {
  tick_ = request.tick;
  if (!laws_)
    co_await found(request);
  if (request.dissolves) {
    co_await dissolve();
    co_return;
  }
  if (request.errands)
    co_await send_errands(request.errands);
  for (const auto& change : request.forced)
    land_->force(change);
  move_players(request.player_moves);
  has_urgent_news_ = has_urgent_news_ || !request.changes.columns.empty()
                     || std::ranges::count(request.changes.rows, 0, &packed_row::network_id) > 0;
  co_await commit(std::move(request.changes));
  if (request.wanted.everything)
    co_await load_everything();

  loan answer;
  for (auto& [pos, cell] : cells_->records())
    cell.next.wants_digest = request.wants_digest;
  co_await fetch(request.wanted, answer.lent);
  land_->lend_awaited(request.wanted.columns, answer.lent);
  if (request.wants_digest)
    answer.state = state_digest(take_record());
  if (request.wants_survey) {
    // Cells count what was committed only once they have opened it.
    co_await run_round(step::lend, is_stale);
    answer.surveyed = true;
    answer.counts = count();
    answer.forced = land_->forced();
  }
  send(commands_address, when_, std::move(answer));
}

task dimension::dissolve() {
  co_await run_round(step::surrender, is_any);
  send(commands_address, when_, loan{});
  retire();
}

task dimension::close(close_frame request) {
  tick_ = request.tick;
  update_states(request.states);
  land_->hurry_all(request.waits_for_land);
  if (request.advances) {
    // The tick reads what inputs and commands have done, whichever frame they were in.
    co_await take_snapshot();
    tick_ = request.tick + 1;
    when_.part = phase::entities;
    const bool things_grow = random_tick_speed(laws_->blocks, shared_) > 0;
    const cell_filter is_due = [this, things_grow](const cell_record& cell) {
      return cell.is_due(tick_) || (cell.grows && things_grow);
    };
    co_await run_round(step::tick, is_due);
    when_.part = phase::effects;
    co_await run_round(step::effects, has_letters);
  }

  when_.part = phase::blocks;
  co_await run_blocks(request.advances);
  land_->release_holds();

  when_.part = phase::publish;
  if (request.advances)
    co_await run_round(step::publish, &cell_record::owes_publishing);
  co_await take_snapshot();
  if (request.moves.empty())
    request.moves = moves_for_balance();
  co_await move_cells(request.moves);
  land_->hurry_all(false);
  order_land();

  frame_closed answer{.rebalancing = rebalancing_,
                      .counts = count(),
                      .cold_columns = static_cast<std::uint32_t>(land_->storage().size())};
  move_append(answer.mailed, mailed_connections_);
  move_append(answer.travellers, travellers_);
  move_append(answer.petitions, petitions_);
  move_append(answer.lines, lines_);
  // A step or a sprint must find what is awaited.
  answer.next_due =
      land_->awaited().empty() ? std::max(land_->block_agenda().next_due(), tick_ + 1) : tick_ + 1;
  for (const auto& [pos, cell] : cells_->records())
    answer.next_due =
        std::min(answer.next_due, has_letters(cell) || cell.grows ? tick_ + 1 : cell.next_due);
  send(clock_address, when_, std::move(answer));
}

task dimension::found(const borrow& request) {
  laws_ = book_.reopen(request.founding.spec);
  cells_.emplace(laws_->dimension, shared_);
  cells_->set_nodes(request.nodes);
  land_.emplace(*laws_, *cells_, pool_, request.founding, request.is_new);
  agent_.emplace(land_->reach_of_players());
  spawned_ = request.founding.spawned;
  costs_measured_at_ = tick_;
  if (!request.is_new)
    co_return;

  auto world = new_workspace();
  world.generate_from(**laws_->source);
  world.entities().provide(world);
  auto start = now();
  world.entities().provide(start);
  laws_->startup.run(world.entities(), inline_pool());
  for (const auto column : world.anchored())
    land_->anchor(column);
  co_await commit(world);
  (*laws_->source)->drop_caches();
}

void dimension::update_states(std::span<const global_ptr> states) {
  for (const auto& state : states)
    if (laws_->watches(*state))
      shared_.update(state);
}

workspace dimension::new_workspace() const {
  return {now(), laws_->extent, "dimension " + laws_->dimension.key, spawned_};
}

void dimension::take_over(requests& out) {
  pass_on(out.lines);
  move_append(petitions_, out.petitions);
}

task dimension::fetch(const selection& wanted, parcel& lent) {
  const auto request_to = [&](column_pos column) -> selection& {
    return cells_->at(laws_->grid().cell_of(column)).next.wanted;
  };
  for (const auto column : wanted.columns)
    if (land_->in_use(column))
      request_to(column).columns.push_back(column);
  for (const auto column : wanted.entities_in)
    if (land_->in_use(column))
      request_to(column).entities_in.push_back(column);

  selection anywhere{.entities_of_type = wanted.entities_of_type,
                     .entities_with_tag = wanted.entities_with_tag,
                     .all_entities = wanted.all_entities,
                     .everything = wanted.everything};
  for (const auto id : wanted.entities) {
    const auto column = land_->column_of_player(id);
    (column ? request_to(*column) : anywhere).entities.push_back(id);
  }
  for (auto& [pos, cell] : cells_->records())
    if (cell.entities > 0 || cell.stale || wanted.everything)
      cell.next.wanted.add(anywhere);

  co_await run_round(step::lend, is_asked_to_lend);
  lent = std::exchange(returned_, {});
  if (wanted.everything) {
    land_->storage().lend_all(lent);
    co_return;
  }
  // A column without a ticket is as good as unloaded, whether or not its eviction has run yet.
  std::erase_if(lent.rows, [&](const packed_row& row) { return !land_->in_use(row.column); });
}

task dimension::send_errands(shared_bytes errands) {
  for (auto& [pos, cell] : cells_->records())
    if (cell.entities > 0 || cell.stale)
      cell.next.errands = errands;
  for (const auto column : land_->lapsed())
    if (auto& cell = cells_->at(laws_->grid().cell_of(column)); has_errands(cell))
      cell.next.evicted.push_back(column);
  co_await run_round(step::errands, has_errands);
}

task dimension::take_snapshot() {
  parcel nothing;
  co_await commit(std::move(nothing));
  land_->prepare_snapshot();
  const bool frame_ends = when_.part == phase::publish;
  const bool shows = std::exchange(has_urgent_news_, false) || frame_ends;
  cells_->defer_views(!shows);
  co_await run_round(step::snapshot, shows ? needs_snapshot_or_views : needs_snapshot);
  // So that clients see light cross a border in the frame of its cause.
  if (frame_ends)
    co_await run_round(step::snapshot, owes_views);
}

task dimension::move_cells(const std::vector<cell_move>& moves) {
  for (const auto move : moves) {
    const auto found = cells_->records().find(move.cell);
    if (found == cells_->records().end() || found->second.node == move.to)
      continue;
    auto& moving = found->second;
    const cell_filter is_moving = [&moving](const cell_record& cell) { return &cell == &moving; };
    co_await run_round(step::surrender, is_moving);
    cells_->relocate(move);
    moving.delivery() = std::exchange(returned_, {});
    land_->restore_viewers(move.cell);
    co_await take_snapshot();
  }
}

std::vector<cell_move> dimension::moves_for_balance() {
  if (tick_ - costs_measured_at_ >= ticks_per_measurement) {
    cells_->measure_costs(tick_ - std::exchange(costs_measured_at_, tick_));
    rebalancing_ = true;
  }
  auto moves = rebalancing_ ? cells_->plan_moves() : std::vector<cell_move>{};
  rebalancing_ = !moves.empty();
  return moves;
}

task dimension::run_round(step action, cell_filter wanted) {
  auto barriers = cells_->call(action, tick_, wanted);
  if (barriers.empty())
    co_return;
  ++when_.round;
  reports_awaited_ = barriers.size();
  expect_to_send(barriers.size());
  for (auto& [to, order] : barriers)
    send(to, when_, std::move(order));
  co_await all_reported_.wait();

  for (auto& [from, answer] : reports_)
    absorb(action, from, answer);
  reports_.clear();
  // Unless they were asked for, these are travellers and evictions that need a new owner.
  if (action != step::lend && action != step::surrender && action != step::stock) {
    auto homeless = std::exchange(returned_, {});
    co_await commit(std::move(homeless));
  }
}

void dimension::absorb(step action, cell_pos from, report& answer) {
  auto connections = cells_->hear(from, action, answer);
  move_append(mailed_connections_, connections);
  if (action == step::inputs)
    for (const auto& click : answer.work)
      land_->hold(column_of(click.where));
  for (auto& row : answer.departed) {
    land_->remove_player(row.id);
    land_->storage().note_departure(row);
    departed_.push_back(std::move(row));
  }
  for (const auto& leaving : answer.travellers)
    land_->remove_player(leaving.row.id);
  for (const auto& where : answer.players) {
    if (action != step::tick)
      land_->move_player(where);
    // Tickets must move in the same round whether or not a cell could run ahead.
    else if (land_->column_of_player(where.id) != where.column)
      cells_->at(from).has_published = false;
  }
  if (action == step::snapshot)
    for (auto& evicted : std::exchange(answer.returned.columns, {}))
      land_->storage().keep(std::move(evicted));
  move_append(stocked_, answer.stocked);
  returned_.append(answer.returned);
  for (auto& line : answer.lines)
    line.dimension = self().dimension;
  move_append(lines_, answer.lines);
  move_append(travellers_, answer.travellers);
  move_append(petitions_, answer.petitions);
  move_append(work_, answer.work);
  move_append(picks_, answer.blocks.picks);
  for (const auto& [id, column] : answer.blocks.proposers)
    proposers_[id] = column;
  if (action == step::blocks)
    outcomes_[from] = std::move(answer.blocks.outcomes);
  cell_digests_ += answer.state;
}

census dimension::count() const {
  auto counts = cells_->count();
  counts.add(block_counts_);
  counts.columns -= land_->awaited().size();
  if (counted_at_ != tick_)
    counts.shards = counts.largest_shard = 0;
  return counts;
}

} // namespace apiary
