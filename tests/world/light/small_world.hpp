#pragma once

#include "tests/support/columns.hpp"
#include "world/column/column_draft.hpp"
#include "world/light/light_cache.hpp"
#include "world/light/probe.hpp"

#include <map>
#include <set>
#include <vector>

namespace apiary::test {

inline int level_at(const column_light& light, light_kind kind, build_height extent,
                    block_pos pos) {
  return level_in(light.layer(kind).at((pos.y - extent.min_y + 16) / 16), index_in_section(pos));
}

/// Columns, and a cache that wants the light of them all.
struct small_world {
  small_world() = default;
  /// Of flat columns.
  explicit small_world(area<column_pos> extent) {
    extent.for_each([&](column_pos pos) { columns[pos] = flat_column(pos); });
    want_all();
  }

  void want_all() {
    std::set<column_pos> all;
    for (const auto& [pos, blocks] : columns)
      all.insert(pos);
    want_only(all);
  }

  void want_only(const std::set<column_pos>& chosen) {
    for (const auto pos : chosen)
      if (!wanted.contains(pos))
        cache.want(pos);
    for (const auto pos : std::exchange(wanted, chosen))
      if (!chosen.contains(pos))
        cache.release(pos);
  }

  const column_ptr& find(column_pos pos) const {
    static const column_ptr none;
    const auto found = columns.find(pos);
    return found != columns.end() ? found->second : none;
  }

  void update(worker_pool& pool = inline_pool()) {
    for (const auto centre : wanted)
      area<column_pos>::around(centre, 1).for_each([&](column_pos pos) { cache.note_edit(pos); });
    cache.update([&](column_pos pos) -> const column_ptr& { return find(pos); }, pool);
  }

  /// Leaves out what is not loaded. `choose` gives each block's state.
  template <class Choose>
  void fill_with(block_pos min, block_pos max, Choose choose) {
    area<column_pos>{column_of(min), column_of(max)}.for_each([&](column_pos pos) {
      if (!find(pos))
        return;
      column_draft draft{columns[pos]};
      for (int y = min.y; y <= max.y; ++y)
        for (int z = min.z; z <= max.z; ++z)
          for (int x = min.x; x <= max.x; ++x)
            if (column_of(block_pos{x, y, z}) == pos && draft.about().extent.contains(y))
              draft.set_block({x, y, z}, choose());
      columns[pos] = draft.finish();
    });
  }
  void fill(block_pos min, block_pos max, block_state state) {
    fill_with(min, max, [state] { return state; });
  }
  void set(block_pos pos, block_state state) { fill(pos, pos, state); }

  block_state block_at(block_pos pos) const {
    ++reads;
    const auto& blocks = find(column_of(pos));
    return blocks ? blocks->block_at(pos) : unloaded;
  }

  int cached(light_kind kind, block_pos pos) const {
    return level_at(cache.light_at(column_of(pos)), kind, find(column_of(pos))->about().extent,
                    pos);
  }

  int probed(light_kind kind, block_pos pos, int at_least = 1) const {
    const auto read = [&](block_pos at) { return block_at(at); };
    return kind == light_kind::block
               ? block_light_at(read, pos, at_least)
               : sky_light_at(read, find(column_of(pos))->about().extent, pos, at_least);
  }

  column_light from_scratch(column_pos centre) const {
    std::vector<optics_ptr> kept;
    light_neighbourhood around{};
    area<column_pos>::around(centre, 1).for_each([&](column_pos pos) {
      kept.push_back(find(pos) ? std::make_shared<column_optics>(*find(pos)) : nullptr);
      around[kept.size() - 1] = kept.back().get();
    });
    return light_of(around);
  }

  std::map<column_pos, column_ptr> columns;
  std::set<column_pos> wanted;
  light_cache cache;
  mutable int reads = 0;
};

} // namespace apiary::test
