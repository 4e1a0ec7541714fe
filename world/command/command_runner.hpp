#pragma once

#include "world/base/task.hpp"
#include "world/cell/participant.hpp"
#include "world/command/command_set.hpp"

namespace apiary {

/// Runs a frame's joins, leaves, chat and commands in order, on a workspace that it borrows from
/// the dimension. One loan serves as many lines as it can, and each line sees all that earlier
/// ones did, so it makes no difference how lines are divided among frames.
class command_runner final : public participant {
public:
  command_runner(const rules& laws, const command_set& commands, console_log log);

  void receive(message mail) override;

private:
  /// A join, a leave or a line.
  struct event {
    std::uint32_t rank = 0;
    const input* outside = nullptr;
    const spoken_line* spoken = nullptr;
  };

  struct prepared_line {
    command_source source;
    std::string_view words;
    syntax::parsed<syntax::parsed_command> parsed;
  };

  task run_frame();
  std::vector<event> events_in_order() const;
  void handle_talk(const event& one);
  std::optional<prepared_line> prepare(const event& one) const;

  /// Borrows what `line` needs, and with it what the lines of `later` will.
  task provide_for(const prepared_line& line, std::span<const event> later);
  selection needs_of(const prepared_line& line) const;
  void run_line(const prepared_line& line);

  /// Moves the workspace's changes into `request`, and starts a new one.
  void commit_into(borrow& request);
  task exchange(borrow& request);

  const rules& laws_;
  const command_set& commands_;
  roster players_;
  /// How many entities commands have spawned. Their UUIDs derive from the count.
  std::uint32_t spawned_ = 0;

  stamp when_;
  run_lines frame_;
  lines_done orders_;
  std::optional<workspace> world_;
  bool relocated_ = false;
  loan loan_;
  rendezvous loan_arrived_;
  task running_;
};

} // namespace apiary
