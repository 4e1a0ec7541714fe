#pragma once

#include "world/base/jobs.hpp"
#include "world/ecs/command_buffer.hpp"
#include "world/ecs/system_graph.hpp"

#include <tuple>

namespace apiary::ecs {

/// What one run of a system works with.
struct system_context {
  store& entities;
  worker_pool& pool;
  const system_info& system;
  command_buffer& commands;
};

/// The entity that a system is visiting.
class visited_row {
public:
  visited_row(row_ref row, const system_info& system, command_buffer& commands)
      : row_{row}, system_{&system}, commands_{&commands} {}

  const uuid& id() const { return row_.id(); }

  /// The buffer of the job that visits it.
  command_buffer& commands() const { return *commands_; }

  /// A component that the entity may lack. The system must have declared it.
  template <class T>
  T* find() const {
    system_->uses.check<T>(system_->name);
    return row_.find<T>();
  }

protected:
  const row_ref& row() const { return row_; }

private:
  row_ref row_;
  const system_info* system_;
  command_buffer* commands_;
};

/// Consecutive rows of one table.
struct slice {
  table* rows = nullptr;
  std::size_t begin = 0;
  std::size_t end = 0;
};

inline constexpr std::size_t max_slice_rows = 4096;

/// Cuts a table's awake rows into even slices of at most `limit`.
void append_slices(std::vector<slice>& slices, table& rows, std::size_t limit);

/// The awake entities that have all of `Components`; the const ones are only read.
///
/// A visitor takes references to the components, after a `visited_row` if it wants one. The order
/// of the visits is not defined, so a visit should change only its own entity.
template <class... Components>
class query {
public:
  /// It must not outlive the run of its system.
  explicit query(const system_context& context) : context_{context} {}

  template <class Visit>
  void for_each(const Visit& visit) const {
    for_each_table([&](table& rows) { run({&rows, 0, rows.awake()}, context_.commands, visit); });
  }

  /// Gives every thread a share, however few the rows.
  template <class Visit>
  void parallel_for_each(const Visit& visit) const {
    std::vector<slice> slices;
    for_each_table([&](table& rows) {
      const auto share = (rows.awake() + context_.pool.size() - 1) / context_.pool.size();
      append_slices(slices, rows, std::clamp<std::size_t>(share, 1, max_slice_rows));
    });
    std::vector<command_buffer> buffers(slices.size());
    parallel_for(context_.pool, slices.size(),
                 [&](std::size_t job) { run(slices[job], buffers[job], visit); });
    for (auto& buffer : buffers)
      context_.commands.append(buffer);
  }

private:
  template <class Visit>
  void for_each_table(const Visit& visit) const {
    context_.entities.for_each_table([&](table& rows) {
      if ((rows.has<Components>() && ...))
        visit(rows);
    });
  }

  template <class Visit>
  void run(slice part, command_buffer& commands, const Visit& visit) const {
    const std::tuple arrays{part.rows->values<Components>()...};
    for (auto index = part.begin; index < part.end; ++index) {
      if constexpr (std::is_invocable_v<Visit, Components&...>)
        visit(std::get<Components*>(arrays)[index]...);
      else
        visit(visited_row{{part.rows, index}, context_.system, commands},
              std::get<Components*>(arrays)[index]...);
    }
  }

  const system_context& context_;
};

} // namespace apiary::ecs
