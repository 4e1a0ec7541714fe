#include "actors/clock/frame_clock.hpp"

#include <algorithm>

namespace apiary {
namespace {

using namespace std::chrono_literals;

/// However fast frames run, a connection without letters hears of them no more often than this.
constexpr auto least_flush_interval = 25ms;
constexpr auto congestion_pause = 2ms;

} // namespace

frame_clock::frame_clock(const clock_options& options, post_office& office,
                         clock_listener& listener)
    : participant{clock_address}, office_{office}, listener_{listener},
      min_workers_{options.min_workers}, desk_{options.max_players}, beat_{options.pace} {}

void frame_clock::receive(message mail) {
  if (stopped_)
    return;
  if (auto* heard = std::get_if<input>(&mail.content)) {
    hear(std::move(*heard));
  } else if (auto* change = std::get_if<node_change>(&mail.content)) {
    hear(std::move(*change));
  } else if (std::holds_alternative<wake_up>(mail.content)) {
    try_frame();
  } else {
    answer_ = std::move(mail.content);
    answered_.resume();
  }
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
  open_frame opening{tick_, desk_.seal(), nodes_.take_changes()};
  listener_.on_inputs_taken();
  run_lines lines{.tick = tick_, .pace = beat_.pace(), .sprint = beat_.take_sprint()};
  std::ranges::copy_if(opening.inputs, std::back_inserter(lines.inputs),
                       [](const input& one) { return one.kind != input_kind::packet; });

  const bool opens = !opening.inputs.empty() || !opening.nodes.empty() || dimension_rebalances_
                     || (beat_.advances() && dimension_due_ <= tick_ + 1);
  if (opens) {
    std::erase_if(opening.inputs, [](const input& one) { return one.kind == input_kind::console; });
    payload request = std::move(opening);
    co_await ask(dimension_address, phase::inputs, request);
    lines.players = std::get<frame_opened>(std::move(answer_));
  }

  lines_done orders;
  if (!lines.inputs.empty() || !lines.players.lines.empty() || lines.sprint.ticks > 0) {
    lines.times = beat_.times();
    lines.nodes = nodes_.list();
    payload request = std::move(lines);
    co_await ask(commands_address, phase::commands, request);
    orders = std::get<lines_done>(std::move(answer_));
    carry_out(orders);
  }

  if (opens) {
    payload request = close_frame{tick_, beat_.advances(), orders.moves};
    co_await ask(dimension_address, phase::commands, request);
    auto& closed = std::get<frame_closed>(answer_);
    dimension_due_ = closed.next_due;
    dimension_rebalances_ = closed.rebalancing;
    move_append(orders.mailed, closed.mailed);
    for (const auto& [node, leaves] : nodes_.take_emptied(closed.counts))
      listener_.on_drained(node, leaves);
  }

  tick_ += static_cast<game_tick>(beat_.advances());
  flush_connections(orders.mailed);
  if (frame_ == 1)
    listener_.on_started();
  if (orders.stop)
    stop(std::nullopt);
  else
    wake_at(beat_.finish_frame(started, now()));
}

task frame_clock::ask(address whom, phase part, payload& request) {
  send(whom, {.frame = frame_, .part = part}, std::move(request));
  co_await answered_.wait();
}

void frame_clock::carry_out(const lines_done& orders) {
  // Clients step by themselves, so all must hear of it in this frame, however short it is.
  if (orders.pace.steps_left != beat_.pace().steps_left)
    flushed_all_at_ -= least_flush_interval;
  beat_.change(orders.pace, now());
  for (const auto node : orders.drained)
    nodes_.drain(node, false);
  if (orders.tracing != trace_order::none)
    listener_.on_trace(orders.tracing);
}

void frame_clock::flush_connections(std::span<const address> mailed) {
  std::map<address, std::uint32_t> letters;
  if (now() - flushed_all_at_ >= least_flush_interval) {
    flushed_all_at_ = now();
    for (const auto& [player, connection] : desk_.seats())
      letters[connection] = 0;
  }
  for (const auto connection : mailed)
    ++letters[connection];
  for (const auto& [connection, count] : letters)
    send(connection, {.frame = frame_, .part = phase::publish}, flush{count, tick_, beat_.pace()});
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

void frame_clock::stop(std::optional<std::string> failure) {
  stopped_ = true;
  listener_.on_stopped(std::move(failure));
}

} // namespace apiary
