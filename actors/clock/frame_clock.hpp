#pragma once

#include "actors/clock/front_desk.hpp"
#include "actors/clock/herald.hpp"
#include "actors/clock/membership.hpp"
#include "actors/clock/metronome.hpp"
#include "actors/post/post_office.hpp"
#include "world/base/task.hpp"

namespace apiary {

/// What the clock tells the process around it. Calls come from the clock's actor, and must not
/// block.
class clock_listener {
public:
  virtual ~clock_listener() = default;

  /// The first frame has run.
  virtual void on_started() = 0;
  /// A frame has taken all inputs that were waiting.
  virtual void on_inputs_taken() {}
  /// No frame follows. `failure` says why, unless a command asked for it.
  virtual void on_stopped(std::optional<std::string> failure) = 0;
  /// A node has no cells left. If it `leaves`, it waits to be dismissed.
  virtual void on_drained(const node_state& node, bool leaves) = 0;
  /// A node has gone that held nothing of the world.
  virtual void on_node_removed(const node_state& node, const std::string& reason) = 0;
  virtual void on_trace(trace_order order) = 0;
};

struct clock_options {
  pacing pace;
  int max_players = 20;
  /// The first frame waits for so many workers.
  std::size_t min_workers = 0;
};

/// Drives frames: it seals the inputs, has the dimensions apply them and the commands run, lets the
/// owners settle, has the dimensions tick, and tells the connections that the frame is over. It
/// leaves out whoever has nothing to do. The first `wake_up` starts it.
class frame_clock final : public participant {
public:
  frame_clock(const clock_options& options, std::span<const global_ptr> states, post_office& office,
              clock_listener& listener);

  void receive(message mail) override;

private:
  task run_frame();
  task open_dimensions(std::vector<input>& inputs, run_lines& lines);
  task run_commands(run_lines& lines);
  task close_dimensions(std::vector<petition>& petitions);
  task settle_owners(atlas::requests& requests, phase part);
  /// Sends the requests, and leaves their answers in `answers_`, by sender.
  task ask(atlas::requests& requests, phase part);
  void flush_connections();
  void wake_at(metronome::instant time);
  void try_frame();
  void hear(input heard);
  void hear(node_change change);
  /// Lets what is queued run first, unless the first frame is still waiting for workers.
  void stop_soon();
  void see_off();
  void stop(std::optional<std::string> failure);

  metronome::instant now() const { return office_.runtime().now(); }

  post_office& office_;
  clock_listener& listener_;
  std::size_t min_workers_;
  front_desk desk_;
  membership nodes_;
  metronome beat_;
  atlas dimensions_;
  herald owners_;

  std::uint64_t frame_ = 0;
  game_tick tick_ = 0;
  bool waits_for_workers_ = false;
  /// The last frame has run, and its clients are being sent away.
  bool seeing_off_ = false;
  bool stopped_ = false;
  game_tick commands_due_ = 0;
  globals::revision states_seen_by_commands_ = 0;
  /// What entities have said during the last tick.
  std::vector<spoken_line> late_lines_;
  metronome::instant flushed_all_at_{};

  task running_;
  rendezvous answered_;
  std::size_t answers_awaited_ = 0;
  std::vector<message> answers_;

  // Of the current frame.
  std::map<uuid, address> players_;
  std::map<uuid, herald::newcomer> newcomers_;
  lines_done orders_;
};

} // namespace apiary
