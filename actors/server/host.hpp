#pragma once

#include "actors/clock/host_actors.hpp"
#include "actors/server/crash_tally.hpp"
#include "actors/server/oversight.hpp"
#include "actors/server/reception.hpp"
#include "actors/server/station.hpp"

#include <condition_variable>
#include <thread>

namespace apiary {

/// These are called on any thread, and must not block.
struct host_events {
  /// Hears what commands and players say.
  console_log log;
  std::function<void()> on_started;
  /// No frame follows, and the host is to be destroyed. A failure has its cause.
  std::function<void(std::optional<std::string> failure)> on_stopped;
  /// If set, it hears how long each frame has taken.
  std::function<void(std::chrono::nanoseconds)> on_frame;
  /// If set, the host only replays its journal, and listens to nobody.
  std::optional<clock_options::headless_run> headless;
};

/// The node that has the clock, the commands, the dimensions and the disk. Alone, it is the whole
/// server.
class host final : private clock_listener {
public:
  /// `game` must outlive the host. Traces are written into `dir`.
  static result<std::unique_ptr<host>> start(const settings& chosen,
                                             const std::filesystem::path& dir,
                                             const game_definition& game, host_events events);
  ~host() override;

  /// Runs a line as the console, in the next frame. While that has its fill of lines, it waits for
  /// the frame to start; if the process gets a signal to stop meanwhile, the line is dropped.
  void submit(std::string line);
  /// Stops after the lines that were submitted.
  void stop();

  std::uint16_t client_port() const { return station_.client_port(); }
  /// The names of those who are online.
  std::vector<std::string> players() const;
  trace_recorder& recorder() { return station_.recorder(); }
  /// Null outside a cluster.
  const cluster::mesh* mesh() const { return station_.mesh(); }

private:
  /// Does nothing in a headless run.
  void observe(const std::function<void(monitor::overview&)>& change);

  host(const settings& chosen, std::filesystem::path dir, host_events events);

  /// A script's `stop` must not overtake its lines that wait for a name.
  void await_look_ups();
  result<> open_reception(const settings& chosen);
  result<> open_doors(const settings& chosen, const game_definition& game);
  result<> open_world(const settings& chosen, charter terms, const game_definition& game);
  void add_actors(const settings& chosen, const game_definition& game, opened_world world);
  result<> found_cluster(const settings& chosen, const game_definition& game);
  void start_plugins(const game_definition& game);

  void on_started() override;
  void on_inputs_taken() override;
  void on_roll(std::span<const input> online, std::size_t queued) override;
  void on_frame(std::chrono::nanoseconds duration) override;
  void on_stopped(std::optional<std::string> failure) override;
  void on_drained(const node_state& node, bool leaves) override;
  void on_node_removed(const node_state& node, const std::string& reason) override;
  void on_trace(trace_order order) override;
  void on_report(severity how, const std::string& line) override;
  void on_replaying(bool replaying) override;

  std::filesystem::path dir_;
  file_path world_;
  host_events events_;
  host_additions additions_;
  std::optional<crash_tally> crash_tally_;

  std::mutex mutex_;
  std::condition_variable frame_started_;
  std::size_t waiting_lines_ = 0;
  /// How many more frames must start before all that was submitted has run.
  int frames_with_lines_ = 0;
  bool stopped_ = false;
  std::optional<std::string> failure_;

  std::jthread trace_writer_;
  /// A headless run has neither.
  std::unique_ptr<reception> reception_;
  std::optional<oversight> oversight_;
  station station_;
};

} // namespace apiary
