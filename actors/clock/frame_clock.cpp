#include "actors/clock/frame_clock.hpp"

#include <algorithm>

namespace apiary {
namespace {

using namespace std::chrono_literals;

/// However fast frames run, a connection without letters hears of them no more often than this.
constexpr auto least_flush_interval = 25ms;
constexpr auto congestion_pause = 2ms;
constexpr auto longest_farewell = 1s;

} // namespace

frame_clock::frame_clock(const clock_options& options, std::span<const global_ptr> states,
                         post_office& office, clock_listener& listener)
    : participant{clock_address}, office_{office}, listener_{listener},
      min_workers_{options.min_workers}, desk_{options.max_players}, beat_{options.pace},
      owners_{states} {}

void frame_clock::receive(message mail) {
  if (stopped_)
    return;
  if (auto* heard = std::get_if<input>(&mail.content)) {
    hear(std::move(*heard));
  } else if (auto* change = std::get_if<node_change>(&mail.content)) {
    hear(std::move(*change));
  } else if (std::holds_alternative<wake_up>(mail.content)) {
    seeing_off_ ? stop(std::nullopt) : try_frame();
  } else {
    answers_.push_back(std::move(mail));
    if (answers_.size() == answers_awaited_)
      answered_.resume();
  }
  if (seeing_off_ && !stopped_ && desk_.seats().empty())
    stop(std::nullopt);
}

void frame_clock::try_frame() {
  waits_for_workers_ = frame_ == 0 && nodes_.workers() < min_workers_;
  if (waits_for_workers_)
    return;
  if (office_.congested())
    wake_at(now() + congestion_pause);
  else
    running_ = run_frame();
}

task frame_clock::run_frame() {
  const auto started = now();
  ++frame_;
  auto inputs = desk_.seal();
  listener_.on_inputs_taken();
  players_ = desk_.seats();
  run_lines lines{.tick = tick_, .pace = beat_.pace(), .sprint = beat_.take_sprint()};
  co_await open_dimensions(inputs, lines);
  co_await run_commands(lines);

  auto requests =
      owners_.before_tick(tick_, beat_.advances(), orders_.drafts, std::exchange(newcomers_, {}));
  co_await settle_owners(requests, phase::commands);
  std::vector<petition> petitions;
  co_await close_dimensions(petitions);
  tick_ += static_cast<game_tick>(beat_.advances());
  requests = owners_.after_tick(tick_, std::move(petitions));
  co_await settle_owners(requests, phase::publish);

  flush_connections();
  if (frame_ == 1)
    listener_.on_started();
  if (orders_.stop)
    see_off();
  else
    wake_at(beat_.finish_frame(started, now()));
}

task frame_clock::open_dimensions(std::vector<input>& inputs, run_lines& lines) {
  std::ranges::copy_if(inputs, std::back_inserter(lines.inputs),
                       [](const input& one) { return one.kind != input_kind::packet; });
  auto& spoken = lines.players.lines;
  auto& arrivals = lines.players.arrivals;
  move_append(spoken, late_lines_);
  // A second round delivers those who set out in the first, so commands find everyone.
  do {
    auto requests =
        dimensions_.open(tick_, std::exchange(inputs, {}), nodes_.take_changes(), owners_.shared());
    co_await ask(requests, phase::inputs);
    for (auto& answer : answers_) {
      auto& opened = std::get<frame_opened>(answer.content);
      move_append(spoken, opened.lines);
      move_append(arrivals, opened.arrivals);
      dimensions_.add_travellers(opened.travellers);
    }
  } while (dimensions_.has_travellers());

  for (const auto& one : lines.inputs)
    if (one.kind == input_kind::join)
      newcomers_[one.player] = herald::newcomer::joined;
  for (const auto& one : arrivals)
    newcomers_.try_emplace(one.id, herald::newcomer::respawned);
}

task frame_clock::run_commands(run_lines& lines) {
  orders_ = {};
  const bool is_due = frame_ == 1 || (beat_.advances() && commands_due_ <= tick_ + 1);
  if (!is_due && lines.inputs.empty() && lines.players.lines.empty()
      && lines.players.arrivals.empty() && lines.sprint.ticks == 0)
    co_return;
  lines.times = beat_.times();
  lines.nodes = nodes_.list();
  lines.states = owners_.shared().news_since(states_seen_by_commands_);
  atlas::requests request;
  request.emplace_back(commands_address, std::move(lines));
  co_await ask(request, phase::commands);
  orders_ = std::get<lines_done>(std::move(answers_.front().content));

  commands_due_ = orders_.next_due;
  dimensions_.hear(orders_);
  for (const auto& one : orders_.arrivals)
    newcomers_.try_emplace(one.id, herald::newcomer::respawned);
  // Clients step by themselves, so all must hear of it in this frame, however short it is.
  if (orders_.pace.steps_left != beat_.pace().steps_left)
    flushed_all_at_ -= least_flush_interval;
  beat_.change(orders_.pace, now());
  for (const auto node : orders_.drained)
    nodes_.drain(node, false);
  if (orders_.tracing != trace_order::none)
    listener_.on_trace(orders_.tracing);
}

task frame_clock::close_dimensions(std::vector<petition>& petitions) {
  auto requests = dimensions_.close(tick_, beat_.advances(), orders_.moves, owners_.shared());
  co_await ask(requests, phase::commands);
  for (auto& answer : answers_) {
    auto& closed = std::get<frame_closed>(answer.content);
    dimensions_.hear(answer.from.dimension, closed);
    move_append(orders_.mailed, closed.mailed);
    move_append(petitions, closed.petitions);
    move_append(late_lines_, closed.lines);
  }
  if (!answers_.empty())
    for (const auto& [node, leaves] : nodes_.take_emptied(dimensions_.count()))
      listener_.on_drained(node, leaves);
}

task frame_clock::settle_owners(atlas::requests& requests, phase part) {
  co_await ask(requests, part);
  for (const auto& answer : answers_)
    owners_.hear(answer.from, std::get<settled>(answer.content), players_, dimensions_);
}

task frame_clock::ask(atlas::requests& requests, phase part) {
  answers_.clear();
  answers_awaited_ = requests.size();
  if (requests.empty())
    co_return;
  for (auto& [whom, request] : requests)
    send(whom, {.frame = frame_, .part = part}, std::move(request));
  co_await answered_.wait();
  std::ranges::sort(answers_, {}, &message::from);
}

void frame_clock::flush_connections() {
  const stamp when{.frame = frame_, .part = phase::publish};
  std::map<address, std::uint32_t> letters;
  if (now() - flushed_all_at_ >= least_flush_interval) {
    flushed_all_at_ = now();
    for (const auto& [player, connection] : players_)
      letters[connection] = 0;
  }
  for (auto& [connection, packets] : owners_.take_packets()) {
    send(connection, when, notice{std::make_shared<bytes>(std::move(packets))});
    ++letters[connection];
  }
  for (const auto connection : orders_.mailed)
    ++letters[connection];
  for (const auto& [connection, count] : letters)
    send(connection, when, flush{count, tick_, beat_.pace()});
}

void frame_clock::wake_at(metronome::instant time) {
  const stamp next{frame_ + 1};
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
  if (frame_ == 0 && heard.kind == input_kind::join)
    send(heard.connection, {}, kick{"The server is still starting"});
  else if (frame_ == 0 && heard.words == "stop" && desk_.empty())
    stop(std::nullopt);
  else if (auto kicked = desk_.accept(std::move(heard)))
    send(kicked->first, {frame_}, std::move(kicked->second));
}

void frame_clock::hear(node_change change) {
  const auto number = change.node.number;
  if (change.event == node_event::joined) {
    nodes_.join(std::move(change.node));
    if (waits_for_workers_)
      try_frame();
  } else if (nodes_.find(number) == nullptr) {
    return; // Every node that notices a loss reports it.
  } else if (number == self().node) {
    stop_soon();
  } else if (change.event == node_event::wants_to_leave && frame_ > 0) {
    nodes_.drain(number, true);
  } else if (frame_ > 0 && nodes_.may_hold_cells(number)) {
    stop(fmt::format("Node {} is lost ({}), and with it any cells that it ran",
                     nodes_.find(number)->name, change.reason));
  } else {
    listener_.on_node_removed(*nodes_.find(number), change.reason);
    nodes_.remove(number);
    desk_.drop_node(number);
  }
}

void frame_clock::stop_soon() {
  if (frame_ == 0)
    stop(std::nullopt);
  else
    hear(input{.kind = input_kind::console, .words = "stop"});
}

void frame_clock::see_off() {
  seeing_off_ = true;
  if (!desk_.seats().empty())
    wake_at(now() + longest_farewell);
}

void frame_clock::stop(std::optional<std::string> failure) {
  stopped_ = true;
  listener_.on_stopped(std::move(failure));
}

} // namespace apiary
