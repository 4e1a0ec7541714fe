#include "world/gen/terrain/generator.hpp"

#include "world/gen/land/landscape.hpp"
#include "world/gen/placing/decorator.hpp"
#include "world/gen/terrain/all_features.hpp"
#include "world/gen/terrain/column_cache.hpp"
#include "world/gen/terrain/decoration.hpp"
#include "world/gen/terrain/merging.hpp"
#include "world/gen/terrain/sealing.hpp"
#include "world/gen/terrain/sweep.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

namespace apiary::gen {
namespace {

// Enough for the rows that a sweep has in hand, or for those ahead of ten players.
constexpr std::size_t ground_budget_per_section = std::size_t{4} << 20U;
constexpr std::size_t decoration_budget = std::size_t{32} << 20U;

/// In the order of a region's columns.
auto gather_around(column_pos centre, auto&& get) {
  std::array<decltype(get(centre)), 9> found;
  auto next = found.begin();
  area<column_pos>::around(centre, 1).for_each([&](column_pos pos) { *next++ = get(pos); });
  return found;
}

} // namespace

class generator::parts {
public:
  parts(landscape opened, pack& files, bool has_sky, std::int64_t seed)
      : land{std::move(opened)},
        facts{seed, land.sea_level(), has_sky, land.terrain_extent(), &land.weather()},
        survival_{files}, features_{read_features(files)} {}

  std::shared_ptr<const ground> shape(column_pos pos) {
    return grounds_.get(pos, [&] { return ground{land.column_at(pos)}; });
  }

  std::shared_ptr<const decoration> decorate(column_pos pos) {
    return decorations_.get(pos, [&] {
      const auto grounds = shape_around(pos);
      auto world = region_of(grounds);
      features_.decorate(world);
      return decoration{world};
    });
  }

  bool is_decorated(column_pos pos) { return decorations_.retain(pos); }

  column_ptr finish(column_pos pos) {
    const auto decorations = gather_around(pos, [&](column_pos each) { return decorate(each); });
    incoming_shares shares;
    std::ranges::transform(decorations, shares.begin(),
                           [&](const auto& each) { return &each->share_of(pos); });
    const auto grounds = shape_around(pos);
    auto world = region_of(grounds);
    merge_shares(world, shares, survival_);
    features_.cover(world);
    grounds_.note_finished(pos);
    decorations_.note_finished(pos);
    return seal_centre(world, shares);
  }

  void drop_caches() {
    grounds_.clear();
    decorations_.clear();
  }

  const landscape land;
  const dimension_facts facts;

private:
  using held_grounds = std::array<std::shared_ptr<const ground>, 9>;

  decorator read_features(pack& files) const {
    feature_reader reader{files, all_feature_kinds(), facts};
    return {reader, land.possible_biomes()};
  }

  held_grounds shape_around(column_pos pos) {
    return gather_around(pos, [&](column_pos each) { return shape(each); });
  }

  region region_of(const held_grounds& grounds) const {
    std::array<const ground*, 9> columns{};
    std::ranges::transform(grounds, columns.begin(), [](const auto& each) { return each.get(); });
    return {columns, facts};
  }

  const survival_rules survival_;
  const decorator features_;
  column_cache<ground> grounds_{ground_budget_per_section * land.extent().sections()};
  column_cache<decoration> decorations_{decoration_budget};
};

result<std::shared_ptr<const generator>> generator::open(const game_data& data,
                                                         std::string_view definition,
                                                         build_height extent, bool has_sky,
                                                         std::int64_t seed) {
  pack files{data};
  landscape land{files.adopt(definition, "the dimension's generator"), extent, seed};
  std::unique_ptr<parts> opened;
  if (files.outcome())
    opened = std::make_unique<parts>(std::move(land), files, has_sky, seed);
  return files.outcome().map([&] { return std::make_shared<const generator>(std::move(opened)); });
}

generator::generator(std::unique_ptr<parts> opened) : parts_{std::move(opened)} {}

generator::~generator() = default;

column_ptr generator::generate(column_pos pos) const {
  return parts_->finish(pos);
}

std::vector<column_ptr> generator::generate_all(std::span<const column_pos> wanted,
                                                worker_pool& pool) const {
  const auto plan = plan_sweep(wanted, [&](column_pos pos) { return parts_->is_decorated(pos); });
  std::vector<column_ptr> made(wanted.size());
  // A step does for itself what it needs and nobody has started, so any order is right.
  parallel_for(pool, plan.size(), [&](std::size_t turn) {
    const auto [work, pos, index] = plan[turn];
    if (work == sweep_step::stage::shape)
      parts_->shape(pos);
    else if (work == sweep_step::stage::decorate)
      parts_->decorate(pos);
    else
      made[index] = parts_->finish(pos);
  });
  return made;
}

void generator::drop_caches() const {
  parts_->drop_caches();
}

std::optional<int> generator::sea_level() const {
  return parts_->land.sea_level();
}

const landscape& generator::land() const {
  return parts_->land;
}

const dimension_facts& generator::facts() const {
  return parts_->facts;
}

} // namespace apiary::gen
