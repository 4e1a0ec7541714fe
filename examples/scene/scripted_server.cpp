#include "examples/scene/scripted_server.hpp"

#include "actors/cluster/keys.hpp"
#include "actors/server/launch.hpp"

#include <spdlog/spdlog.h>

namespace apiary::scene {
namespace {

[[noreturn]] void give_up(const std::string& cause) {
  fmt::print(stderr, "{}\n", cause);
  std::quick_exit(EXIT_FAILURE);
}

template <class T>
T or_give_up(result<T> outcome) {
  if (!outcome)
    give_up(outcome.error().message);
  if constexpr (!std::is_void_v<T>)
    return std::move(*outcome);
}

double number_after(std::string_view label, const std::string& line) {
  return std::stod(line.substr(line.find(label) + label.size()));
}

} // namespace

void scripted_server::serve_if_worker(int argc, const char* const* argv) {
  // Only the host sets up the crowd, so its size is nothing to a worker.
  if (argc > 1 && std::string_view{argv[1]} == "worker")
    std::exit(launch(argc, argv, game_with({})));
}

scripted_server::scripted_server(const crowd& scene, const layout& where)
    : game_{game_with(scene)} {
  spdlog::set_level(spdlog::level::warn);
  settings chosen{.server_ip = "127.0.0.1",
                  .server_port = 0,
                  .max_players = 2000,
                  .view_distance = where.view_distance,
                  .simulation_distance = where.view_distance,
                  .policy = {.checks_accounts = !where.session_server.empty()},
                  .accounts = {where.session_server, where.session_server},
                  .threads = where.threads,
                  .cell_size = where.cell_size,
                  .start_frozen = true,
                  .serial_blocks = where.serial_blocks,
                  .cluster_keys = folder_.path(),
                  .min_workers = where.nodes - 1};
  if (!where.checkpoints)
    chosen.replay_seconds = static_cast<float>(chosen.autosave_seconds = 86400);
  if (where.nodes > 1) {
    chosen.cluster_listen = "127.0.0.1:0";
    or_give_up(cluster::generate_keys(chosen.cluster_keys));
  }
  host_ = or_give_up(host::start(
      chosen, folder_.path(), game_,
      {.log = std::bind_front(&scripted_server::hear, this),
       .on_started = [] {},
       .on_stopped = [](const auto& failure) { give_up(failure.value_or("The server stopped")); },
       .on_frame = std::bind_front(&scripted_server::time_frame, this)}));
  for (int node = 1; node < where.nodes; ++node)
    workers_.push_back(or_give_up(child_process::start(
        {"/proc/self/exe", "worker", "--join", fmt::format("127.0.0.1:{}", host_->mesh()->port()),
         "--keys", folder_.path(), "--threads", std::to_string(where.threads)})));
  ask("list", "players online");
}

tick_cost scripted_server::run(int ticks) {
  const auto before = totals();
  const auto report = ask(fmt::format("tick sprint {}", ticks), "Sprint completed");
  const auto after = totals();
  return {number_after(", or ", report),
          (after.cpu_milliseconds - before.cpu_milliseconds) / ticks,
          (after.visits - before.visits) / ticks,
          (after.batches - before.batches) / ticks,
          (after.bytes - before.bytes) / ticks,
          (after.block_updates - before.block_updates) / ticks};
}

std::vector<double> scripted_server::run_paced(int ticks, const std::string& line) {
  ask("tick unfreeze", "running normally");
  std::unique_lock lock{mutex_};
  auto& times = frame_times_.emplace();
  while (std::ssize(times) < ticks) {
    host_->submit(line);
    heard_.wait(lock, [&, before = times.size()] { return times.size() > before; });
  }
  auto taken = *std::exchange(frame_times_, std::nullopt);
  lock.unlock();
  ask("tick freeze", "frozen");
  return taken;
}

std::vector<double> scripted_server::time_ticks(int ticks) {
  std::unique_lock lock{mutex_};
  const auto& times = frame_times_.emplace();
  heard_.wait(lock, [&] { return std::ssize(times) >= ticks; });
  return *std::exchange(frame_times_, std::nullopt);
}

void scripted_server::time_frame(std::chrono::nanoseconds duration) {
  const std::lock_guard lock{mutex_};
  if (!frame_times_)
    return;
  frame_times_->push_back(std::chrono::duration<double, std::milli>{duration}.count());
  heard_.notify_all();
}

void scripted_server::tell(const std::vector<std::string>& commands) {
  for (const auto& command : commands)
    host_->submit(command);
  ask("list", "players online");
}

std::string scripted_server::ask(std::string command, std::string_view expected) {
  const auto fits = [&](const std::string& line) { return line.find(expected) != line.npos; };
  std::unique_lock lock{mutex_};
  lines_.clear();
  host_->submit(std::move(command));
  for (;; lines_.clear()) {
    heard_.wait(lock, [this] { return !lines_.empty(); });
    if (const auto found = std::ranges::find_if(lines_, fits); found != lines_.end())
      return *found;
  }
}

tick_cost scripted_server::totals() {
  const auto stats = ask("apiary stats", "visits");
  tick_cost sum{.visits = number_after(R"("visits":)", stats),
                .block_updates = number_after(R"("block_updates":)", stats)};
  auto cpu = cpu_time_of(getpid());
  for (const auto& worker : workers_)
    cpu += cpu_time_of(worker.id());
  sum.cpu_milliseconds = std::chrono::duration<double, std::milli>{cpu}.count();
  if (const auto* nodes = host_->mesh()) {
    for (const auto& link : nodes->traffic()) {
      sum.batches += static_cast<double>(link.batches_sent + link.batches_received);
      sum.bytes += static_cast<double>(link.bytes_sent + link.bytes_received);
    }
  }
  return sum;
}

void scripted_server::hear(const std::string& line) {
  const std::lock_guard lock{mutex_};
  lines_.push_back(line);
  heard_.notify_all();
}

} // namespace apiary::scene
