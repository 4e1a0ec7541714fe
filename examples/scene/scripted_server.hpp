#pragma once

#include "actors/server/host.hpp"
#include "examples/scene/child_process.hpp"
#include "examples/scene/crowd.hpp"
#include "world/disk/scratch_folder.hpp"

#include <condition_variable>

namespace apiary::scene {

struct layout {
  /// Of each node.
  int threads = 1;
  int cell_size = 16;
  /// This process is the host. The others are copies of this program, on loopback.
  int nodes = 1;
  /// If not, it cuts a checkpoint only when it is told to save.
  bool checkpoints = false;
  bool serial_blocks = false;
  /// The simulation distance too.
  int view_distance = settings{}.view_distance;
  /// If it is given, players are encrypted, and checked there. It must be on loopback.
  std::string session_server;
};

/// The mean cost of some ticks.
struct tick_cost {
  double milliseconds = 0;
  /// Of all nodes together.
  double cpu_milliseconds = 0;
  /// To entities.
  double visits = 0;
  /// To and from the host.
  double batches = 0;
  double bytes = 0;
  double block_updates = 0;
};

/// A real server that stands frozen until the program tells it to tick. If the server fails, the
/// program ends with the cause.
class scripted_server {
public:
  /// Call this first in main(). If the program was started as a worker, it serves as one and exits.
  static void serve_if_worker(int argc, const char* const* argv);

  /// Returns once the crowd is there.
  scripted_server(const crowd& scene, const layout& where);

  tick_cost run(int ticks);
  /// Runs at 20 ticks a second with `line` in each, and returns their times in milliseconds.
  std::vector<double> run_paced(int ticks, const std::string& line);
  /// The times of the next ticks of a game that is running.
  std::vector<double> time_ticks(int ticks);

  trace_recorder& recorder() { return host_->recorder(); }
  std::uint16_t client_port() const { return host_->client_port(); }
  bool is_online(const std::string& player) const {
    return std::ranges::count(host_->players(), player) > 0;
  }

  void kill_a_worker() { workers_.pop_back(); }

  /// Where `reload` looks for data packs.
  std::filesystem::path data_packs() const {
    return folder_.path() / settings{}.level_name / "datapacks";
  }

  void submit(std::string command) { host_->submit(std::move(command)); }
  /// Runs console commands, whatever they reply.
  void tell(const std::vector<std::string>& commands);
  /// Runs a console command, and returns the first line of the reply that holds `expected`.
  std::string ask(std::string command, std::string_view expected);

private:
  /// All but the wall time, since the start.
  tick_cost totals();
  void hear(const std::string& line);
  void time_frame(std::chrono::nanoseconds duration);

  scratch_folder folder_;
  game_definition game_;
  std::mutex mutex_;
  std::condition_variable heard_;
  std::vector<std::string> lines_;
  std::optional<std::vector<double>> frame_times_;
  std::vector<child_process> workers_;
  std::unique_ptr<host> host_;
};

} // namespace apiary::scene
