#include "world/ecs/command_buffer.hpp"

#include <algorithm>
#include <bit>
#include <iterator>
#include <numeric>

namespace apiary::ecs {

void command_buffer::append(command_buffer& other) {
  if (other.empty())
    return;
  if (empty()) {
    std::swap(*this, other);
    return;
  }
  for (auto taken : other.changes_) {
    taken.source += taken.what == verb::add_one ? arrays_.size() : bundles_.size();
    changes_.push_back(taken);
  }
  std::ranges::move(other.bundles_, std::back_inserter(bundles_));
  std::ranges::move(other.arrays_, std::back_inserter(arrays_));
  other.clear();
}

void command_buffer::apply(store& entities) {
  // Entities are looked up a batch at a time, so that their cache misses overlap.
  constexpr std::size_t batch_size = 32;
  std::array<entity, batch_size> targets;
  for (std::size_t first = 0; first < changes_.size(); first += batch_size) {
    const auto batch =
        std::span{changes_}.subspan(first, std::min(batch_size, changes_.size() - first));
    for (const auto& next : batch)
      entities.prefetch(next.id);
    for (std::size_t index = 0; index < batch.size(); ++index)
      targets[index] = entities.find(batch[index].id).value_or(entity{});
    entities.prefetch(std::span{targets}.first(batch.size()));
    for (std::size_t index = 0; index < batch.size(); ++index)
      make(batch[index], entities, targets[index]);
  }
  clear();
}

void command_buffer::apply_in_key_order(store& entities) {
  sort_by_key();
  apply(entities);
}

void command_buffer::make(const change& next, store& entities, entity target) {
  if (next.what == verb::spawn) {
    entities.spawn(next.id, bundles_[next.source]);
    return;
  }
  // An earlier change of the batch may have spawned or despawned it.
  if (!entities.alive(target)) {
    const auto found = entities.find(next.id);
    if (!found)
      return;
    target = *found;
  }
  if (next.what == verb::add_one)
    entities.add(target, next.component, *arrays_[next.source].second, next.row);
  else if (next.what == verb::add)
    entities.add(target, bundles_[next.source]);
  else if (next.what == verb::remove)
    entities.remove(target, next.component);
  else
    entities.despawn(target);
}

/// Most UUIDs are random, so dealing them out by their first bits leaves little to compare.
void command_buffer::sort_by_key() {
  constexpr std::size_t few = 16;
  constexpr int most_bits = 16;
  const auto by_key = [](const change& one, const change& other) { return one.id < other.id; };
  const auto sort = [&](auto begin, auto end) {
    if (end - begin > std::ptrdiff_t{few})
      return std::stable_sort(begin, end, by_key);
    // Unlike `stable_sort`, this allocates nothing.
    for (auto next = begin; next != end; ++next)
      for (auto at = next; at != begin && by_key(at[0], at[-1]); --at)
        std::swap(at[0], at[-1]);
  };
  if (changes_.size() <= few)
    return sort(changes_.begin(), changes_.end());
  if (std::ranges::is_sorted(changes_, by_key))
    return;

  const int bits = std::min<int>(std::bit_width(changes_.size()), most_bits);
  const auto pile_of = [bits](const change& one) { return one.id.high >> (64 - bits); };
  std::vector<std::uint32_t> places(std::size_t{1} << bits);
  for (const auto& one : changes_)
    ++places[pile_of(one)];
  std::exclusive_scan(places.begin(), places.end(), places.begin(), std::uint32_t{0});
  std::vector<change> dealt(changes_.size());
  for (const auto& one : changes_)
    dealt[places[pile_of(one)]++] = one;
  for (std::uint32_t begin = 0; const auto end : places)
    sort(dealt.begin() + std::exchange(begin, end), dealt.begin() + end);
  changes_ = std::move(dealt);
}

void command_buffer::record_bundle(uuid id, verb what, bundle components) {
  changes_.push_back({id, what, 0, static_cast<std::uint32_t>(bundles_.size())});
  bundles_.push_back(std::move(components));
}

std::uint32_t command_buffer::array_for(data_id component) {
  for (auto index = arrays_.size(); index-- > 0;)
    if (arrays_[index].first == component)
      return static_cast<std::uint32_t>(index);
  arrays_.emplace_back(component, type_of(component).make_array());
  return static_cast<std::uint32_t>(arrays_.size() - 1);
}

void command_buffer::clear() {
  changes_.clear();
  bundles_.clear();
  arrays_.clear();
}

} // namespace apiary::ecs
