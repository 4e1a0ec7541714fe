#pragma once

#include "world/base/grid.hpp"
#include "world/base/jobs.hpp"
#include "world/light/light_flood.hpp"

#include <absl/container/flat_hash_map.h>
#include <absl/functional/function_ref.h>

#include <cstdint>
#include <span>
#include <vector>

namespace apiary {

/// Keeps the light of some columns up to date with their blocks and with those of the columns
/// around them. The light that it holds never depends on how it got there.
class light_cache {
public:
  /// Null where no column is loaded.
  using column_finder = absl::FunctionRef<const column_ptr&(column_pos)>;

  using column_filter = absl::FunctionRef<bool(column_pos)>;

  /// These two take turns for each column.
  void want(column_pos pos);
  void release(column_pos pos);
  /// The column has come, gone or changed. An update looks at no others, beside new ones.
  void note_edit(column_pos pos);

  /// A column gets no first light while a neighbour is missing that `is_expected`, as each that
  /// came would have it lit again. Returns the columns whose light it has worked out.
  std::vector<column_pos> update(column_finder find, worker_pool& pool,
                                 column_filter is_expected = expects_none);

  /// Empty unless the column is wanted and was loaded at the last update. It keeps its buffer for
  /// as long as it stays the same.
  const column_light& light_at(column_pos pos) const;

  /// How often the light of a column has been worked out, in whole or in part.
  std::uint64_t floods() const { return floods_; }

private:
  /// A column that is wanted, or next to one.
  struct entry {
    bool is_wanted = false;
    /// How many of the nine columns around it are wanted.
    int users = 0;
    column_ptr blocks;
    optics_ptr optics;

    column_light light;

    section_run stale_sky;
    section_run stale_block;

    bool is_stale() const { return !stale_sky.empty() || !stale_block.empty(); }
  };

  static bool expects_none(column_pos /*pos*/) { return false; }

  /// Returns those that have come, and have no optics yet.
  std::vector<entry*> take_columns(column_finder find);
  void add_optics(std::span<entry* const> arrivals, worker_pool& pool);
  void note_change(column_pos pos, const block_bounds& bounds, section_run entry::* stale);
  std::vector<column_pos> relight(worker_pool& pool, column_filter is_expected);
  bool misses_neighbour(column_pos pos, column_filter is_expected) const;
  light_neighbourhood neighbourhood_of(column_pos pos) const;

  absl::flat_hash_map<column_pos, entry> entries_;
  std::vector<column_pos> unchecked_;
  std::vector<column_pos> stale_;
  /// Like columns share their optics, and those with like surroundings their light.
  absl::flat_hash_map<digest, std::weak_ptr<const column_optics>> known_optics_;
  absl::flat_hash_map<digest, std::weak_ptr<const bytes>> known_light_;
  std::uint64_t floods_ = 0;
};

} // namespace apiary
