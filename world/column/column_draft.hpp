#pragma once

#include "world/column/column.hpp"

#include <map>

namespace apiary {

/// Edits on top of a column, which become its next version.
class column_draft {
public:
  explicit column_draft(column_ptr base) : base_{std::move(base)} {}

  const column::header& about() const { return base_->about(); }
  block_state block_at(block_pos pos) const;

  /// `pos` must be within the build height.
  void set_block(block_pos pos, block_state state);

  bool edited() const { return !edits_.empty(); }
  bool differs_from_source() const { return edited() || base_->about().modified; }
  column_ptr finish() const;

private:
  column_ptr base_;
  std::map<std::size_t, section_states> edits_;
};

} // namespace apiary
