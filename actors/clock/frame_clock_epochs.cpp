#include "actors/clock/frame_clock.hpp"

namespace apiary {
namespace {

constexpr std::chrono::seconds longest_farewell{1};

/// The connections of an earlier run are gone, and their addresses will be given out again.
void forget_connections(resume_point& start) {
  for (auto& join : start.online)
    join.connection = nobody_address;
  for (auto& entry : start.journal)
    for (auto& one : entry.inputs)
      one.connection = nobody_address;
}

std::vector<input> leaves_of(std::span<const input> joins) {
  std::vector<input> leaves;
  for (const auto& join : joins)
    leaves.push_back({.kind = input_kind::leave,
                      .rank = static_cast<std::uint32_t>(leaves.size()),
                      .player = join.player});
  return leaves;
}

} // namespace

task frame_clock::begin_epoch(replay_verdict& verdict) {
  office_.begin_epoch(mail_.next_epoch());
  for (const auto& node : nodes_.list())
    if (node.number != self().node)
      mail_.tell(outside_address(node.number), wake_up{});
  cast_(history_.start());
  world_.emplace(mail_, nodes_, office_.book(), history_.start());
  world_->set_listeners(plugins_.listeners());
  co_await catch_up_with_store();
  const auto terms = options_.headless ? options_.headless->terms : replay_terms{};
  co_await replay(*world_, history_.start(), reached_, terms, verdict);
  reached_ = world_->tick();

  plugins_.begin_recovery();
  for (int count = 0; count < frame_runner::most_still_frames && world_->has_pending_acts();
       ++count) {
    std::vector<input> none;
    co_await world_->run_still(std::move(none), frame_runner::showing::replayed);
    // Before the first frame, they belong to an earlier run.
    if (stage_ != stage::starting)
      plugins_.note_recovering_frame(world_->take_plugin_mail());
  }
}

task frame_clock::start_up() {
  auto& start = history_.start();
  forget_connections(start);
  const auto first_tick = start.tick;
  const bool has_crashed = !start.journal.empty();
  if (has_crashed)
    listener_.on_report(severity::warning,
                        "The last run did not stop cleanly; replaying its journal");
  replay_verdict verdict;
  listener_.on_replaying(has_crashed || !start.online.empty());
  co_await begin_epoch(verdict);
  report(verdict);
  if (has_crashed)
    listener_.on_report(severity::info,
                        fmt::format("Recovered ticks {} to {}", first_tick, reached_));

  if (auto leaves = leaves_of(world_->online()); !leaves.empty())
    co_await world_->run_still(std::move(leaves), frame_runner::showing::replayed);

  // The journal of this run needs a checkpoint of this run to start from. The new stamp in the
  // folder also tells it from every copy that was made before.
  history_.schedule().demand_fold();
  co_await save_as_due();
  listener_.on_replaying(false);
  if (const auto& failure = history_.schedule().failure(); !failure.empty())
    stop("Cannot write the world: " + failure);
  else
    stage_ = stage::running;
}

task frame_clock::run_headless() {
  forget_connections(history_.start());
  replay_verdict verdict;
  listener_.on_replaying(true);
  co_await begin_epoch(verdict);
  co_await world_->run_unseen_while(&frame_runner::has_loose_ends);
  checkpoint counted;
  co_await world_->take_stock(false, counted);
  options_.headless->on_end(counted.tick, counted.hash, verdict);
  if (options_.headless->saves)
    co_await save_to_stop();
  else
    stop(std::nullopt);
}

task frame_clock::recover() {
  const auto started = now();
  const auto first_tick = history_.start().tick;
  replay_verdict verdict;
  co_await begin_epoch(verdict);
  report(verdict);
  co_await world_->reconnect();
  plugins_.note_recovering_frame(world_->take_plugin_mail());
  flushed_all_at_ = {};
  flush_connections();
  listener_.on_report(severity::info,
                      fmt::format("Recovered ticks {} to {} in {:.1f} s; play goes on", first_tick,
                                  reached_,
                                  std::chrono::duration<double>{now() - started}.count()));
  if (history_.schedule().holds_frames())
    co_await history_.idle();
}

void frame_clock::abandon_epoch() {
  // Between two turns a wake-up is on its way, and that one recovers.
  const bool is_in_turn = !turn_.done();
  turn_ = {};
  world_.reset();
  mail_.next_epoch();
  history_.stop_waiting();
  options_.min_workers = 0;
  if (is_in_turn)
    try_turn();
}

void frame_clock::report(const replay_verdict& verdict) {
  if (verdict.differs_at)
    listener_.on_report(
        severity::warning,
        fmt::format(
            "The recovered world differs from what it was at tick {}. Either its files have "
            "changed, or a rule is not deterministic",
            *verdict.differs_at));
}

task frame_clock::end_recording() {
  checkpoint counted;
  co_await take_stock(false, counted);
  journal_entry last{.tick = counted.tick, .pace = {.frozen = true}, .hash = counted.hash};
  history_.write(last, now(), true);
  history_.finish_frame(std::move(last), *world_, {});
}

// A last frame, without a tick, so that plugins see every player quit.
task frame_clock::see_players_out() {
  if (!unfinished_) {
    if (world_->online().empty())
      co_return;
    co_await tie_loose_ends(&frame_runner::has_pending_acts);
    unfinished_ = {.tick = world_->tick(),
                   .pace = {.frozen = true},
                   .inputs = leaves_of(world_->online()),
                   .saving = history_.schedule().take_state()};
    history_.write(*unfinished_, now());
  }
  co_await run_frame(now());
}

task frame_clock::save_to_stop() {
  auto& schedule = history_.schedule();
  schedule.hear(save_order::stop_recording);
  co_await history_.idle();
  schedule.demand_fold();
  co_await save_as_due();
  const bool is_first_failure = !last_failure_;
  last_failure_.reset();
  if (!schedule.failure().empty()) {
    // A frame without anything in it brings out the entries that wait.
    journal_entry last{.tick = world_->tick(), .pace = {.frozen = true}};
    history_.write(last, now());
    history_.finish_frame(std::move(last), *world_, {});
    co_await history_.written();
    last_failure_ = fmt::format("The world's folder is not up to date ({}). {}", schedule.failure(),
                                history_.journal_is_whole()
                                    ? "The store has the rest, and the next start recovers it"
                                    : "What was played since the first error is lost");
  }
  if (last_failure_ && !history_.journal_is_whole() && !gives_up_saving_) {
    if (is_first_failure)
      listener_.on_report(severity::error,
                          "Stopping now would lose what has been played. Make room "
                          "on the disk, or say \"stop\" again to give that up");
    wake_at(now() + save_schedule::retry_interval);
    co_return;
  }
  stage_ = stage::seeing_off;
  if (!desk_.seats().empty())
    wake_at(now() + longest_farewell);
}

void frame_clock::stop_soon() {
  if (waits_for_workers_ || options_.headless)
    stop(options_.headless ? std::optional<std::string>{"Interrupted"} : std::nullopt);
  else
    hear(input{.kind = input_kind::console, .words = "stop"});
}

void frame_clock::stop(std::optional<std::string> failure) {
  stage_ = stage::draining;
  for (const auto& late : desk_.seal())
    if (late.kind == input_kind::console && !late.packet.empty())
      listener_.on_report(severity::warning,
                          fmt::format("\"{}\" has not run, as the server has stopped", late.words));
  last_failure_ = std::move(failure);
  plugins_.drain();
  end_if_drained();
}

void frame_clock::end_if_drained() {
  if (stage_ != stage::draining || plugins_.is_draining())
    return;
  stage_ = stage::stopped;
  listener_.on_stopped(last_failure_);
}

} // namespace apiary
