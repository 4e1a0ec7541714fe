#include "world/block/block_phase.hpp"

#include <doctest/doctest.h>

namespace apiary {
namespace {

struct knock {
  static constexpr std::string_view name = "test:knock";
  char letter = 0;
};

block_work knock_by(std::uint64_t source, char letter, std::uint32_t rank = block_work::proposal) {
  return {rank, {0, source}, {}, ecs::encode_event(knock{letter})};
}

/// Each knock's letter and source, in the order run.
std::string order_of(std::vector<block_work> work) {
  std::string log;
  ecs::observers<work_site> observers;
  observers.on<knock>([&](work_site& site, const knock& event) {
    log += event.letter + std::to_string(site.source.low);
  });
  workspace world{{}, {}, "test"};
  requests out;
  block_phase{std::move(work), observers}.run(world, {}, out);
  return log;
}

TEST_CASE("players' actions run by rank, and then proposals by source") {
  CHECK(order_of({knock_by(2, 'd'), knock_by(8, 'b', 5), knock_by(1, 'c'), knock_by(9, 'a', 0)})
        == "a9b8c1d2");
}

TEST_CASE("one source's work runs in the order asked for") {
  std::vector<block_work> work;
  std::string first;
  std::string second;
  for (char letter = 'a'; letter <= 'z'; ++letter) {
    work.push_back(knock_by(2, letter));
    work.push_back(knock_by(1, letter));
    first += {letter, '1'};
    second += {letter, '2'};
  }
  CHECK(order_of(work) == first + second);
}

TEST_CASE("the footprint has each source and each column near its work once") {
  const ecs::observers<work_site> nobody;
  const block_phase phase{{{.source = {0, 2}, .where = {8, 0, 8}},
                           {.source = {0, 1}, .where = {0, 0, 8}},
                           {.source = {0, 2}, .where = {8, 0, 88}}},
                          nobody};
  const auto near = phase.footprint();
  CHECK(near.entities == std::vector<uuid>{{0, 1}, {0, 2}});
  CHECK(near.columns == std::vector<column_pos>{{-1, 0}, {0, 0}, {0, 5}});
  CHECK(near.entities_in == near.columns);
  CHECK(block_phase{{}, nobody}.footprint().empty());
}

} // namespace
} // namespace apiary
