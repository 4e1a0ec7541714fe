#include "actors/server/host.hpp"

#include "actors/console/console.hpp"
#include "actors/post/trace_files.hpp"

#include <spdlog/spdlog.h>

namespace apiary {
namespace {

constexpr std::size_t max_lines_per_frame = 4096;
constexpr std::chrono::milliseconds signal_poll{50};

} // namespace

result<std::unique_ptr<host>> host::start(const settings& chosen, const std::filesystem::path& dir,
                                          const game_definition& game, host_events events) {
  std::unique_ptr<host> made{new host{chosen, dir, std::move(events)}};
  auto& here = made->station_;
  return charter::from_settings(chosen)
      .map([&](charter terms) { here.furnish(std::move(terms), game, cluster::host_number); })
      .and_then([&] { return made->add_actors(chosen, game); })
      .and_then([&] { return here.listen_for_clients({chosen.server_ip, chosen.server_port}); })
      .and_then([&] { return made->found_cluster(chosen, game); })
      .map([&] {
        here.tell_clock(wake_up{});
        return std::move(made);
      });
}

host::host(const settings& chosen, std::filesystem::path dir, host_events events)
    : dir_{std::move(dir)}, events_{std::move(events)},
      station_{chosen.threads, !chosen.cluster_listen.empty()} {}

host::~host() {
  station_.shut_down(failure_);
  if (station_.recorder().recording())
    on_trace(trace_order::stop);
}

void host::submit(std::string line) {
  {
    std::unique_lock lock{mutex_};
    while (waiting_lines_ >= max_lines_per_frame) {
      if (stopped_ || console::signal_pending())
        return;
      frame_started_.wait_for(lock, signal_poll);
    }
    ++waiting_lines_;
  }
  station_.tell_clock(input{.kind = input_kind::console, .words = std::move(line)});
}

void host::stop() {
  station_.tell_clock(node_change{node_event::wants_to_leave, {cluster::host_number}});
}

result<> host::add_actors(const settings& chosen, const game_definition& game) {
  const clock_options options{{chosen.tick_rate, chosen.start_frozen},
                              chosen.max_players,
                              static_cast<std::size_t>(chosen.min_workers)};
  const auto packs = dir_ / chosen.level_name / "datapacks";
  return add_host_actors(station_.office(), game, options, *this,
                         {events_.log, [packs] { return load_functions(packs); }});
}

result<> host::found_cluster(const settings& chosen, const game_definition& game) {
  if (chosen.cluster_listen.empty())
    return {};
  const auto report_gone = [this](const cluster::node_info& node, const std::string& reason) {
    station_.tell_clock(node_change{node_event::gone, {node.number}, reason});
  };
  cluster::mesh_events events;
  events.on_node_joined = [this](const cluster::node_info& node) {
    const bool is_worker = node.kind == cluster::node_kind::worker;
    station_.tell_clock(node_change{node_event::joined, {node.number, node.name, is_worker}});
    spdlog::info("Node {} joined as a {}", node.name, is_worker ? "worker" : "gateway");
  };
  events.on_node_left = [=](const cluster::node_info& node) { report_gone(node, "it stopped"); };
  events.on_node_lost = report_gone;

  cluster::host_options options{chosen.cluster_listen, chosen.cluster_keys, identity_of(game),
                                encoded(station_.terms())};
  return cluster::mesh::host(station_.system(), std::move(options),
                             station_.with_mail(std::move(events)))
      .map([&](std::unique_ptr<cluster::mesh> nodes) {
        auto where = *cluster::parse_endpoint(chosen.cluster_listen);
        where.port = nodes->port();
        station_.attach(std::move(nodes));
        spdlog::info("Listening for nodes on {}", to_string(where));
        if (chosen.min_workers > 0)
          spdlog::info("Waiting for {} worker(s) to join; commands wait too", chosen.min_workers);
      });
}

void host::on_inputs_taken() {
  const std::lock_guard lock{mutex_};
  waiting_lines_ = 0;
  frame_started_.notify_all();
}

void host::on_stopped(std::optional<std::string> failure) {
  {
    const std::lock_guard lock{mutex_};
    stopped_ = true;
    failure_ = failure;
  }
  events_.on_stopped(std::move(failure));
}

void host::on_drained(const node_state& node, bool leaves) {
  spdlog::info("Node {} has no cells left", node.name);
  if (leaves)
    station_.mesh()->dismiss(node.number);
}

void host::on_node_removed(const node_state& node, const std::string& reason) {
  spdlog::info("Node {} left ({})", node.name, reason);
  // It may be alive, and only cut off from some other node.
  station_.mesh()->dismiss(node.number);
}

void host::on_trace(trace_order order) {
  auto& recorder = station_.recorder();
  if ((order == trace_order::start) == recorder.recording()) {
    spdlog::warn(recorder.recording() ? "A trace is running already" : "No trace is running");
  } else if (order == trace_order::start) {
    recorder.start();
    spdlog::info("Tracing messages until \"apiary trace stop\"");
  } else {
    // Each writer waits for the one before, so that the clock never waits for a disk.
    trace_writer_ = std::jthread{[folder = dir_ / "traces", events = recorder.stop(),
                                  earlier = std::move(trace_writer_)]() mutable {
      earlier = {};
      save_trace(folder, events);
    }};
  }
}

} // namespace apiary
