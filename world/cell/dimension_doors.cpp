#include "world/cell/dimension.hpp"
#include "world/cell/outfits.hpp"
#include "world/entity/player.hpp"

#include <algorithm>

namespace apiary {
namespace {

std::optional<packed_row> extract_row(std::vector<packed_row>& rows, uuid id) {
  const auto found = std::ranges::find(rows, id, &packed_row::id);
  if (found == rows.end())
    return std::nullopt;
  auto row = std::move(*found);
  rows.erase(found);
  return row;
}

} // namespace

task dimension::admit(const input& join, std::vector<packed_row>& returning,
                      std::vector<arrival>& players) {
  auto saved = extract_row(departed_, join.player);
  if (!saved)
    saved = extract_row(returning, join.player);
  if (saved)
    land_->storage().note_return(*saved);
  auto components = saved ? unpack_row(*saved) : laws_->make_player(join.words);
  client link{join.connection, join.skin_parts, join.left_handed};
  if (const auto* before = components.find<client>(); before && join.kind == input_kind::resume)
    link = {join.connection, before->skin_parts, before->left_handed};
  components.set(network_id{join.network_id}, std::move(link));

  auto world = new_workspace();
  complete_outfit(*laws_, world.entities(),
                  world.immigrate(join.player, std::move(components)).handle());
  requests out;
  work_site site{world, *laws_, laws_->blocks, shared_, out};
  site.source = join.player;
  if (join.kind == input_kind::join)
    laws_->block_events.trigger(site, player_joined{!saved});
  co_await commit(world);
  take_over(out);
  players.push_back({join.player, world.find(join.player)->get<player>().mode, self().dimension});
}

task dimension::receive_travellers(const std::vector<traveller>& travellers,
                                   std::vector<arrival>& players) {
  if (travellers.empty())
    co_return;
  auto world = new_workspace();
  for (const auto& [destination, row] : travellers) {
    const auto arrived = world.immigrate(row.id, unpack_row(row));
    if (auto* state = arrived.find<player>()) {
      // Its client makes a new player, which does not sprint.
      state->sprinting = false;
      players.push_back({row.id, state->mode, self().dimension});
      complete_outfit(*laws_, world.entities(), arrived.handle());
    }
  }
  co_await commit(world);
}

void dimension::move_players(std::span<const player_move> moves) {
  for (const auto& [id, arrives, connection] : moves) {
    has_urgent_news_ = has_urgent_news_ || arrives;
    if (arrives)
      land_->add_player(id, connection);
    else
      land_->remove_player(id);
  }
}

} // namespace apiary
