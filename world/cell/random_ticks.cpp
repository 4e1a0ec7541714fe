#include "world/cell/random_ticks.hpp"

#include <absl/container/inlined_vector.h>

namespace apiary {
namespace {

/// With fewer, other threads would cost more than they save.
constexpr std::size_t picks_per_job = 4096;

bool may_grow(const section& blocks, const block_rules& behaviours) {
  return blocks.block_count() > 0 && std::ranges::any_of(blocks.palette(), [&](block_state state) {
           return behaviours.ticking_randomly().contains(state);
         });
}

/// Picks in some tiles. Nearly every read misses the cache, so each kind is done for all the tiles
/// at once: with no branch between them, the misses overlap.
class tile_picker {
public:
  tile_picker(const tile_map& tiles, const block_rules& blocks, const globals& shared, moment now)
      : tiles_{tiles}, blocks_{blocks}, shared_{shared}, now_{now},
        speed_{random_tick_speed(blocks, shared)} {}

  std::vector<random_pick> pick_in(std::span<tile* const> tiles) {
    for (const auto* home : tiles)
      __builtin_prefetch(home->growing.data());
    std::vector<random_pick> picks;
    for (auto* home : tiles) {
      for (const auto& part : home->growing) {
        draw_in(*home, part);
        if (draws_.size() >= draws_per_batch)
          sift(picks);
      }
    }
    sift(picks);
    return picks;
  }

private:
  static constexpr std::size_t draws_per_batch = 384;

  struct drawn {
    tile* home;
    const section* part;
    random_pick pick;
    block_state state;
  };

  void draw_in(tile& home, const growing_section& part) {
    keyed_random places{now_.seed, now_.tick, {ordinal_of(part.corner), 0}, "random pick"};
    for (int draw = 0; draw < speed_; ++draw) {
      const auto index = static_cast<int>(places.below(blocks_per_section));
      auto& added = draws_.emplace_back();
      added.home = &home;
      added.part = part.blocks;
      added.pick.pos = part.corner + block_pos{index & 15, index >> 8, (index >> 4) & 15};
      added.pick.draw = static_cast<std::uint16_t>(draw);
    }
  }

  void sift(std::vector<random_pick>& picks) {
    for (auto& one : draws_)
      one.state = one.part->at(index_in_section(one.pick.pos));
    const auto ignores_it = [this](const drawn& one) {
      return !blocks_.ticking_randomly().contains(one.state);
    };
    draws_.erase(std::remove_if(draws_.begin(), draws_.end(), ignores_it), draws_.end());
    for (const auto& one : draws_)
      if (const auto* blocks = window_of(*one.home).find(column_of(one.pick.pos)))
        __builtin_prefetch(blocks->section_at(one.pick.pos.y));
    for (const auto& one : draws_)
      if (is_wanted(*one.home, one))
        picks.push_back(one.pick);
    draws_.clear();
  }

  bool is_wanted(tile& home, const drawn& picked) const {
    return std::ranges::any_of(blocks_.of(picked.state), [&](const block_behaviour* one) {
      if (!one->random_tick || !one->wants_random_tick)
        return one->random_tick != nullptr;
      auto numbers = picked.pick.numbers(now_.seed, now_.tick);
      return one->wants_random_tick(window_of(home), shared_, {picked.pick.pos, picked.state},
                                    numbers);
    });
  }

  const block_window& window_of(tile& home) const {
    if (home.window)
      return *home.window;
    home.window = std::make_unique<block_window>(home.pos);
    for (const auto* near : tiles_.around(home.pos))
      if (near != nullptr)
        for (const auto& held : near->snapshot.columns)
          if (held && !held->about().absent)
            home.window->add(*held);
    return *home.window;
  }

  const tile_map& tiles_;
  const block_rules& blocks_;
  const globals& shared_;
  moment now_;
  int speed_;
  absl::InlinedVector<drawn, 2 * draws_per_batch> draws_;
};

} // namespace

int random_tick_speed(const block_rules& blocks, const globals& shared) {
  return blocks.random_tick_speed
             ? std::clamp(blocks.random_tick_speed(shared), 0, max_random_tick_speed)
             : 0;
}

void note_growth(tile& home, int slot, const block_rules& blocks) {
  const auto& held = home.snapshot.columns[slot];
  const auto grows = home.grows[slot];
  const auto pos = column_of(home.pos, slot);
  std::erase_if(home.growing,
                [&](const growing_section& part) { return column_of(part.corner) == pos; });
  if (!held || grows == growth::none || (grows == growth::if_edited && !held->about().modified))
    return;
  for (block_pos corner{pos.x * 16, held->about().extent.min_y, pos.z * 16};
       const auto& part : held->sections()) {
    if (may_grow(*part, blocks))
      home.growing.push_back({part.get(), corner});
    corner.y += 16;
  }
}

bool is_growing(const tile_map& tiles) {
  return std::ranges::any_of(tiles.own(), [](const tile* own) { return !own->growing.empty(); });
}

std::vector<random_pick> pick_random_ticks(const tile_map& tiles, const block_rules& blocks,
                                           const globals& shared, moment now, worker_pool& pool) {
  const auto own = tiles.own();
  std::size_t sections = 0;
  for (const auto* home : own)
    sections += home->growing.size();
  const auto draws = sections * static_cast<std::size_t>(random_tick_speed(blocks, shared));
  const auto jobs = std::min((draws + picks_per_job - 1) / picks_per_job, own.size());
  std::vector<std::vector<random_pick>> found(jobs);
  parallel_for(pool, jobs, [&](std::size_t job) {
    const auto first = own.size() * job / jobs;
    found[job] = tile_picker{tiles, blocks, shared, now}.pick_in(
        own.subspan(first, own.size() * (job + 1) / jobs - first));
  });
  std::vector<random_pick> picks;
  for (auto& some : found)
    move_append(picks, some);
  return picks;
}

} // namespace apiary
