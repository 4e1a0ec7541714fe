#include "actors/clock/frame_clock.hpp"

namespace apiary {
namespace {

using namespace std::chrono_literals;

/// However fast frames run, a connection without letters hears of them no more often than this.
constexpr auto least_flush_interval = 25ms;
constexpr auto congestion_pause = 2ms;
constexpr game_tick ticks_between_recorded_hashes = 20;

} // namespace

frame_clock::frame_clock(const clock_options& options, resume_point start, casting cast,
                         post_office& office, clock_listener& listener)
    : participant{clock_address}, options_{options}, cast_{std::move(cast)}, office_{office},
      listener_{listener}, desk_{options.max_players, options.joins_per_frame}, beat_{options.pace},
      mail_{
          [this](address to, stamp when, payload content) { send(to, when, std::move(content)); }},
      history_{std::move(start), options.saving, mail_, listener},
      plugins_{mail_, options.first_requests} {}

void frame_clock::receive(message mail) {
  if (auto* post = std::get_if<plugin_post>(&mail.content)) {
    plugins_.hear(std::move(*post));
    end_if_drained();
    return;
  }
  if (stage_ == stage::draining || stage_ == stage::stopped)
    return;
  if (auto* heard = std::get_if<input>(&mail.content))
    hear(std::move(*heard));
  else if (auto* change = std::get_if<node_change>(&mail.content))
    hear(std::move(*change));
  else if (std::holds_alternative<wake_up>(mail.content))
    stage_ == stage::seeing_off ? stop(last_failure_) : try_turn();
  else if (const auto* written = std::get_if<appended>(&mail.content))
    history_.hear(*written);
  else if (const auto* saved = std::get_if<checkpointed>(&mail.content))
    history_.hear(*saved, now());
  else
    mail_.hear(std::move(mail));
  if (stage_ == stage::seeing_off && desk_.seats().empty())
    stop(last_failure_);
}

void frame_clock::try_turn() {
  waits_for_workers_ = stage_ == stage::starting && nodes_.workers() < options_.min_workers;
  if (waits_for_workers_)
    return;
  if (office_.congested())
    wake_at(now() + congestion_pause);
  else
    turn_ = options_.headless ? run_headless() : take_turn();
}

task frame_clock::take_turn() {
  if (stage_ == stage::starting)
    co_await start_up();
  else if (!world_)
    co_await recover();
  const auto started = now();
  if (stage_ == stage::running && !is_between_frames_)
    co_await run_frame(started);
  if (stage_ == stage::running) {
    const auto ended = now();
    is_between_frames_ = true;
    co_await save_as_due();
    is_between_frames_ = false;
    // Cutting a checkpoint holds up the next frame, so it counts as part of this one.
    beat_.prolong_frame(now() - ended);
    listener_.on_frame(now() - started);
    wake_at(next_frame_at_);
  } else if (stage_ == stage::saving_to_stop) {
    co_await see_players_out();
    co_await save_to_stop();
  }
}

journal_entry frame_clock::seal_inputs() {
  journal_entry entry{.tick = world_->tick(),
                      .pace = beat_.pace(),
                      .inputs = desk_.seal(),
                      .starts = !has_run_a_frame_,
                      .sprint = beat_.take_sprint(),
                      .saving = history_.schedule().take_state()};
  plugins_.add_requests(entry.inputs);
  if (!entry.inputs.empty() || world_->is_watched(entry.pace))
    entry.times = beat_.times();
  listener_.on_inputs_taken();
  return entry;
}

task frame_clock::run_frame(metronome::instant started) {
  if (!unfinished_) {
    world_->set_listeners(plugins_.listeners());
    if (world_->has_pending_acts() && (!desk_.empty() || plugins_.has_requests()))
      co_await tie_loose_ends(&frame_runner::has_pending_acts);
    checkpoint counted;
    const bool hashes =
        history_.has_open_recording() && reached_ - hashed_at_ >= ticks_between_recorded_hashes;
    if (hashes)
      co_await take_stock(false, counted);
    unfinished_ = seal_inputs();
    if (hashes)
      unfinished_->hash = counted.hash;
    const bool is_watched = world_->is_watched(unfinished_->pace) || plugins_.holds_mail();
    if (history_.needs(*unfinished_, is_watched, started))
      history_.write(*unfinished_, started);
  }
  co_await world_->open(*unfinished_, frame_runner::showing::live);
  // From here on the console hears of the frame, and at its end the clients do.
  co_await history_.written();
  co_await world_->finish();
  if (const auto& readings = world_->orders().packs; !readings.empty()) {
    unfinished_->packs.clear();
    for (const auto& reading : readings)
      unfinished_->packs.push_back(*reading);
    history_.write(*unfinished_, now());
    co_await history_.written();
  }

  if (history_.has_entry() || world_->tick() != unfinished_->tick)
    plugins_.note_frame(world_->take_plugin_mail());
  else
    plugins_.note_still_frame(world_->take_plugin_mail());
  call_roll(unfinished_->inputs);
  reached_ = world_->tick();
  history_.finish_frame(*std::exchange(unfinished_, std::nullopt), *world_, now() - started);
  history_.sync_if_due(now());
  if (history_.covers(reached_))
    plugins_.release();
  obey(world_->orders(), started);
  flush_connections();
  next_frame_at_ = beat_.finish_frame(started, now());
  if (!std::exchange(has_run_a_frame_, true))
    listener_.on_started();
}

void frame_clock::obey(const lines_done& orders, metronome::instant started) {
  // Clients step by themselves, so all must hear of it in this frame, however short it is.
  if (orders.pace.steps_left != beat_.pace().steps_left)
    flushed_all_at_ -= least_flush_interval;
  beat_.change(orders.pace, started);
  for (const auto node : orders.drained)
    nodes_.drain(node, false);
  if (world_->has_closed_dimensions())
    for (const auto& [node, leaves] : nodes_.take_emptied(world_->count()))
      listener_.on_drained(node, leaves);
  if (orders.tracing != trace_order::none)
    listener_.on_trace(orders.tracing);
  for (const auto order : orders.saving)
    history_.schedule().hear(order);
  if (orders.stop)
    stage_ = stage::saving_to_stop;
}

void frame_clock::flush_connections() {
  const bool everyone = now() - flushed_all_at_ >= least_flush_interval;
  if (everyone)
    flushed_all_at_ = now();
  const auto letters = world_->send_notices(everyone);
  expect_to_send(letters.size() + 1);
  for (const auto& [connection, count] : letters)
    mail_.tell(connection, flush{count, world_->tick(), beat_.pace()});
}

void frame_clock::call_roll(std::span<const input> inputs) {
  if (std::ranges::any_of(inputs, [](const input& one) { return one.enters() || one.exits(); }))
    listener_.on_roll(world_->online(), desk_.queued_joins());
}

task frame_clock::tie_loose_ends(frame_runner::condition remain) {
  for (int count = 0; count < frame_runner::most_still_frames && (*world_.*remain)(); ++count) {
    std::vector<input> none;
    co_await world_->run_still(std::move(none), frame_runner::showing::live);
    plugins_.note_still_frame(world_->take_plugin_mail());
    flush_connections();
  }
}

task frame_clock::take_stock(bool saves, checkpoint& cut) {
  co_await tie_loose_ends(&frame_runner::has_loose_ends);
  co_await world_->take_stock(saves, cut);
  hashed_at_ = world_->tick();
}

task frame_clock::save_as_due() {
  auto& schedule = history_.schedule();
  if (history_.has_open_recording() && !schedule.is_recording())
    co_await end_recording();
  do {
    if (schedule.holds_frames())
      co_await history_.idle();
    const auto step = schedule.next_step(now());
    if (step && step->retries) {
      history_.retry(*step, now());
    } else if (step) {
      checkpoint cut;
      co_await take_stock(true, cut);
      history_.save(std::move(cut), *step, now());
      co_await catch_up_with_store();
    }
    if (schedule.holds_frames())
      co_await history_.idle();
  } while (schedule.holds_frames());
}

// Dimensions forget what a checkpoint holds, so their next loads must not overtake it.
task frame_clock::catch_up_with_store() {
  correspondence::requests nobody;
  nobody.emplace_back(store_address, find_players{});
  co_await mail_.ask(nobody, phase::publish);
}

void frame_clock::wake_at(metronome::instant time) {
  const stamp next{mail_.stamp_of(phase::inputs).frame + 1};
  if (time <= now())
    send(self(), next, wake_up{});
  else
    office_.runtime().call_at(time, [&office = office_, next] {
      office.post(message{clock_address, clock_address, next, wake_up{}});
    });
}

void frame_clock::hear(input heard) {
  // Mail from a gateway may trail the news that it has gone.
  if (nodes_.find(heard.connection.node) == nullptr)
    return;
  const bool says_stop = heard.kind == input_kind::console && heard.words == "stop";
  if (stage_ == stage::starting && heard.kind == input_kind::join)
    mail_.tell(heard.connection, kick{"The server is still starting"});
  else if (waits_for_workers_ && says_stop && desk_.empty())
    stop(std::nullopt);
  else if (stage_ == stage::saving_to_stop && says_stop)
    gives_up_saving_ = last_failure_.has_value();
  else if (auto kicked = desk_.accept(std::move(heard)))
    mail_.tell(kicked->first, std::move(kicked->second));
}

void frame_clock::hear(node_change change) {
  const auto number = change.node.number;
  if (change.event == node_event::joined) {
    nodes_.join(std::move(change.node));
    if (waits_for_workers_)
      try_turn();
  } else if (nodes_.find(number) == nullptr) {
    return; // Every node that notices a loss reports it.
  } else if (number == self().node) {
    stop_soon();
  } else if (change.event == node_event::wants_to_leave && !waits_for_workers_) {
    nodes_.drain(number, true);
  } else {
    const bool takes_cells_along = world_ && nodes_.may_hold_cells(number);
    listener_.on_node_removed(*nodes_.find(number), change.reason);
    nodes_.remove(number);
    desk_.drop_node(number);
    if (takes_cells_along && stage_ != stage::seeing_off)
      abandon_epoch();
  }
}

} // namespace apiary
