// Each turn is a new process on both sides. Where an allocator has put the arrays changes a loop's
// time by a fifth, so a used heap on one side would decide the result.

#include "bench/ecs.hpp"

#include "bench/ecs_tasks.hpp"
#include "bench/figures.hpp"
#include "bench/programs.hpp"
#include "protocol/assert.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <optional>
#include <sstream>

namespace apiary::bench {
namespace {

/// Many short ones, so that the two turns of a round find the machine equally busy.
constexpr int ecs_rounds = 21;

/// Relative to this program.
constexpr std::string_view own_ecs_program = "ecs_turn";
constexpr std::string_view bevy_program = "bevy/release/bevy_peer";

struct ecs_contest {
  std::string_view task;
  int steps;
  std::uint64_t parts_per_step;
  std::string_view part;
};

struct ecs_rival {
  std::string_view name;
  std::string_view program;
  std::string_view task;
  std::string_view target;
};

struct ecs_turn {
  double nanoseconds = 0;
  std::uint64_t checksum = 0;
};

ecs_turn take_ecs_turn(std::string_view program, std::string_view task, int steps) {
  setenv("APIARY_TURN", beside_bench(program).c_str(), 1);
  std::istringstream line{first_line_of(fmt::format(R"("$APIARY_TURN" {} {})", task, steps))};
  ecs_turn turn;
  ensure(static_cast<bool>(line >> turn.nanoseconds >> turn.checksum),
         fmt::format("{} does not run", program));
  return turn;
}

std::optional<ecs_rival> rival_in(const ecs_contest& contest) {
  if (std::filesystem::exists(beside_bench(bevy_program)))
    return ecs_rival{"bevy_ecs", bevy_program, contest.task, "at most 1"};
  if (contest.task == "iterate")
    return ecs_rival{"plain arrays", own_ecs_program, "plain", "at most 1.2"};
  return std::nullopt;
}

void hold_contest(const ecs_contest& contest) {
  const auto rival = rival_in(contest);
  const auto parts = static_cast<double>(contest.parts_per_step) * contest.steps;
  series ours, theirs, ratio;
  for (int round = 0; round < ecs_rounds; ++round) {
    const auto own = take_ecs_turn(own_ecs_program, contest.task, contest.steps);
    ours.add(own.nanoseconds / parts);
    if (!rival)
      continue;
    const auto other = take_ecs_turn(rival->program, rival->task, contest.steps);
    ensure(own.checksum == other.checksum, "the two sides have not done the same work");
    theirs.add(other.nanoseconds / parts);
    ratio.add(own.nanoseconds / other.nanoseconds);
  }
  ours.print(fmt::format("Apiary: ns to {}", contest.part));
  if (!rival)
    return;
  theirs.print(fmt::format("{}: ns to {}", rival->name, contest.part));
  ratio.print(fmt::format("time to {}, over {}", contest.part, rival->name), rival->target);
}

} // namespace

void measure_ecs() {
  fmt::print("The ECS with 100,000 entities, in CPU time on one thread\n");
  if (!std::filesystem::exists(beside_bench(bevy_program)))
    fmt::print(" bevy_ecs is not installed\n");
  hold_contest({"iterate", 300, ecs_rows, "iterate a row"});
  hold_contest({"change", 6, ecs_rows, "add or remove directly"});
  hold_contest({"command", 6, ecs_rows, "add or remove by command"});
  hold_contest({"schedule", 5000, ecs_systems, "run one of 100 systems"});
}

} // namespace apiary::bench
