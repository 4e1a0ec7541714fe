#include "world/view/column_stream.hpp"

#include "protocol/clientbound_level.hpp"
#include "world/view/column_packets.hpp"
#include "world/view/light_packets.hpp"

#include <algorithm>

namespace apiary {

namespace cb = protocol::clientbound;

void column_stream::look_from(protocol::packet_batch& out, column_pos centre, int radius) {
  radius = std::clamp(radius, 2, offered_radius_);
  if (centre == centre_ && radius == radius_)
    return;
  if (std::exchange(centre_, centre) != centre)
    out.add(cb::set_chunk_cache_center{centre});
  radius_ = radius;
  may_have_unsent_ = true;

  const auto visible = area<column_pos>::around(centre, radius);
  std::vector<column_pos> behind;
  for (auto& [pos, known] : columns_)
    if (!visible.contains(pos) && std::exchange(known.sent, false))
      behind.push_back(pos);
  std::ranges::sort(behind);
  for (const auto pos : behind)
    out.add(cb::forget_level_chunk{pos});

  const auto watched = tiles_of(area<column_pos>::around(centre, offered_radius_));
  absl::erase_if(columns_,
                 [&](const auto& held) { return !watched.contains(tile_of(held.first)); });
}

void column_stream::offer(const column_ptr& blocks, bool patched) {
  auto& known = columns_[blocks->pos()];
  if (known.sent && !patched && known.latest->content_digest() != blocks->content_digest())
    known.outdated = true;
  known.latest = blocks;
  may_have_unsent_ = may_have_unsent_ || !known.sent || known.outdated;
}

void column_stream::offer_light(column_pos pos, column_light light) {
  const auto found = columns_.find(pos);
  if (found == columns_.end())
    return;
  auto& known = found->second;
  if (known.sent)
    relit_.try_emplace(pos, known.light);
  else
    may_have_unsent_ = true;
  known.light = std::move(light);
}

void column_stream::forget_all(protocol::packet_batch& out) {
  for (const auto& [pos, known] : std::exchange(columns_, {}))
    if (known.sent)
      out.add(cb::forget_level_chunk{pos});
  centre_.reset();
}

bool column_stream::client_has(column_pos pos) const {
  const auto found = columns_.find(pos);
  return found != columns_.end() && found->second.sent;
}

void column_stream::send_light(protocol::packet_batch& out) {
  for (const auto& [pos, shown] : std::exchange(relit_, {}))
    if (client_has(pos))
      add_light_changes(out, pos, shown, columns_.at(pos).light);
}

void column_stream::send_batch(protocol::packet_batch& out) {
  if (!may_have_unsent_ || batches_in_flight_ >= max_batches_in_flight_)
    return;
  allowance_ = std::min(allowance_ + columns_per_tick_, std::max(columns_per_tick_, 1.0F));
  if (allowance_ < 1)
    return;
  const auto batch = nearest_unsent(static_cast<std::size_t>(allowance_));
  may_have_unsent_ = !batch.empty();
  if (batch.empty())
    return;

  out.add(cb::chunk_batch_start{});
  for (const auto pos : batch) {
    auto& known = columns_.at(pos);
    const auto start = out.size();
    add_column(out, *known.latest, known.light);
    // The others are likely to be as large.
    if (pos == batch.front())
      out.expect((out.size() - start + 8) * (batch.size() - 1));
    known.sent = true;
    known.outdated = false;
  }
  out.add(cb::chunk_batch_finished{static_cast<std::int32_t>(batch.size())});
  allowance_ -= static_cast<float>(batch.size());
  ++batches_in_flight_;
}

void column_stream::batch_received(float columns_per_tick) {
  columns_per_tick_ = columns_per_tick;
  batches_in_flight_ = std::max(batches_in_flight_ - 1, 0);
  max_batches_in_flight_ = 10;
}

std::vector<column_pos> column_stream::nearest_unsent(std::size_t limit) const {
  const auto visible = area<column_pos>::around(*centre_, radius_);
  // Next to the player, an absent column is sent as the wall that it is. Otherwise the client would
  // stay on its loading screen, or walk into the void.
  const auto adjacent = area<column_pos>::around(*centre_, 1);
  std::vector<column_pos> unsent;
  for (const auto& [pos, known] : columns_)
    if ((!known.sent || known.outdated) && known.light
        && (known.latest->about().absent ? adjacent : visible).contains(pos))
      unsent.push_back(pos);
  const auto end = unsent.begin() + static_cast<std::ptrdiff_t>(std::min(limit, unsent.size()));
  std::ranges::partial_sort(unsent, end, {}, [&](column_pos pos) {
    const int x = pos.x - centre_->x;
    const int z = pos.z - centre_->z;
    return std::pair{x * x + z * z, pos};
  });
  unsent.erase(end, unsent.end());
  return unsent;
}

} // namespace apiary
