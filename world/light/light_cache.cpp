#include "world/light/light_cache.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace apiary {
namespace {

worker_pool& pool_for(std::size_t columns, worker_pool& pool) {
  // Fewer are not worth waking another thread for.
  constexpr std::size_t least_shared = 10;
  return columns < least_shared ? inline_pool() : pool;
}

digest key_of_neighbourhood(const light_neighbourhood& columns) {
  digest key = 0;
  for (const auto* optics : columns)
    key = hash_of(key, optics != nullptr ? optics->key() : 0);
  return key;
}

} // namespace

void light_cache::want(column_pos pos) {
  area<column_pos>::around(pos, 1).for_each([this](column_pos near) {
    if (entries_[near].users++ == 0)
      unchecked_.push_back(near);
  });
  auto& held = entries_.at(pos);
  held.is_wanted = true;
  held.stale_sky = held.stale_block = section_run::all();
  stale_.push_back(pos);
}

void light_cache::release(column_pos pos) {
  auto& held = entries_.at(pos);
  held = {.users = held.users, .blocks = std::move(held.blocks), .optics = std::move(held.optics)};
  area<column_pos>::around(pos, 1).for_each([this](column_pos near) {
    if (--entries_.at(near).users == 0)
      entries_.erase(near);
  });
}

void light_cache::note_edit(column_pos pos) {
  if (entries_.contains(pos))
    unchecked_.push_back(pos);
}

std::vector<column_pos> light_cache::update(column_finder find, worker_pool& pool,
                                            column_filter is_expected) {
  const auto most_known = 2 * entries_.size();
  if (known_optics_.size() > most_known || known_light_.size() > most_known) {
    known_optics_.clear();
    known_light_.clear();
  }
  if (const auto arrivals = take_columns(find); !arrivals.empty())
    add_optics(arrivals, pool);
  return stale_.empty() ? std::vector<column_pos>{} : relight(pool, is_expected);
}

const column_light& light_cache::light_at(column_pos pos) const {
  static const column_light none;
  const auto found = entries_.find(pos);
  return found != entries_.end() ? found->second.light : none;
}

std::vector<light_cache::entry*> light_cache::take_columns(column_finder find) {
  std::vector<entry*> arrivals;
  for (const auto pos : std::exchange(unchecked_, {})) {
    const auto found = entries_.find(pos);
    if (found == entries_.end())
      continue;
    auto& held = found->second;
    const auto& now = find(pos);
    if (now == held.blocks)
      continue;
    const auto before = std::exchange(held.blocks, now);
    if (before && now && before->about().has_sky == now->about().has_sky) {
      auto change = held.optics->edited(*before, *now);
      if (!change.after)
        continue;
      held.optics = std::move(change.after);
      note_change(pos, change.sky, &entry::stale_sky);
      note_change(pos, change.block, &entry::stale_block);
      continue;
    }
    held.optics = nullptr;
    held.light = {};
    if (now)
      arrivals.push_back(&held);
    const block_bounds whole{{0, 0, 0}, {15, (now ? now : before)->about().extent.height + 31, 15}};
    note_change(pos, whole, &entry::stale_sky);
    note_change(pos, whole, &entry::stale_block);
  }
  return arrivals;
}

void light_cache::add_optics(std::span<entry* const> arrivals, worker_pool& pool) {
  absl::flat_hash_map<digest, const entry*> firsts;
  std::vector<entry*> jobs;
  std::vector<std::pair<entry*, const entry*>> twins;
  for (auto* held : arrivals) {
    const auto key = column_optics::key_for(*held->blocks);
    held->optics = known_optics_[key].lock();
    if (held->optics)
      continue;
    if (const auto [first, is_new] = firsts.try_emplace(key, held); is_new)
      jobs.push_back(held);
    else
      twins.emplace_back(held, first->second);
  }
  parallel_for(pool_for(jobs.size(), pool), jobs.size(), [&](std::size_t job) {
    jobs[job]->optics = std::make_shared<column_optics>(*jobs[job]->blocks);
  });
  for (const auto& [held, twin] : twins)
    held->optics = twin->optics;
  for (const auto& [key, first] : firsts)
    known_optics_[key] = first->optics;
}

void light_cache::note_change(column_pos pos, const block_bounds& bounds,
                              section_run entry::* stale) {
  if (bounds.empty())
    return;
  const auto gap = [](int offset, int least, int most) {
    return std::max({offset * 16 - most, least - (offset * 16 + 15), 0});
  };
  area<column_pos>::around(pos, 1).for_each([&](column_pos other) {
    const int spare = light_reach - gap(other.x - pos.x, bounds.min.x, bounds.max.x)
                      - gap(other.z - pos.z, bounds.min.z, bounds.max.z);
    const auto found = entries_.find(other);
    if (spare < 0 || found == entries_.end() || !found->second.is_wanted)
      return;
    (found->second.*stale)
        .include({std::max(bounds.min.y - spare, 0) / 16, (bounds.max.y + spare) / 16});
    stale_.push_back(other);
  });
}

std::vector<column_pos> light_cache::relight(worker_pool& pool, column_filter is_expected) {
  const auto renew = [](entry& held, column_light light) {
    if (light != held.light)
      held.light = std::move(light);
    held.stale_sky = held.stale_block = {};
  };
  auto suspects = std::exchange(stale_, {});
  std::ranges::sort(suspects);
  suspects.erase(std::unique(suspects.begin(), suspects.end()), suspects.end());

  std::vector<column_pos> lit;
  absl::flat_hash_map<digest, const entry*> firsts;
  std::vector<std::pair<entry*, light_neighbourhood>> jobs;
  std::vector<std::pair<entry*, const entry*>> twins;
  for (const auto pos : suspects) {
    const auto found = entries_.find(pos);
    if (found == entries_.end() || !found->second.is_stale() || !found->second.optics)
      continue;
    auto& held = found->second;
    if (!held.light && misses_neighbour(pos, is_expected)) {
      stale_.push_back(pos);
      continue;
    }
    lit.push_back(pos);
    const auto columns = neighbourhood_of(pos);
    const auto key = key_of_neighbourhood(columns);
    if (auto known = known_light_[key].lock())
      renew(held, column_light{std::move(known)});
    else if (const auto [first, is_new] = firsts.try_emplace(key, &held); is_new)
      jobs.emplace_back(&held, columns);
    else
      twins.emplace_back(&held, first->second);
  }

  floods_ += jobs.size();
  parallel_for(pool_for(jobs.size(), pool), jobs.size(), [&](std::size_t job) {
    const auto& [held, columns] = jobs[job];
    renew(*held, relit(columns, held->light, held->stale_sky, held->stale_block));
  });
  for (const auto& [held, twin] : twins)
    renew(*held, twin->light);
  for (const auto& [key, first] : firsts)
    known_light_[key] = first->light.packed();
  return lit;
}

bool light_cache::misses_neighbour(column_pos pos, column_filter is_expected) const {
  bool misses = false;
  area<column_pos>::around(pos, 1).for_each([&](column_pos other) {
    misses = misses || (!entries_.at(other).blocks && is_expected(other));
  });
  return misses;
}

light_neighbourhood light_cache::neighbourhood_of(column_pos pos) const {
  light_neighbourhood columns{};
  auto* next = columns.begin();
  area<column_pos>::around(pos, 1).for_each(
      [&](column_pos other) { *next++ = entries_.at(other).optics.get(); });
  return columns;
}

} // namespace apiary
