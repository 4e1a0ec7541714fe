#include "bench/terrain.hpp"

#include "bench/heap_meter.hpp"
#include "bench/programs.hpp"
#include "bench/servers.hpp"
#include "tests/support/test_data_folder.hpp"
#include "tests/support/thread_pool.hpp"
#include "world/gen/base/presets.hpp"
#include "world/gen/flat_source.hpp"
#include "world/gen/land/landscape.hpp"
#include "world/gen/terrain/generator.hpp"
#include "world/light/light_cache.hpp"

#include <chrono>
#include <ctime>
#include <filesystem>
#include <map>
#include <set>

namespace apiary::bench {
namespace {

constexpr int terrain_rounds = 7;
constexpr int patch_side = 32;
constexpr double patch_size = patch_side * patch_side;

/// Of one column.
struct column_cost {
  double cpu_milliseconds;
  double milliseconds;
};

template <class Work>
column_cost cost_of_patch(const Work& work) {
  const auto cpu = std::clock();
  const auto started = std::chrono::steady_clock::now();
  work();
  const std::chrono::duration<double, std::milli> taken =
      std::chrono::steady_clock::now() - started;
  return {1000.0 * static_cast<double>(std::clock() - cpu) / CLOCKS_PER_SEC / patch_size,
          taken.count() / patch_size};
}

std::vector<column_pos> patch_of(int round) {
  std::vector<column_pos> patch;
  area<column_pos>{{0, 100 * round}, {patch_side - 1, 100 * round + patch_side - 1}}.for_each(
      [&](column_pos pos) { patch.push_back(pos); });
  return patch;
}

struct lit_land {
  lit_land(const column_source& source, std::span<const column_pos> wanted, worker_pool& pool) {
    for (auto& blocks : source.generate_all(wanted, pool))
      columns[blocks->pos()] = blocks;
    for (const auto pos : wanted)
      light.want(pos);
    light.update([&](column_pos pos) -> const column_ptr& { return columns[pos]; }, pool);
  }

  std::size_t distinct_sections() const {
    std::set<const section*> seen;
    for (const auto& [pos, blocks] : columns)
      if (blocks)
        for (const auto& part : blocks->sections())
          seen.insert(part.get());
    return seen.size();
  }

  std::map<column_pos, column_ptr> columns;
  light_cache light;
};

/// What freeing it gives back, in KiB.
template <class Held>
double weight_of(Held& held) {
  const heap_meter heap;
  held = {};
  return -heap.kibibytes_gained();
}

std::optional<double> deepslate_milliseconds(const std::filesystem::path& pack, int round) {
  setenv("APIARY_PACK", pack.c_str(), 1);
  const auto taken =
      first_line_of(fmt::format(R"(node tests/e2e/measure/deepslate.js "$APIARY_PACK" {})", round));
  if (taken.empty())
    return std::nullopt;
  return std::stod(taken);
}

} // namespace

void measure_terrain() {
  const auto pack = test::test_data_folder() / "vanilla-26.1";
  if (!std::filesystem::exists(pack)) {
    fmt::print("Terrain: skipped, as {} is missing\n", pack.string());
    return;
  }
  const auto data = game_data::load(pack).value();
  const auto definition = gen::generator_of_preset(data, "normal", overworld_key).value();
  const auto open = [&] { return gen::generator::open(data, definition, {}, true, 1).value(); };
  test::thread_pool two{2};

  series theirs, noise, finished, noise_ratio, finished_ratio, speed_up, per_column, per_section;
  for (int round = 0; round < terrain_rounds; ++round) {
    const auto patch = patch_of(round);
    const auto reference = deepslate_milliseconds(pack, round);
    if (!reference) {
      fmt::print("Terrain: skipped, as deepslate does not run; bench/run installs it\n");
      return;
    }
    const auto generator = open();
    const auto shaped = cost_of_patch([&] {
      for (const auto pos : patch)
        generator->land().column_at(pos, gen::landscape::stage::noise);
    });
    std::unique_ptr<lit_land> land;
    const auto alone =
        cost_of_patch([&] { land = std::make_unique<lit_land>(*generator, patch, inline_pool()); });
    const auto cold = open();
    const auto shared = cost_of_patch([&] { std::ignore = lit_land{*cold, patch, two}; });

    theirs.add(*reference);
    noise.add(shaped.cpu_milliseconds);
    finished.add(alone.cpu_milliseconds);
    noise_ratio.add(*reference / shaped.cpu_milliseconds);
    finished_ratio.add(*reference / alone.cpu_milliseconds);
    speed_up.add(alone.milliseconds / shared.milliseconds);
    const auto sections = static_cast<double>(land->distinct_sections());
    const auto of_light = weight_of(land->light);
    const auto of_blocks = weight_of(land);
    per_column.add((of_light + of_blocks) / patch_size);
    per_section.add(of_blocks / sections);
  }
  const std::array layers{*find_block("bedrock"), *find_block("dirt"), *find_block("grass_block")};
  auto flat = std::make_unique<lit_land>(flat_source{{}, layers, 0}, patch_of(0), inline_pool());
  series per_flat_column;
  per_flat_column.add(weight_of(flat) / patch_size);

  fmt::print("Vanilla's overworld, in patches of 32x32 columns\n");
  theirs.print("deepslate's noise stage, ms of CPU a column");
  noise.print("ours, with biomes");
  finished.print("a finished, lit column");
  noise_ratio.print("speed of the noise stage over deepslate's", "at least 500");
  finished_ratio.print("speed of a finished column over that", "at least 150");
  speed_up.print("speed of two threads over one", "at least 1.8");
  per_column.print("KiB a column, with light", "at most 40");
  per_section.print("KiB a section that is not shared");
  per_flat_column.print("KiB a flat column, with light", "at most 6");
}

} // namespace apiary::bench
