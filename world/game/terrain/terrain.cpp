#include "world/game/terrain/terrain.hpp"

#include "world/data/dimension_types.hpp"
#include "world/data/worldgen_files.hpp"
#include "world/game/rules/spawn_area.hpp"
#include "world/game/terrain/saplings.hpp"
#include "world/gen/base/presets.hpp"
#include "world/gen/land/landscape.hpp"
#include "world/gen/land/spawn.hpp"
#include "world/gen/terrain/generator.hpp"

#include <map>
#include <memory>
#include <mutex>

namespace apiary::game {
namespace {

struct opened_terrain {
  std::shared_ptr<const gen::generator> generator;
  vec3 spawn;
};

class shared_source final : public column_source {
public:
  explicit shared_source(std::shared_ptr<const column_source> source)
      : source_{std::move(source)} {}

  column_ptr generate(column_pos pos) const override { return source_->generate(pos); }
  std::vector<column_ptr> generate_all(std::span<const column_pos> wanted,
                                       worker_pool& pool) const override {
    return source_->generate_all(wanted, pool);
  }
  void drop_caches() const override { source_->drop_caches(); }
  bool is_slow() const override { return source_->is_slow(); }
  std::optional<int> sea_level() const override { return source_->sea_level(); }

private:
  std::shared_ptr<const column_source> source_;
};

result<std::shared_ptr<const gen::generator>> open_generator(const rules& laws) {
  const auto& dimension = laws.dimension;
  const auto open = [&](const game_data& data, std::string_view definition) {
    return gen::generator::open(data, definition, laws.extent,
                                find_dimension_type(dimension.type)->has_skylight,
                                laws.options.seed);
  };
  if (dimension.source == gen::built_in_terrain) {
    // A clone has another key than its original, but the same type.
    return gen::generator_of_preset(gen::built_in_data(), dimension.settings,
                                    full_name(dimension.type))
        .and_then([&](const std::string& found) { return open(gen::built_in_data(), found); });
  }
  if (!laws.data.worldgen() || !laws.data.worldgen()->is_vanilla)
    return fail(
        "its terrain needs Minecraft's data: run \"apiary fetch-data --accept-eula\", or set "
        "apiary.vanilla-data to the jar of 26.1");
  return open(laws.data, dimension.settings);
}

result<opened_terrain> open_terrain(const rules& laws) {
  return open_generator(laws).map([&](std::shared_ptr<const gen::generator> generator) {
    block_pos spawn{0, laws.extent.min_y + laws.extent.height / 4, 0};
    if (laws.dimension.is_overworld())
      spawn = gen::find_spawn(generator->land().spawn_column(),
                              [&](column_pos pos) { return generator->generate(pos); });
    return opened_terrain{std::move(generator), corner_of(spawn) + vec3{0.5, 0, 0.5}};
  });
}

/// A dimension's rules are built several times, and opening a generator takes long.
class terrain_cache {
public:
  result<opened_terrain> find_or_open(const rules& laws) {
    const std::lock_guard lock{mutex_};
    if (seed_ != laws.options.seed || files_ != laws.data.worldgen())
      opened_.clear();
    seed_ = laws.options.seed;
    files_ = laws.data.worldgen();

    const auto& dimension = laws.dimension;
    auto key = fmt::format("{} {} {} {}", dimension.is_overworld(), dimension.type,
                           dimension.source, dimension.settings);
    if (const auto known = opened_.find(key); known != opened_.end())
      return known->second;
    return open_terrain(laws).map([&](opened_terrain made) {
      return opened_.emplace(std::move(key), std::move(made)).first->second;
    });
  }

private:
  std::mutex mutex_;
  std::int64_t seed_ = 0;
  std::shared_ptr<const worldgen_files> files_;
  std::map<std::string, opened_terrain> opened_;
};

void build_terrain(rules& laws, terrain_cache& cache) {
  const auto& source = laws.dimension.source;
  if (source != gen::vanilla_terrain && source != gen::built_in_terrain)
    return;
  laws.source = cache.find_or_open(laws).map([&](const opened_terrain& opened) {
    laws.spawn = opened.spawn;
    return std::unique_ptr<column_source>{std::make_unique<shared_source>(opened.generator)};
  });
  anchor_spawn_area(laws);
}

} // namespace

void add_terrain(game_definition& game) {
  game.plugins.push_back({"apiary:terrain", [cache = std::make_shared<terrain_cache>()](
                                                rules& laws) { build_terrain(laws, *cache); }});
  game.plugins.push_back({"apiary:saplings", build_saplings});
}

} // namespace apiary::game
