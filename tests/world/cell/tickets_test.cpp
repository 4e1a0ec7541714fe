#include "tests/support/death.hpp"
#include "world/cell/tickets.hpp"

namespace apiary {
namespace {

ticket small_ticket_at(column_pos centre) {
  return {centre, 1, 1 + ticket::margin};
}

std::size_t count_of(const tickets::changes& demanded, bool ticking) {
  return static_cast<std::size_t>(
      std::ranges::count(demanded.ticking, ticking, &ticking_change::ticking));
}

/// A ticket that ticks 3x3 columns and loads 7x7, all of which has been done.
struct settled_ticket {
  settled_ticket() {
    claims.add(first);
    at_first = claims.take_changes();
  }

  ticket first = small_ticket_at({-1, -1});
  tickets claims;
  tickets::changes at_first;
};

TEST_CASE_FIXTURE(settled_ticket, "a ticket loads a margin around what it ticks, once") {
  CHECK(at_first.to_load.size() == 49);
  CHECK(count_of(at_first, true) == 9);
  CHECK(count_of(at_first, false) == 0);
  CHECK(claims.loaded({-4, 2}));
  CHECK_FALSE(claims.held({-5, 2}));
  CHECK(claims.take_changes().to_load.empty());
  CHECK(claims.take_evictions().empty());
}

TEST_CASE_FIXTURE(settled_ticket, "a ticket that moves changes only its edges") {
  claims.remove(first);
  claims.add(small_ticket_at({0, -1}));
  const auto demanded = claims.take_changes();
  CHECK(demanded.to_load.size() == 7);
  CHECK(count_of(demanded, true) == 3);
  CHECK(count_of(demanded, false) == 3);
  const auto evicted = claims.take_evictions();
  CHECK(evicted.size() == 7);
  CHECK(std::ranges::count(evicted, -4, &column_pos::x) == 7);
}

TEST_CASE("moving a ticket demands the same as adding one and removing the other") {
  const auto demands = [](tickets& claims) {
    auto all = encoded(claims.take_changes());
    encode(all, claims.take_evictions());
    return all;
  };
  tickets moved;
  tickets replaced;
  auto claim = ticket::of_player({}, 5, 2);
  for (auto* claims : {&moved, &replaced}) {
    claims->add(small_ticket_at({2, 2}));
    claims->add(claim);
  }
  for (const auto to :
       std::vector<column_pos>{{1, 0}, {2, 1}, {-2, 3}, {40, 40}, {0, 0}, {0, -1}}) {
    moved.move(claim, to);
    const auto before = std::exchange(claim, ticket::of_player(to, 5, 2));
    replaced.add(claim);
    replaced.remove(before);
    CHECK(demands(moved) == demands(replaced));
  }
}

TEST_CASE_FIXTURE(settled_ticket, "a column stays until its last ticket goes and it is evicted") {
  claims.add(first);
  claims.remove(first);
  CHECK(claims.take_changes().ticking.empty());
  CHECK(claims.take_evictions().empty());

  claims.remove(first);
  CHECK(count_of(claims.take_changes(), false) == 9);
  CHECK_FALSE(claims.held(first.centre));
  CHECK(claims.loaded(first.centre));
  CHECK(claims.take_evictions().size() == 49);
  CHECK_FALSE(claims.loaded(first.centre));

  claims.add(first);
  CHECK(claims.take_changes().to_load.size() == 49);
}

TEST_CASE_FIXTURE(settled_ticket, "a column that is claimed again before its eviction stays") {
  claims.remove(first);
  claims.take_changes();
  claims.add(first);
  const auto demanded = claims.take_changes();
  CHECK(demanded.to_load.empty());
  CHECK(count_of(demanded, true) == 9);
  CHECK(claims.take_evictions().empty());
}

TEST_CASE_FIXTURE(settled_ticket, "a ticket that comes and goes at once demands nothing") {
  claims.add(small_ticket_at({50, 50}));
  claims.remove(small_ticket_at({50, 50}));
  const auto demanded = claims.take_changes();
  CHECK(demanded.to_load.empty());
  CHECK(demanded.ticking.empty());
  CHECK(claims.take_evictions().empty());
}

TEST_CASE_FIXTURE(settled_ticket, "evicting before the changes are taken stops the process") {
  claims.remove(first);
  CHECK(test::dies_saying("before the tickets' changes", [&] { claims.take_evictions(); }));
}

} // namespace
} // namespace apiary
