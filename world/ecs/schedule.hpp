#pragma once

#include "world/ecs/query.hpp"

#include <functional>

namespace apiary::ecs {

inline constexpr std::size_t default_parallel_threshold = 1000;

namespace detail {

/// How a type of parameter is declared and filled. Anything but the two below is a resource.
template <class Parameter>
struct parameter {
  static_assert(std::is_reference_v<Parameter>, "a system takes a resource by reference");

  static void declare(access& uses, std::vector<data_set>& /*queries*/) {
    uses.use<Parameter>(resource_id<Parameter>());
  }
  static Parameter fill(const system_context& context) {
    return context.entities.resource<std::remove_reference_t<Parameter>>();
  }
};

template <class... Components>
struct parameter<query<Components...>> {
  static void declare(access& uses, std::vector<data_set>& queries) {
    (uses.use<Components>(component_id<Components>()), ...);
    queries.push_back(component_set<Components...>());
  }
  static auto fill(const system_context& context) { return query<Components...>{context}; }
};

template <>
struct parameter<command_buffer&> {
  static void declare(access& /*uses*/, std::vector<data_set>& /*queries*/) {}
  static command_buffer& fill(const system_context& context) { return context.commands; }
};

} // namespace detail

/// Systems that run together, each as soon as those ordered before it have finished.
class schedule {
public:
  explicit schedule(std::string name) : graph_{std::move(name)} {}

  /// A system's parameters say what it needs: `query<...>`, `command_buffer&`, and references to
  /// resources.
  template <class System>
  system_info& add(std::string name, System system) {
    return add_function(std::move(name), std::move(system),
                        std::type_identity<decltype(std::function{system})>{});
  }

  /// For components whose types are not known here. It `visits` the entities that have all those.
  system_info& add(std::string name, const access& uses, const data_set& visits,
                   std::function<void(const system_context&)> system) {
    queries_.push_back(visits);
    systems_.push_back(std::move(system));
    return graph_.add(std::move(name), uses);
  }

  void chain(std::vector<std::string> sets) { graph_.chain(std::move(sets)); }
  result<> build() { return graph_.build(); }
  const system_graph& graph() const { return graph_; }

  bool empty() const { return systems_.empty(); }
  /// Whether some query matches entities with these components.
  bool visits(const data_set& signature) const;

  /// Runs every system, and then applies their commands. With one thread, or fewer awake entities
  /// than `parallel_threshold`, the systems run on the calling thread.
  void run(store& entities, worker_pool& pool,
           std::size_t parallel_threshold = default_parallel_threshold) const;

private:
  /// The last parameter only names the system's, so that calling it takes one indirection.
  template <class System, class... Parameters>
  system_info& add_function(std::string name, System system,
                            std::type_identity<std::function<void(Parameters...)>> /*form*/) {
    access uses;
    (detail::parameter<Parameters>::declare(uses, queries_), ...);
    systems_.emplace_back([system = std::move(system)](const system_context& context) mutable {
      system(detail::parameter<Parameters>::fill(context)...);
    });
    return graph_.add(std::move(name), uses);
  }

  void run_in_parallel(worker_pool& pool, const std::function<void(std::size_t)>& run_one) const;

  system_graph graph_;
  std::vector<std::function<void(const system_context&)>> systems_;
  std::vector<data_set> queries_;
};

} // namespace apiary::ecs
