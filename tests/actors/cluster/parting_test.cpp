#include "tests/actors/cluster/test_cluster.hpp"

#include <doctest/doctest.h>

#include <csignal>
#include <thread>

namespace apiary::cluster::test {

namespace {

/// More than the bulk window, so that a farewell has to wait its turn.
bytes last_batch() {
  return pattern(6 * limits::mib, 1);
}

bool is_alone(test_node& node) {
  return eventually([&] { return node->traffic().empty(); });
}

} // namespace

TEST_CASE("the host stops every node, after what it has sent") {
  test_cluster cluster;
  const auto one = cluster.add("one");
  const auto two = cluster.add("two");
  cluster.host->send(one->number(), last_batch(), lane::bulk);
  cluster.host->stop("the disk is full", true);
  cluster.host.destroy_mesh();

  for (auto* worker : {one.get(), two.get()}) {
    REQUIRE(worker->hears("failure: the disk is full"));
    REQUIRE(is_alone(*worker));
    CHECK(worker->events() == lines{"failure: the disk is full"});
  }
  CHECK((one->batches_from(host_number, 1) == std::vector<bytes>{last_batch()}));
}

TEST_CASE("a node that stops has left, after what it has sent") {
  test_cluster cluster;
  const auto staying = cluster.add("staying");
  const auto leaving = cluster.add("leaving");
  const auto number = leaving->number();
  (*leaving)->send(staying->number(), last_batch(), lane::bulk);
  (*leaving)->stop();
  leaving->destroy_mesh();

  REQUIRE(staying->hears("left leaving"));
  REQUIRE(cluster.host.hears("left leaving"));
  CHECK((staying->batches_from(number, 1) == std::vector<bytes>{last_batch()}));
  CHECK(staying->events() == lines{"left leaving"});
  CHECK(leaving->events().empty());
}

TEST_CASE("a dismissed node is told to stop, and is no loss") {
  test_cluster cluster;
  const auto drained = cluster.add("drained");
  const auto staying = cluster.add("staying");
  cluster.host->dismiss(drained->number());
  REQUIRE(drained->hears("shutdown: The host dismissed this node"));
  drained->destroy_mesh();

  CHECK(cluster.host.hears("left drained"));
  CHECK(staying->hears("left drained"));
  CHECK(staying->events().size() == 1);
}

TEST_CASE("a dismissed node is no loss even if it never answers") {
  test_cluster cluster;
  const auto staying = cluster.add("staying");
  const worker_process drained{cluster, "drained"};
  drained.signal(SIGSTOP);
  cluster.host->dismiss(2);
  CHECK(cluster.host.hears("left drained"));
  CHECK(staying->hears("left drained"));
}

TEST_CASE("every peer notices a node that dies or freezes") {
  test_cluster cluster;
  const auto earlier = cluster.add("earlier");
  const worker_process victim{cluster, "victim"};
  const auto later = cluster.add("later");

  bool frozen = false;
  SUBCASE("killed") {}
  SUBCASE("frozen") {
    frozen = true;
  }
  victim.signal(frozen ? SIGSTOP : SIGKILL);
  for (auto* peer : {&cluster.host, earlier.get(), later.get()}) {
    REQUIRE(peer->hears("lost victim"));
    CHECK(peer->last_loss().starts_with("it was silent") == frozen);
  }
  (*earlier)->send(later->number(), {1}, lane::urgent);
  CHECK(later->batches_from(earlier->number(), 1).size() == 1);
  CHECK(later->events() == lines{"lost victim"});
}

TEST_CASE("a newcomer gets past a node that freezes while it joins") {
  test_cluster cluster;
  const worker_process victim{cluster, "victim"};
  victim.signal(SIGSTOP);
  const auto newcomer = cluster.add("newcomer");
  CHECK(cluster.host.events() == lines{"joined victim", "lost victim", "joined newcomer"});
  CHECK(newcomer->events().empty());
}

TEST_CASE("a node notices that the host is gone") {
  test_cluster cluster;
  const auto worker = cluster.add("worker");
  cluster.host.destroy_mesh();
  CHECK(worker->hears("lost host"));
}

TEST_CASE("actor systems end even when their meshes went just before") {
  test_cluster cluster;
  for (int round = 0; round < 100; ++round)
    REQUIRE(test_node{}.join(cluster.options()));
  CHECK(is_alone(cluster.host));
}

TEST_CASE("busy workers hold up nothing, and a slow handler does not look like death") {
  gate workers;
  gate batches;
  test_cluster cluster;
  cluster.host.occupy_workers(workers);
  const auto worker = cluster.add("worker");
  worker->occupy_workers(workers);

  worker->hold_batches_at(batches);
  cluster.host->send(worker->number(), {1}, lane::urgent);
  (*worker)->send(host_number, {2}, lane::urgent);
  CHECK(cluster.host.batches_from(worker->number(), 1).size() == 1);
  std::this_thread::sleep_for(2 * limits::silence);
  batches.open();

  CHECK(worker->batches_from(host_number, 1).size() == 1);
  CHECK(cluster.host.events() == lines{"joined worker"});
  CHECK(worker->events().empty());
  workers.open();
}

TEST_CASE("a host that stops does not wait for ever for a node that takes nothing") {
  gate entrance;
  test_cluster cluster;
  const auto stuck = cluster.add("stuck");
  stuck->hold_batches_at(entrance);
  cluster.host->send(stuck->number(), {1}, lane::urgent);
  cluster.host->stop();
  cluster.host.destroy_mesh();
  CHECK(times_logged("before every node has confirmed") == 1);
  entrance.open();
}

} // namespace apiary::cluster::test
