#include "actors/server/member.hpp"

#include <spdlog/spdlog.h>

namespace apiary {

result<std::unique_ptr<member>> member::join(const member_options& options,
                                             const game_definition& game,
                                             std::function<bool()> cancelled, end_handler on_end) {
  const auto door = options.listen ? cluster::parse_endpoint(*options.listen) : cluster::endpoint{};
  if (!door)
    return fail("Cannot listen for clients: {}", door.error().message);

  std::unique_ptr<member> made{new member{options, std::move(on_end)}};
  const cluster::join_options request{.host = options.join,
                                      .keys = options.keys,
                                      .name = options.name,
                                      .kind = made->is_worker_ ? cluster::node_kind::worker
                                                               : cluster::node_kind::gateway,
                                      .identity = identity_of(game),
                                      .cancelled = std::move(cancelled)};
  return cluster::mesh::join(made->station_.system(), request)
      .and_then([&](auto nodes) { return made->settle_in(std::move(nodes), game); })
      .and_then(
          [&] { return options.listen ? made->station_.listen_for_clients(*door) : result<>{}; })
      .map([&] {
        spdlog::info("Joined the cluster as {}", made->station_.mesh()->self().name);
        return std::move(made);
      });
}

member::member(const member_options& options, end_handler on_end)
    : is_worker_{!options.listen}, on_end_{std::move(on_end)}, station_{options.threads, true} {}

void member::leave() {
  if (!is_worker_) {
    on_end_(std::nullopt);
    return;
  }
  spdlog::info("Leaving once the host has moved this node's cells away");
  station_.tell_clock(node_change{node_event::wants_to_leave, {station_.office().node()}});
}

result<> member::settle_in(std::unique_ptr<cluster::mesh> nodes, const game_definition& game) {
  cluster::mesh_events events;
  events.on_node_lost = std::bind_front(&member::on_node_lost, this);
  events.on_shutdown = [this](const std::string& reason, bool failed) {
    on_end_(failed ? std::optional{"The host has stopped: " + reason} : std::nullopt);
  };
  return charter::decode(nodes->welcome()).map([&](charter terms) {
    station_.furnish(std::move(terms), game, nodes->self().number);
    station_.attach(std::move(nodes));
    station_.mesh()->start(station_.with_mail(std::move(events)));
  });
}

void member::on_node_lost(const cluster::node_info& node, const std::string& reason) {
  if (node.number == cluster::host_number) {
    on_end_(fmt::format("The host is lost ({})", reason));
  } else if (is_worker_) {
    // The host may still reach both. A gateway says nothing: its word must not stop a world.
    const auto& name = station_.mesh()->self().name;
    station_.tell_clock(
        node_change{node_event::gone, {node.number}, fmt::format("{} says: {}", name, reason)});
  }
}

} // namespace apiary
