#include "world/view/entity_tracker.hpp"

#include "protocol/clientbound_entity.hpp"
#include "protocol/reader.hpp"

#include <absl/container/flat_hash_set.h>
#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <set>

namespace apiary {

namespace {

/// The packets of a spawn begin with `add_entity`.
uuid uuid_in_spawn(byte_view packets) {
  protocol::reader in{packets};
  in.varint(); // length
  in.varint(); // packet id
  in.varint(); // network id
  return in.unique_id();
}

} // namespace

uuid entity_tracker::uuid_of(std::int32_t id) const {
  const auto found = known_.find(id);
  return found != known_.end() ? found->second.id : uuid{};
}

void entity_tracker::apply(protocol::packet_batch& out, std::span<const tile_news> round,
                           std::optional<area<tile_pos>> watched) {
  // Updates go first, so that an item is seen to be picked up before it is removed.
  absl::InlinedVector<const tile_news*, 8> with_newcomers;
  for (const auto& news : round)
    if (add_updates(out, news))
      with_newcomers.push_back(&news);

  // Removals go before spawns, as a player who rejoins has a new id but the same UUID.
  if (auto missing = find_missing(round, with_newcomers, watched); !missing.empty()) {
    for (const auto id : missing)
      known_.erase(id);
    out.add(protocol::clientbound::remove_entities{std::move(missing)});
  }

  for (const auto* news : with_newcomers)
    news->for_each_part([&](const news_part& part, byte_view packets) {
      if (part.kind == part_kind::spawn && part.subject != self_
          && known_.insert_or_assign(part.subject, known_entity{news->tile, uuid_in_spawn(packets)})
                 .second)
        out.append(packets);
    });
  for (const auto* news : with_newcomers)
    news->for_each_part([&](const news_part& part, byte_view packets) {
      if (part.kind == part_kind::riders && knows(part.subject))
        out.append(packets);
    });
}

bool entity_tracker::add_updates(protocol::packet_batch& out, const tile_news& news) const {
  bool has_newcomers = false;
  // In a crowd nearly every part is wanted, so they are copied in runs.
  std::uint32_t run_begin = 0;
  std::uint32_t run_end = 0;
  const auto end_run = [&] {
    if (run_begin < run_end)
      out.append(byte_view{*news.packets}.subspan(run_begin, run_end - run_begin));
  };
  for (const auto& [kind, subject, object, end] : news.parts) {
    if (kind == part_kind::crowd ? subject != self_
                                 : kind == part_kind::update && knows(subject)
                                       && (object == 0 || object == self_ || knows(object))) {
      run_end = end;
      continue;
    }
    end_run();
    run_begin = run_end = end;
    has_newcomers = has_newcomers || kind == part_kind::spawn || kind == part_kind::riders;
  }
  end_run();
  return has_newcomers;
}

void entity_tracker::forget_all(protocol::packet_batch& out) {
  protocol::clientbound::remove_entities all;
  for (const auto& [id, entity] : std::exchange(known_, {}))
    all.entities.push_back(id);
  if (!all.entities.empty())
    out.add(all);
}

std::vector<std::int32_t>
entity_tracker::find_missing(std::span<const tile_news> round,
                             std::span<const tile_news* const> with_newcomers,
                             std::optional<area<tile_pos>> watched) const {
  absl::flat_hash_set<std::int32_t> missing;
  std::set<tile_pos> listed_afresh;
  for (const auto& news : round) {
    if (news.complete)
      listed_afresh.insert(news.tile);
    for (const auto id : news.left)
      if (knows(id))
        missing.insert(id);
  }
  if (watched || !listed_afresh.empty())
    for (const auto& [id, entity] : known_)
      if ((watched && !watched->contains(entity.tile)) || listed_afresh.contains(entity.tile))
        missing.insert(id);
  if (missing.empty())
    return {};

  for (const auto* news : with_newcomers)
    for (const auto& part : news->parts)
      if (part.kind == part_kind::spawn)
        missing.erase(part.subject);
  std::vector<std::int32_t> ids{missing.begin(), missing.end()};
  std::ranges::sort(ids);
  return ids;
}

} // namespace apiary
