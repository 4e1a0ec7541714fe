#include "actors/clock/front_desk.hpp"

#include "world/command/access.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace apiary {

std::optional<std::pair<address, kick>> front_desk::accept(input heard) {
  std::optional<std::pair<address, kick>> kicked;
  const auto seat = seats_.find(heard.player);
  if (heard.kind == input_kind::join) {
    if (seat != seats_.end()) {
      kicked.emplace(seat->second, kick{"multiplayer.disconnect.duplicate_login"});
      leave(heard.player);
    } else if (seats_.size() >= max_players_ && !join_details::of(heard).bypasses_limit) {
      return std::pair{heard.connection, kick{"multiplayer.disconnect.server_full"}};
    }
    seats_.emplace(heard.player, heard.connection);
    heard.network_id = last_network_id_ = last_network_id_ % (1 << 30) + 2;
  } else if (heard.is_from_player()) {
    if (seat == seats_.end() || seat->second != heard.connection)
      return std::nullopt;
    if (heard.kind == input_kind::leave) {
      leave(heard.player);
      return std::nullopt;
    }
  }
  queue_.push_back(std::move(heard));
  return kicked;
}

void front_desk::drop_node(node_number node) {
  for (const auto& [player, connection] : std::map<uuid, address>{seats_.begin(), seats_.end()})
    if (connection.node == node)
      leave(player);
}

std::vector<input> front_desk::seal() {
  auto sealed = std::exchange(queue_, {});
  std::set<address> waiting;
  int joins = 0;
  for (const auto& one : sealed)
    if (one.kind == input_kind::join && ++joins > joins_per_frame_)
      waiting.insert(one.connection);
  const auto later = std::ranges::stable_partition(
      sealed, [&](const input& one) { return !waiting.contains(one.connection); });
  std::ranges::move(later, std::back_inserter(queue_));
  sealed.erase(later.begin(), later.end());
  for (std::uint32_t rank = 0; rank < sealed.size(); ++rank)
    sealed[rank].rank = rank;
  return sealed;
}

void front_desk::leave(uuid player) {
  const auto connection = seats_.extract(player).mapped();
  const auto is_theirs = [&](const input& one) { return one.connection == connection; };
  // Who goes before the world has seen them come was never there.
  const auto first = std::ranges::find_if(queue_, is_theirs);
  if (first != queue_.end() && first->kind == input_kind::join)
    std::erase_if(queue_, is_theirs);
  else
    queue_.push_back({.kind = input_kind::leave, .connection = connection, .player = player});
}

} // namespace apiary
