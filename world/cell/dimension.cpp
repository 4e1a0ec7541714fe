#include "world/cell/dimension.hpp"

#include "world/entity/player.hpp"

#include <algorithm>

namespace apiary {
namespace {

/// How often the cells' costs are measured, and compared between nodes.
constexpr game_tick ticks_per_measurement = 40;

/// A cell with nothing else to do opens its halos once this many have piled up.
constexpr std::uint32_t max_waiting_letters = 32;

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

bool needs_snapshot(const cell_record& cell) {
  return cell.stale || cell.next.letters >= max_waiting_letters;
}

} // namespace

dimension::dimension(const rules& laws) : participant{dimension_address}, laws_{laws} {}

void dimension::receive(message mail) {
  if (auto* answer = std::get_if<report>(&mail.content)) {
    ensure(mail.when.round == when_.round, "a report is for another round");
    reports_.emplace(mail.from.cell(), std::move(*answer));
    if (reports_.size() == reports_awaited_)
      all_reported_.resume();
    return;
  }
  ensure(request_.done(), "a dimension has two requests at once");
  when_.frame = mail.when.frame;
  when_.part = mail.when.part;
  if (auto* opening = std::get_if<open_frame>(&mail.content))
    request_ = open(std::move(*opening));
  else if (auto* wanted = std::get_if<borrow>(&mail.content))
    request_ = lend(std::move(*wanted));
  else
    request_ = close(std::get<close_frame>(std::move(mail.content)));
}

task dimension::open(open_frame request) {
  tick_ = request.tick;
  if (!request.nodes.empty()) {
    cells_.set_nodes(request.nodes);
    rebalancing_ = true;
  }
  if (!std::exchange(started_, true))
    start_up();

  std::vector<input> joins;
  for (auto& one : request.inputs) {
    if (one.kind == input_kind::join)
      joins.push_back(std::move(one));
    else if (const auto column = land_.column_of_player(one.player))
      cells_.at(laws_.grid().cell_of(*column)).next.inputs.push_back(std::move(one));
  }
  co_await run_round(step::inputs, has_inputs);

  frame_opened answer;
  move_append(answer.lines, lines_);
  for (const auto& join : joins)
    answer.joined.push_back(admit(join));
  send(clock_address, when_, std::move(answer));
}

task dimension::lend(borrow request) {
  for (const auto& change : request.forced)
    land_.force(change);
  land_.commit(std::move(request.changes));

  loan answer;
  for (auto& [pos, cell] : cells_.records())
    cell.next.wants_digest = request.wants_digest;
  co_await fetch(request.wanted, answer.lent);
  if (request.wants_digest)
    answer.state = hash_of(tick_, spawned_, std::exchange(cell_digests_, 0) + land_.state_digest());
  if (request.wants_survey) {
    // Cells count what was committed only once they have opened it.
    co_await run_round(step::lend, is_stale);
    answer.counts = count();
    answer.forced = land_.forced();
  }
  send(commands_address, when_, std::move(answer));
}

task dimension::close(close_frame request) {
  if (request.advances) {
    // The tick reads what inputs and commands have done, whichever frame they were in.
    co_await take_snapshot();
    tick_ = request.tick + 1;
    when_.part = phase::entities;
    const cell_filter is_due = [this](const cell_record& cell) { return cell.is_due(tick_); };
    co_await run_round(step::tick, is_due);
    when_.part = phase::effects;
    co_await run_round(step::effects, has_letters);
  }

  when_.part = phase::blocks;
  co_await run_blocks();
  land_.release_holds();

  when_.part = phase::publish;
  if (request.advances)
    co_await run_round(step::publish, is_stale);
  co_await take_snapshot();
  if (request.moves.empty())
    request.moves = moves_for_balance();
  co_await move_cells(request.moves);

  frame_closed answer{.rebalancing = rebalancing_, .counts = count()};
  move_append(answer.mailed, mailed_connections_);
  for (const auto& [pos, cell] : cells_.records())
    answer.next_due = std::min(answer.next_due, has_letters(cell) ? tick_ + 1 : cell.next_due);
  send(clock_address, when_, std::move(answer));
}

void dimension::start_up() {
  workspace world{now(), laws_.extent, "dimension", spawned_};
  world.generate_from(*laws_.source);
  world.entities().provide(world);
  auto start = now();
  world.entities().provide(start);
  laws_.startup.run(world.entities(), inline_pool());
  for (const auto column : world.anchored())
    land_.anchor(column);
  commit(world);
}

joined_player dimension::admit(const input& join) {
  const auto returning = land_.take_absent_player(join.player);
  auto components = returning ? unpack_row(*returning) : make_player(join.words, laws_.spawn);
  components.set(network_id{}, client{join.connection, join.skin_parts, join.left_handed});

  workspace world{now(), laws_.extent, "dimension", spawned_};
  world.entities().spawn(join.player, components);
  work_site site{world, join.player};
  laws_.block_events.trigger(site, player_joined{!returning});
  land_.add_player(join.player, join.connection);
  commit(world);
  return {join.player, world.find(join.player)->get<player>().mode};
}

void dimension::commit(const workspace& world) {
  spawned_ = world.spawned();
  for (const auto& change : world.forced())
    land_.force(change);
  land_.commit(world.changes());
}

task dimension::run_blocks() {
  shards_ = work_.empty() ? 0 : 1;
  if (work_.empty())
    co_return;
  // Afterwards, the cell that has a column also has the entities that stand in it.
  co_await run_round(step::hand_over, is_stale);

  const block_phase serial_run{std::exchange(work_, {}), laws_.block_events};
  auto wanted = serial_run.footprint();
  for (;;) {
    parcel lent;
    co_await fetch(wanted, lent);
    workspace world{now(), laws_.extent, "dimension", spawned_};
    world.add_loan(wanted, lent);
    serial_run.run(world);
    const auto missed = world.missed();
    if (missed.empty()) {
      commit(world);
      co_return;
    }
    wanted.add(missed);
  }
}

task dimension::fetch(const selection& wanted, parcel& lent) {
  const auto request_to = [&](column_pos column) -> selection& {
    return cells_.at(laws_.grid().cell_of(column)).next.wanted;
  };
  for (const auto column : wanted.columns)
    if (land_.in_use(column))
      request_to(column).columns.push_back(column);
  for (const auto column : wanted.entities_in)
    if (land_.in_use(column))
      request_to(column).entities_in.push_back(column);

  selection anywhere{.entities_of_type = wanted.entities_of_type,
                     .all_entities = wanted.all_entities};
  for (const auto id : wanted.entities) {
    const auto column = land_.column_of_player(id);
    (column ? request_to(*column) : anywhere).entities.push_back(id);
  }
  for (auto& [pos, cell] : cells_.records())
    if (cell.entities > 0 || cell.stale)
      cell.next.wanted.add(anywhere);

  co_await run_round(step::lend, is_asked_to_lend);
  lent = std::exchange(returned_, {});
  // A column without a ticket is as good as unloaded, whether or not its eviction has run yet.
  std::erase_if(lent.rows, [&](const packed_row& row) { return !land_.in_use(row.column); });
}

task dimension::take_snapshot() {
  land_.prepare_snapshot();
  co_await run_round(step::snapshot, needs_snapshot);
}

task dimension::move_cells(const std::vector<cell_move>& moves) {
  for (const auto move : moves) {
    const auto found = cells_.records().find(move.cell);
    if (found == cells_.records().end() || found->second.node == move.to)
      continue;
    auto& moving = found->second;
    const cell_filter is_moving = [&moving](const cell_record& cell) { return &cell == &moving; };
    co_await run_round(step::surrender, is_moving);
    cells_.relocate(move);
    moving.delivery() = std::exchange(returned_, {});
    land_.restore_viewers(move.cell);
    co_await take_snapshot();
  }
}

std::vector<cell_move> dimension::moves_for_balance() {
  if (tick_ - costs_measured_at_ >= ticks_per_measurement) {
    cells_.measure_costs(tick_ - std::exchange(costs_measured_at_, tick_));
    rebalancing_ = true;
  }
  auto moves = rebalancing_ ? cells_.plan_moves() : std::vector<cell_move>{};
  rebalancing_ = !moves.empty();
  return moves;
}

task dimension::run_round(step action, cell_filter wanted) {
  auto barriers = cells_.call(action, tick_, wanted);
  if (barriers.empty())
    co_return;
  ++when_.round;
  reports_awaited_ = barriers.size();
  for (auto& [to, order] : barriers)
    send(to, when_, std::move(order));
  co_await all_reported_.wait();

  for (auto& [from, answer] : reports_)
    absorb(action, from, answer);
  reports_.clear();
  // Unless they were asked for, these are travellers and evictions that need a new owner.
  if (action != step::lend && action != step::surrender)
    land_.commit(std::exchange(returned_, {}));
}

void dimension::absorb(step action, cell_pos from, report& answer) {
  auto connections = cells_.hear(from, action, answer);
  move_append(mailed_connections_, connections);
  if (action == step::inputs)
    for (const auto& click : answer.work)
      land_.hold(column_of(click.where));
  for (auto& row : answer.departed)
    land_.remove_player(std::move(row));
  for (const auto& where : answer.players)
    land_.move_player(where);
  move_append(returned_.columns, answer.returned.columns);
  move_append(returned_.ticking, answer.returned.ticking);
  move_append(returned_.rows, answer.returned.rows);
  move_append(lines_, answer.lines);
  move_append(work_, answer.work);
  cell_digests_ += answer.state;
}

census dimension::count() const {
  auto counts = cells_.count();
  counts.shards = shards_;
  return counts;
}

} // namespace apiary
