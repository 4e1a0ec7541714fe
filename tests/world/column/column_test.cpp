#include "tests/support/columns.hpp"
#include "tests/support/death.hpp"
#include "world/column/block_window.hpp"
#include "world/column/column_draft.hpp"

namespace apiary {
namespace {

using test::block_named;
using test::flat_column;

TEST_CASE("a column is air above and below the world") {
  const auto blocks = flat_column({-1, -1});
  CHECK(blocks->block_at({-1, -17, -1}) == air);
  CHECK(blocks->block_at({-1, -16, -1}) == block_named("stone"));
  CHECK(blocks->block_at({-16, -1, -16}) == block_named("stone"));
  CHECK(blocks->block_at({-1, 0, -1}) == air);
  CHECK(blocks->section_at(47) != nullptr);
  CHECK(blocks->section_at(48) == nullptr);
}

TEST_CASE("an edit makes a new version, which shares the sections that it leaves alone") {
  const auto base = flat_column({-1, 0});
  const block_pos pos{-3, 17, 5};
  column_draft draft{base};
  CHECK_FALSE(draft.edited());
  draft.set_block(pos, block_named("dirt"));
  CHECK(draft.edited());
  CHECK(draft.block_at(pos) == block_named("dirt"));
  CHECK(draft.block_at({-3, -15, 5}) == block_named("stone"));

  const auto next = draft.finish();
  CHECK(next->block_at(pos) == block_named("dirt"));
  CHECK(next->about().modified);
  CHECK(next->section_at(-1) == base->section_at(-1));
  CHECK(base->block_at(pos) == air);
}

TEST_CASE("an edit outside the build height stops the process") {
  column_draft draft{flat_column({})};
  CHECK(test::dies_saying("outside the build height", [&] { draft.set_block({0, 48, 0}, air); }));
}

TEST_CASE("a column's digest follows its place and blocks, not the order of the edits") {
  const auto digest_with = [](std::initializer_list<int> heights) {
    auto blocks = flat_column({});
    for (const int y : heights) {
      column_draft draft{blocks};
      draft.set_block({0, y, 0}, block_named("dirt"));
      blocks = draft.finish();
    }
    return blocks->content_digest();
  };
  CHECK(digest_with({1, 2, 20}) == digest_with({20, 2, 1}));
  CHECK(digest_with({1}) != digest_with({17}));
  CHECK(flat_column({0, 1})->content_digest() != flat_column({1, 0})->content_digest());
}

TEST_CASE("the form for clients is made once") {
  const auto blocks = flat_column({});
  std::uint8_t calls = 0;
  const auto make = [&](const column&) { return bytes{++calls}; };
  CHECK(*blocks->client_form(make) == bytes{1});
  CHECK(*blocks->client_form(make) == bytes{1});
}

TEST_CASE("a window reaches two columns beyond its tile, and the rest is unloaded") {
  const auto north_west = flat_column({-4, -4});
  const auto south_east = flat_column({1, 1});
  block_window window{{-1, -1}};
  window.add(*north_west);
  window.add(*south_east);
  CHECK(window.block_at({-64, -1, -64}) == block_named("stone"));
  CHECK(window.block_at({31, 0, 31}) == air);
  CHECK(window.block_at({0, -1, 0}) == unloaded);
  CHECK(window.block_at({-65, -1, -64}) == unloaded);
  CHECK(window.block_at({32, -1, 31}) == unloaded);
  CHECK(window.find({-5, 2}) == nullptr);
}

} // namespace
} // namespace apiary
