#pragma once

// Clusters on the loopback interface, whose nodes record what they hear.

#include "actors/cluster/mesh.hpp"

#include <sys/types.h>

#include <atomic>
#include <map>
#include <mutex>

namespace apiary::cluster::test {

using lines = std::vector<std::string>;

/// Polls `holds` for up to a minute.
bool eventually(const std::function<bool()>& holds);

/// Bytes that differ with `seed` and with their position.
bytes pattern(std::size_t size, std::uint32_t seed);

class temporary_folder {
public:
  temporary_folder();
  temporary_folder(const temporary_folder&) = delete;
  ~temporary_folder();

  const std::filesystem::path& path() const { return path_; }

private:
  std::filesystem::path path_;
};

struct key_folder : temporary_folder {
  key_folder();
};

/// How many lines of the log hold `text`. Each `test_cluster` starts a new log.
std::size_t times_logged(std::string_view text);

/// Holds threads back until it is opened, or for two minutes.
class gate {
public:
  void pass();
  void open() { open_ = true; }
  int arrivals() const { return arrivals_; }

private:
  std::atomic<bool> open_ = false;
  std::atomic<int> arrivals_ = 0;
};

/// An actor system with a mesh.
class test_node {
public:
  test_node();
  ~test_node();

  result<> host(host_options options);
  result<> join(const join_options& options);
  void start() { mesh_->start(recording_events()); }
  /// As far as the other nodes can tell, unless it has stopped, the process dies.
  void destroy_mesh() { mesh_.reset(); }

  mesh* operator->() { return mesh_.get(); }
  node_number number() const { return mesh_->self().number; }

  /// Makes `on_batch` wait at `entrance`.
  void hold_batches_at(gate& entrance) { batch_gate_ = &entrance; }
  /// Makes every worker of the scheduler wait at `entrance`.
  void occupy_workers(gate& entrance);

  /// All events but batches, such as "joined worker-1" or "lost host".
  lines events() const;
  bool hears(const std::string& event) const;
  std::string last_loss() const;

  /// Waits until `count` batches have come from that node, and returns all that have.
  std::vector<bytes> batches_from(node_number sender, std::size_t count) const;

private:
  struct runtime;

  mesh_events recording_events();
  void record(std::string event);

  std::unique_ptr<runtime> runtime_;
  mutable std::mutex mutex_;
  lines events_;
  std::string last_loss_;
  std::map<node_number, std::vector<bytes>> batches_;
  std::atomic<gate*> batch_gate_ = nullptr;
  std::unique_ptr<mesh> mesh_;
};

identity test_identity();

struct test_cluster {
  /// `adjust` may change the host's options.
  explicit test_cluster(const std::function<void(host_options&)>& adjust = {});

  std::string address();
  /// Options that would admit a worker. They give up after a minute.
  join_options options(std::string name = {});
  /// Joins and starts a worker, and waits for the host to announce it.
  std::unique_ptr<test_node> add(const std::string& name);

  key_folder keys;
  test_node host;
};

/// A worker in a process of its own, which is killed at the end of the scope.
class worker_process {
public:
  worker_process(test_cluster& cluster, const std::string& name);
  worker_process(const worker_process&) = delete;
  ~worker_process();

  void signal(int number) const;

private:
  pid_t id_ = 0;
};

} // namespace apiary::cluster::test
