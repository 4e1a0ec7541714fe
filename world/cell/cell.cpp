#include "world/cell/cell.hpp"

#include "world/base/occupation.hpp"
#include "world/cell/client_packet.hpp"
#include "world/cell/errands.hpp"
#include "world/cell/halos.hpp"
#include "world/cell/random_ticks.hpp"
#include "world/cell/shard_host.hpp"
#include "world/cell/sleep.hpp"
#include "world/cell/stocktaking.hpp"
#include "world/cell/tile_pass.hpp"

#include <algorithm>

namespace apiary {

namespace {

/// What is left of a step beside its systems, as an operator is told.
const char* work_of(step action) {
  constexpr std::array names{"players' packets",
                             "loans to commands",
                             "errands",
                             "entity pass",
                             "effects",
                             "hand-overs",
                             "sleep and hand-overs",
                             "snapshots",
                             "moving cells",
                             "checkpoints",
                             "shards"};
  return names.at(static_cast<std::size_t>(action));
}

} // namespace

cell::cell(address self, const rule_book& book, worker_pool& pool, std::unique_ptr<publisher> views)
    : participant{self}, book_{book}, pool_{pool}, views_{std::move(views)} {}

void cell::receive(message mail) {
  if (std::holds_alternative<barrier>(mail.content)) {
    ensure(!waiting_barrier_, "a cell has two barriers at once");
    waiting_barrier_ = std::move(mail);
  } else {
    inbox_.push_back(std::move(mail));
  }
  if (!waiting_barrier_)
    return;

  when_ = waiting_barrier_->when;
  auto& order = std::get<barrier>(waiting_barrier_->content);
  const auto arrived = std::ranges::count_if(
      inbox_, [&](const message& letter) { return letter.when.round < when_.round; });
  ensure(arrived <= order.letters, "a cell has more letters than its barrier counts");
  if (arrived < order.letters)
    return;
  take_step(order);
  waiting_barrier_.reset();
}

void cell::take_step(barrier& order) {
  const occupied note{work_of(order.action)};
  if (!land_) {
    laws_ = book_.reopen(order.founding);
    land_.emplace(*laws_, self().cell());
  }
  shared_.update(order.states);
  // Letters and deliveries date from before the tick that is about to run.
  land_->set_tick(order.action == step::tick ? order.tick - 1 : order.tick);
  open_letters();
  land_->accept(order.delivery);
  land_->set_tick(order.tick);
  if (order.neighbours_changed) {
    neighbours_.clear();
    for (const auto neighbour : order.neighbours)
      neighbours_.emplace(neighbour.cell(), neighbour);
  }
  owed_whole_halo_.insert(order.new_neighbours.begin(), order.new_neighbours.end());

  run_step(order);

  report_.next_due = movers_in_halo_ ? order.tick + 1 : land_->next_due();
  report_.blocks.grows = is_growing(land_->tiles());
  report_.entities = static_cast<std::uint32_t>(land_->entities().size());
  report_.awake_entities = static_cast<std::uint32_t>(land_->awake());
  send(address::of_dimension(self().dimension), when_, std::exchange(report_, {}));
  if (order.last) {
    ensure(land_->entities().size() == 0 && inbox_.empty(), "a cell ends with something in it");
    retire();
  }
}

void cell::open_letters() {
  std::ranges::sort(
      inbox_, {}, [](const message& letter) { return std::pair{letter.when.round, letter.from}; });
  auto letter = inbox_.begin();
  for (; letter != inbox_.end() && letter->when.round < when_.round; ++letter) {
    if (const auto* arrivals = std::get_if<hand_over>(&letter->content))
      land_->accept(arrivals->contents);
    else if (const auto* border = std::get_if<halo>(&letter->content))
      movers_in_halo_ = apply_halo(*land_, *border) || movers_in_halo_;
    else
      move_append(effects_, std::get<effects>(letter->content).list);
  }
  inbox_.erase(inbox_.begin(), letter);
}

void cell::run_step(barrier& order) {
  switch (order.action) {
  case step::inputs:
    apply_inputs(order.inputs);
    report_.travellers = land_->take_travellers();
    hand_over_strays(false);
    // Its dimension tells a halo from a hand-over only by the step.
    report_.ran_ahead = report_.mailed.empty();
    if (report_.ran_ahead)
      mail_halos();
    break;
  case step::lend:
    report_.returned = land_->lend(order.wanted);
    if (order.wants_digest)
      report_.state = digest_of(*land_, pool_for(land_->entities().size()));
    break;
  case step::errands:
    report_.changed_by_errands = run_errands(*land_, *order.errands, order.evicted);
    break;
  case step::tick:
    tick();
    report_.ran_ahead = may_publish_at_once();
    if (report_.ran_ahead)
      publish();
    break;
  case step::effects:
    apply_effects();
    break;
  case step::hand_over:
    locate_proposers();
    hand_over_strays(false);
    break;
  case step::blocks:
    report_.blocks.outcomes = run_shards(order.shards, *land_, shared_, pool_);
    break;
  case step::publish:
    publish();
    break;
  case step::snapshot:
    take_snapshot(order);
    break;
  case step::surrender:
    report_.returned = land_->evict_all();
    break;
  case step::stock:
    take_stock_of(*land_, pool_for(land_->entities().size()), report_);
    break;
  }
}

void cell::apply_inputs(const std::vector<input>& inputs) {
  for (const auto& one : inputs) {
    const auto sender = land_->entities().find(one.player);
    if (!sender)
      continue;

    deliver(*sender, one.rank, [&](const subject& self) {
      if (one.kind == input_kind::leave)
        laws_->entity_events.trigger(self, player_leaving{});
      else if (one.kind == input_kind::packet)
        laws_->entity_events.trigger(self,
                                     client_packet{one.packet, one.target, one.dug_for, one.hasty});
    });
    if (one.exits())
      report_.departed.push_back(land_->take(*sender));
  }
}

void cell::tick() {
  proposers_.clear();
  report_.blocks.picks =
      pick_random_ticks(land_->tiles(), laws_->blocks, shared_, land_->now(), pool_);
  run(laws_->first);
  run(laws_->pre_update);
  run(laws_->fixed_pre_update);

  requests out;
  tile_pass pass{land_->entities(), land_->tiles(), laws_->fixed_update, land_->now(), shared_};
  report_.visits = static_cast<std::uint32_t>(pass.run(pool_for(land_->awake()), out));
  movers_in_halo_ = false;
  out.commands.apply_in_key_order(land_->entities());
  pass_on(out);
  mail_effects(out.effects);

  run(laws_->fixed_post_update);
  run(laws_->update);
}

void cell::mail_effects(std::vector<effect>& sent) {
  // Effects within the cell take the same way, so that they merge with the others.
  std::map<address, effects> letters;
  for (auto& one : sent) {
    const auto owner = laws_->grid().cell_of(one.where);
    letters[owner == self().cell() ? self() : neighbours_.at(owner)].list.push_back(std::move(one));
  }
  for (auto& [to, letter] : letters)
    post(to, std::move(letter));
}

void cell::apply_effects() {
  std::ranges::stable_sort(effects_, {},
                           [](const effect& one) { return std::pair{one.target, one.source}; });
  for (const auto& one : std::exchange(effects_, {}))
    if (const auto target = land_->entities().find(one.target))
      deliver(*target, block_work::proposal,
              [&](const subject& self) { laws_->entity_events.deliver(self, one.event); });
}

void cell::locate_proposers() {
  auto& entities = land_->entities();
  for (const auto id : std::exchange(proposers_, {}))
    if (const auto found = entities.find(id))
      report_.blocks.proposers.push_back(
          {id, column_of(clamp_to_world(entities.row(*found).get<position>().value))});
}

void cell::hand_over_strays(bool tick_ends) {
  auto [rows, players] = land_->regroup(pool_for(land_->awake()), tick_ends);
  report_.players = std::move(players);
  std::map<address, hand_over> letters;
  for (auto& row : rows) {
    // The halo tells whether a neighbour has the column. The dimension finds a place for the rest.
    const auto* there = land_->tiles().find(tile_of(row.column));
    if (row.network_id != 0 && there != nullptr && there->has_column(row.column))
      letters[neighbours_.at(laws_->grid().cell_of(row.column))].contents.rows.push_back(
          std::move(row));
    else
      report_.returned.rows.push_back(std::move(row));
  }
  for (auto& [to, letter] : letters)
    post(to, std::move(letter));
}

void cell::publish() {
  run(laws_->post_update);
  run(laws_->last);
  report_.travellers = land_->take_travellers();
  hand_over_strays(true);
}

// All that is then left of publishing is sleep, from which effects and block work wake an entity.
bool cell::may_publish_at_once() const {
  return laws_->post_update.empty() && laws_->last.empty() && proposers_.empty()
         && land_->is_settled();
}

void cell::mail_halos() {
  capture_tiles(land_->tiles(), pool_for(land_->awake()), when_.part == phase::publish);
  for (const auto& [pos, neighbour] : neighbours_) {
    auto letter =
        halo_for(land_->tiles(), laws_->grid().tiles_of(pos), owed_whole_halo_.contains(pos));
    if (!letter.columns.empty())
      report_.mailed_columns.push_back(pos);
    if (!letter.columns.empty() || !letter.bodies.empty())
      post(neighbour, std::move(letter));
  }
  owed_whole_halo_.clear();
  land_->tiles().forget_changes();
}

void cell::take_snapshot(const barrier& order) {
  report_.returned = land_->evict(order.evicted);
  mail_halos();

  // A client that has been away only between two views has noticed nothing.
  for (const auto& change : order.viewers)
    deferred_viewers_.erase(change.connection);
  if (order.defers_views) {
    for (const auto& change : order.viewers)
      deferred_viewers_[change.connection] = change;
    return;
  }
  for (const auto& [connection, change] : std::exchange(deferred_viewers_, {}))
    views_->watch(change, *land_);
  for (const auto& change : order.viewers)
    views_->watch(change, *land_);
  auto letters = views_->publish(*land_, when_.part == phase::publish);
  expect_to_send(letters.size() + 1);
  for (auto& [connection, letter] : letters)
    post(connection, std::move(letter));
  land_->note_shown();
}

void cell::deliver(ecs::entity target, std::uint32_t rank,
                   const std::function<void(const subject&)>& trigger) {
  land_->entities().row(target).prefetch();
  rouse(land_->entities(), target);
  requests out;
  const subject::job job{.now = land_->now(), .shared = shared_, .out = out, .rank = rank};
  trigger(subject{job, land_->entities().row(target)});
  out.commands.apply(land_->entities());
  pass_on(out);
}

void cell::pass_on(requests& out) {
  for (const auto& work : out.work)
    if (work.rank == block_work::proposal)
      proposers_.push_back(work.source);
  move_append(report_.work, out.work);
  move_append(report_.lines, out.lines);
  move_append(report_.petitions, out.petitions);
}

void cell::run(const ecs::schedule& systems) {
  systems.run(land_->entities(), pool_, laws_->options.parallel_threshold);
}

void cell::post(address to, payload letter) {
  report_.mailed.push_back(to);
  send(to, when_, std::move(letter));
}

worker_pool& cell::pool_for(std::size_t entities) const {
  return entities < laws_->options.parallel_threshold ? inline_pool() : pool_;
}

} // namespace apiary
