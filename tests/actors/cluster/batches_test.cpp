#include "tests/actors/cluster/test_cluster.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <thread>

namespace apiary::cluster::test {

using limits::mib;

TEST_CASE("three nodes exchange batches of any size, in order within each lane") {
  test_cluster cluster;
  const auto one = cluster.add("one");
  const auto two = cluster.add("two");
  const std::array nodes{&cluster.host, one.get(), two.get()};

  const auto piece = limits::bulk_piece_bytes;
  const std::vector<std::size_t> sizes{0, 1, piece - 1, piece, piece + 1, 0, 2 * piece, 3 * mib, 7};
  const auto batches_between = [&](const test_node* from, const test_node* to) {
    std::vector<bytes> batches(sizes.size());
    std::ranges::transform(sizes, batches.begin(), [&](std::size_t size) {
      return pattern(size, size + 3 * from->number() + to->number());
    });
    return batches;
  };

  auto by = lane::urgent;
  SUBCASE("urgent") {}
  SUBCASE("bulk") {
    by = lane::bulk;
  }
  for (auto* from : nodes)
    for (auto* to : nodes)
      if (from != to)
        for (auto& batch : batches_between(from, to))
          (*from)->send(to->number(), std::move(batch), by);
  for (auto* from : nodes)
    for (auto* to : nodes)
      if (from != to)
        CHECK((to->batches_from(from->number(), sizes.size()) == batches_between(from, to)));
}

TEST_CASE("threads that send at once each keep their order") {
  test_cluster cluster;
  const auto worker = cluster.add("worker");
  constexpr std::uint8_t threads = 4;
  constexpr std::uint8_t each = 250;
  {
    std::vector<std::jthread> senders(threads);
    for (std::uint8_t thread = 0; thread < threads; ++thread)
      senders[thread] = std::jthread{[&, thread] {
        for (std::uint8_t index = 0; index < each; ++index) {
          bytes batch{thread, index};
          batch.resize(index % 10 == 0 ? 100'000 : 2);
          (*worker)->send(host_number, std::move(batch), thread % 2 ? lane::bulk : lane::urgent);
        }
      }};
  }
  std::array<int, threads> next{};
  for (const auto& batch : cluster.host.batches_from(worker->number(), threads * each))
    REQUIRE(batch[1] == next.at(batch[0])++);
  CHECK(std::ranges::count(next, each) == threads);
}

TEST_CASE("an urgent batch overtakes a big transfer, which arrives whole") {
  gate entrance;
  test_cluster cluster;
  const auto worker = cluster.add("worker");
  worker->hold_batches_at(entrance);
  const auto big = pattern(40 * mib, 1);
  cluster.host->send(worker->number(), {1}, lane::bulk);
  cluster.host->send(worker->number(), big, lane::bulk);
  cluster.host->send(worker->number(), {2}, lane::urgent);
  entrance.open();
  CHECK((worker->batches_from(host_number, 3) == std::vector<bytes>{{1}, {2}, big}));
}

TEST_CASE("a slow receiver congests the sender until it catches up") {
  gate entrance;
  test_cluster cluster;
  const auto worker = cluster.add("worker");
  worker->hold_batches_at(entrance);

  auto by = lane::urgent;
  SUBCASE("urgent") {}
  SUBCASE("bulk") {
    by = lane::bulk;
  }
  const auto send_mib = [&](int count) {
    for (int index = 0; index < count; ++index)
      cluster.host->send(worker->number(), bytes(mib), by);
  };
  send_mib(7);
  CHECK_FALSE(cluster.host->congested());
  send_mib(5);
  CHECK(cluster.host->congested());

  entrance.open();
  CHECK(cluster.host.hears("drained"));
  CHECK(worker->batches_from(host_number, 12).size() == 12);
  CHECK_FALSE(cluster.host->congested());
}

TEST_CASE("a node that falls behind by more than the limit is lost, which ends the congestion") {
  gate entrance;
  test_cluster cluster{[](host_options& options) { options.queue_limit_bytes = 16 * mib; }};
  const auto worker = cluster.add("worker");
  worker->hold_batches_at(entrance);
  for (int index = 0; index < 20; ++index)
    cluster.host->send(worker->number(), bytes(mib), lane::bulk);

  CHECK(cluster.host.hears("lost worker"));
  CHECK(cluster.host.last_loss() == "it fell more than 16 MiB behind");
  CHECK(cluster.host.hears("drained"));
  CHECK_FALSE(cluster.host->congested());
  entrance.open();
}

TEST_CASE("traffic is counted for each peer, and batches for unknown nodes are dropped") {
  test_cluster cluster;
  const auto quiet = cluster.add("quiet");
  const auto busy = cluster.add("busy");
  cluster.host->send(busy->number(), bytes(10), lane::urgent);
  cluster.host->send(busy->number(), bytes(200'000), lane::bulk);
  cluster.host->send(77, bytes(5), lane::urgent);
  (*busy)->send(host_number, bytes(3), lane::urgent);
  REQUIRE(cluster.host.batches_from(busy->number(), 1).size() == 1);

  const auto traffic = cluster.host->traffic();
  REQUIRE(traffic.size() == 2);
  CHECK(traffic[0].peer.name == "quiet");
  CHECK(traffic[0].batches_sent + traffic[0].batches_received == 0);
  CHECK(traffic[1].peer == (*busy)->self());
  CHECK(traffic[1].batches_sent == 2);
  CHECK(traffic[1].bytes_sent == 200'010);
  CHECK(traffic[1].batches_received == 1);
  CHECK(traffic[1].bytes_received == 3);
}

} // namespace apiary::cluster::test
