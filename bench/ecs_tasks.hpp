#pragma once

// Each of these has a twin in bench/peers/bevy/src/tasks.rs, which must come to the same sums.

#include <cstdint>
#include <memory>

namespace apiary::bench {

inline constexpr std::uint64_t ecs_rows = 100'000;
inline constexpr std::uint64_t ecs_systems = 100;

class ecs_task {
public:
  virtual ~ecs_task() = default;
  virtual void step() = 0;
  /// Of the state, whatever the order of the rows.
  virtual std::uint64_t sum() const = 0;
};

/// Depends on the order of the values.
constexpr std::uint64_t fold_into(std::uint64_t state, std::uint64_t value) {
  return state * 31 + value;
}

/// A system adds one vector of three doubles to another, in each row.
std::unique_ptr<ecs_task> iterating_task();
/// The same over two arrays, without an ECS.
std::unique_ptr<ecs_task> plain_iterating_task();
/// One step adds a component to each entity, and the next removes it.
std::unique_ptr<ecs_task> changing_task();
/// The same from systems, through their commands.
std::unique_ptr<ecs_task> commanding_task();
/// Four chains of systems, of which each changes 16 rows in two tables and passes over the rest.
std::unique_ptr<ecs_task> scheduling_task();

} // namespace apiary::bench
