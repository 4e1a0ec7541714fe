#pragma once

#include "protocol/result.hpp"
#include "world/data/game_data.hpp"
#include "world/gen/column_source.hpp"
#include "world/gen/placing/feature.hpp"

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace apiary::gen {

class landscape;

/// Makes a dimension's columns from a data pack.
///
/// A column's features run on the bare land of the 3x3 columns around it, and see only their own
/// writes. A finished column is its land and the nine lists of writes that reach it, merged in one
/// fixed order. So it does not depend on what else has been asked for.
class generator final : public column_source {
public:
  /// `definition` is a dimension's "generator", as JSON, of the type "noise". `data` is not needed
  /// afterwards. Fails with the file and the cause of a pack's first mistake.
  static result<std::shared_ptr<const generator>> open(const game_data& data,
                                                       std::string_view definition,
                                                       build_height extent, bool has_sky,
                                                       std::int64_t seed);

  class parts;
  explicit generator(std::unique_ptr<parts> opened);
  ~generator() override;

  column_ptr generate(column_pos pos) const override;
  std::vector<column_ptr> generate_all(std::span<const column_pos> wanted,
                                       worker_pool& pool) const override;
  void drop_caches() const override;
  bool is_slow() const override { return true; }
  std::optional<int> sea_level() const override;

  const landscape& land() const;
  const dimension_facts& facts() const;

private:
  std::unique_ptr<parts> parts_;
};

} // namespace apiary::gen
