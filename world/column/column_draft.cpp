#include "world/column/column_draft.hpp"

#include "protocol/assert.hpp"

namespace apiary {

block_state column_draft::block_at(block_pos pos) const {
  const auto edit = edits_.find(base_->about().extent.section_of(pos.y));
  return edit != edits_.end() ? edit->second[index_in_section(pos)] : base_->block_at(pos);
}

void column_draft::set_block(block_pos pos, block_state state) {
  const auto extent = base_->about().extent;
  ensure(extent.contains(pos.y), "a block is set outside the build height");
  const auto [edit, is_new] = edits_.try_emplace(extent.section_of(pos.y));
  if (is_new)
    edit->second = base_->section_at(pos.y)->states();
  edit->second[index_in_section(pos)] = state;
}

column_ptr column_draft::finish() const {
  std::vector<section_ptr> sections{base_->sections().begin(), base_->sections().end()};
  for (const auto& [index, states] : edits_)
    sections[index] = std::make_shared<section>(states);
  auto about = base_->about();
  about.modified = true;
  return std::make_shared<column>(about, std::move(sections));
}

} // namespace apiary
