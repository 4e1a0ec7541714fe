#pragma once

#include "protocol/result.hpp"
#include "world/ecs/component.hpp"

#include <memory>
#include <string>

namespace apiary::ecs {

/// What a system may touch.
struct access {
  data_set reads;
  data_set writes;

  /// A const `T` is read, any other is written.
  template <class T>
  void use(data_id id) {
    (std::is_const_v<std::remove_reference_t<T>> ? reads : writes).set(id);
  }

  /// Stops the process if `system` uses `T` in a way that it has not declared.
  template <class T>
  void check(std::string_view system) const {
    const auto id = component_id<T>();
    if (!writes[id] && !(std::is_const_v<T> && reads[id])) [[unlikely]]
      undeclared(system, std::is_const_v<T> ? "reads" : "writes", id);
  }

private:
  [[noreturn]] static void undeclared(std::string_view system, std::string_view verb, data_id id);
};

/// A system's place among the others. Its own name counts as a set that holds only itself.
struct system_info {
  std::string name;
  access uses;
  std::vector<std::string> sets;
  std::vector<std::string> runs_after;
  std::vector<std::string> runs_before;
  /// Its name, for an `occupation`.
  const char* label = nullptr;

  system_info& in_set(std::string set);
  system_info& after(std::string set);
  system_info& before(std::string set);

  /// Declares a component that the parameters do not show: one that is looked up with `find`.
  template <class Component>
  system_info& also_uses() {
    uses.use<Component>(component_id<Component>());
    return *this;
  }
};

/// Works out which systems of a schedule must wait for which.
class system_graph {
public:
  explicit system_graph(std::string schedule) : schedule_{std::move(schedule)} {}

  /// Systems are numbered in the order added.
  system_info& add(std::string name, const access& uses);

  /// Names sets, each of which runs before the next. A set may stay empty.
  void chain(std::vector<std::string> sets);

  /// Fails if the order has a cycle or an unknown name, or leaves two conflicting systems free.
  result<> build();

  std::size_t size() const { return systems_.size(); }
  const system_info& info(std::size_t system) const { return *systems_[system]; }

  /// One order that keeps every constraint, and is the same in every run.
  const std::vector<std::size_t>& order() const { return order_; }

  bool precedes(std::size_t first, std::size_t second) const { return precedes_[first][second]; }

  /// Those that it precedes with no other in between.
  const std::vector<std::size_t>& next_after(std::size_t system) const { return next_[system]; }

private:
  std::vector<std::size_t> members(const std::string& set) const;
  bool known(const std::string& set) const;
  void require(const std::string& first, const std::string& second);
  void require_along_chains(const system_info& system);
  result<> collect_constraints();
  void find_next();
  result<> check_conflicts() const;

  std::string schedule_;
  /// Each stays where it is, since `add` hands it out.
  std::vector<std::unique_ptr<system_info>> systems_;
  std::vector<std::vector<std::string>> chains_;
  std::vector<std::vector<bool>> precedes_;
  std::vector<std::size_t> order_;
  std::vector<std::vector<std::size_t>> next_;
};

} // namespace apiary::ecs
