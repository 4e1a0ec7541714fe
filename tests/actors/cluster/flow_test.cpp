#include "actors/cluster/flow.hpp"
#include "actors/cluster/limits.hpp"

#include <doctest/doctest.h>

namespace apiary::cluster::test {

namespace {

shared_bytes zeros(std::size_t size) {
  return std::make_shared<const bytes>(size);
}

/// Moves every piece that may go, and returns how many did.
int carry(flow& from, flow& to) {
  int count = 0;
  for (; auto next = from.pop(); ++count)
    to.receive(std::move(*next));
  return count;
}

} // namespace

TEST_CASE("batches that go both ways need no acknowledgements of their own") {
  flow one;
  flow two;
  for (int tick = 0; tick < 100; ++tick) {
    one.push(piece_kind::urgent, zeros(200'000));
    REQUIRE(carry(one, two) == 1);
    two.push(piece_kind::bulk, zeros(100));
    REQUIRE(carry(two, one) == 1);
  }
  CHECK(one.backlog() == 0);
}

TEST_CASE("a one-way stream of empty batches is acknowledged rarely, but in time") {
  flow sender;
  flow receiver;
  int acknowledgements = 0;
  for (int count = 0; count < 100'000; ++count) {
    sender.push(piece_kind::urgent, zeros(0));
    carry(sender, receiver);
    acknowledgements += carry(receiver, sender);
  }
  CHECK(acknowledgements == 100'000 * limits::batch_overhead_bytes / limits::owed_urgent_bytes);
  CHECK(sender.backlog() < limits::owed_urgent_bytes);
}

TEST_CASE("bulk waits for credit, and urgent batches do not") {
  constexpr int window = limits::bulk_window_bytes / limits::bulk_piece_bytes;
  flow sender;
  flow receiver;
  sender.push(piece_kind::bulk, zeros(10 * limits::mib));
  CHECK(carry(sender, receiver) == window);
  sender.push(piece_kind::urgent, zeros(1));
  CHECK(carry(sender, receiver) == 1);
  CHECK(carry(receiver, sender) == 1);
  CHECK(carry(sender, receiver) == window);
}

} // namespace apiary::cluster::test
