#include "tests/actors/cluster/test_cluster.hpp"

#include "actors/cluster/keys.hpp"
#include "protocol/assert.hpp"

#include <caf/actor_system.hpp>
#include <caf/actor_system_config.hpp>
#include <caf/event_based_actor.hpp>
#include <doctest/doctest.h>
#include <spawn.h>
#include <spdlog/sinks/ringbuffer_sink.h>
#include <spdlog/spdlog.h>
#include <sys/wait.h>

#include <csignal>

namespace apiary::cluster::test {

namespace {

using namespace std::chrono_literals;
using clock = std::chrono::steady_clock;

constexpr int scheduler_workers = 2;

std::shared_ptr<spdlog::sinks::ringbuffer_sink_mt> log_sink;

class loiterer final : public caf::event_based_actor {
public:
  loiterer(caf::actor_config& config, gate* entrance)
      : event_based_actor{config}, entrance_{entrance} {}

  caf::behavior make_behavior() override {
    entrance_->pass();
    return {};
  }

private:
  gate* entrance_;
};

} // namespace

bool eventually(const std::function<bool()>& holds) {
  for (const auto deadline = clock::now() + 1min; clock::now() < deadline;) {
    if (holds())
      return true;
    std::this_thread::sleep_for(2ms);
  }
  return false;
}

bytes pattern(std::size_t size, std::uint32_t seed) {
  bytes data(size);
  for (auto& byte : data)
    byte = (seed = seed * 1'664'525 + 1'013'904'223) >> 24;
  return data;
}

temporary_folder::temporary_folder() {
  auto name = (std::filesystem::temp_directory_path() / "apiary-cluster-XXXXXX").string();
  ensure(::mkdtemp(name.data()), "a temporary folder can be made");
  path_ = name;
}

temporary_folder::~temporary_folder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

key_folder::key_folder() {
  REQUIRE(generate_keys(path()));
}

std::size_t times_logged(std::string_view text) {
  return std::ranges::count_if(log_sink->last_formatted(), [&](const std::string& line) {
    return line.find(text) != std::string::npos;
  });
}

void gate::pass() {
  ++arrivals_;
  const auto is_open = [&] { return open_.load(); };
  if (!eventually(is_open))
    eventually(is_open);
}

// -- test_node ------------------------------------------------------------------------------------

struct test_node::runtime {
  static caf::actor_system_config& prepared(caf::actor_system_config& config) {
    config.set("scheduler.policy", caf::atom("sharing"));
    config.set("scheduler.max-threads", scheduler_workers);
    configure(config);
    return config;
  }

  caf::actor_system_config config;
  caf::actor_system system{prepared(config)};
};

test_node::test_node() : runtime_{std::make_unique<runtime>()} {}

test_node::~test_node() = default;

result<> test_node::host(host_options options) {
  return mesh::host(runtime_->system, std::move(options), recording_events()).map([&](auto made) {
    mesh_ = std::move(made);
  });
}

result<> test_node::join(const join_options& options) {
  return mesh::join(runtime_->system, options).map([&](auto made) { mesh_ = std::move(made); });
}

void test_node::occupy_workers(gate& entrance) {
  const auto expected = entrance.arrivals() + scheduler_workers;
  for (int count = 0; count < scheduler_workers; ++count)
    runtime_->system.spawn<loiterer>(&entrance);
  REQUIRE(eventually([&] { return entrance.arrivals() == expected; }));
}

mesh_events test_node::recording_events() {
  return {
      .on_batch =
          [this](node_number from, byte_view batch) {
            ensure(reinterpret_cast<std::uintptr_t>(batch.data()) % 16 == 0, "a batch is aligned");
            if (auto* entrance = batch_gate_.load())
              entrance->pass();
            const std::scoped_lock lock{mutex_};
            batches_[from].emplace_back(batch.begin(), batch.end());
          },
      .on_node_joined = [this](const node_info& node) { record("joined " + node.name); },
      .on_node_left = [this](const node_info& node) { record("left " + node.name); },
      .on_node_lost =
          [this](const node_info& node, const std::string& reason) {
            const std::scoped_lock lock{mutex_};
            last_loss_ = reason;
            events_.push_back("lost " + node.name);
          },
      .on_shutdown =
          [this](const std::string& reason, bool failed) {
            record((failed ? "failure: " : "shutdown: ") + reason);
          },
      .on_drained = [this] { record("drained"); },
  };
}

void test_node::record(std::string event) {
  const std::scoped_lock lock{mutex_};
  events_.push_back(std::move(event));
}

lines test_node::events() const {
  const std::scoped_lock lock{mutex_};
  return events_;
}

bool test_node::hears(const std::string& event) const {
  return eventually([&] { return std::ranges::count(events(), event) > 0; });
}

std::string test_node::last_loss() const {
  const std::scoped_lock lock{mutex_};
  return last_loss_;
}

std::vector<bytes> test_node::batches_from(node_number sender, std::size_t count) const {
  std::vector<bytes> found;
  eventually([&] {
    const std::scoped_lock lock{mutex_};
    if (batches_.contains(sender) && batches_.at(sender).size() >= count)
      found = batches_.at(sender);
    return found.size() >= count;
  });
  return found;
}

// -- test_cluster ---------------------------------------------------------------------------------

identity test_identity() {
  return {"build-1", {"economy", "minigames"}};
}

test_cluster::test_cluster(const std::function<void(host_options&)>& adjust) {
  log_sink = std::make_shared<spdlog::sinks::ringbuffer_sink_mt>(1000);
  spdlog::set_default_logger(std::make_shared<spdlog::logger>("test", log_sink));
  host_options options{.listen = "127.0.0.1:0", .keys = keys.path(), .identity = test_identity()};
  if (adjust)
    adjust(options);
  REQUIRE(host.host(std::move(options)));
}

std::string test_cluster::address() {
  return fmt::format("127.0.0.1:{}", host->port());
}

join_options test_cluster::options(std::string name) {
  return {.host = address(),
          .keys = keys.path(),
          .name = std::move(name),
          .identity = test_identity(),
          .cancelled = [deadline = clock::now() + 1min] { return clock::now() > deadline; }};
}

std::unique_ptr<test_node> test_cluster::add(const std::string& name) {
  auto added = std::make_unique<test_node>();
  const auto joined = added->join(options(name));
  REQUIRE_MESSAGE(joined, joined.error().message);
  added->start();
  REQUIRE(host.hears("joined " + name));
  return added;
}

// -- worker_process -------------------------------------------------------------------------------

// A fork would inherit locks that other threads hold, so this program is started afresh.
worker_process::worker_process(test_cluster& cluster, const std::string& name) {
  lines arguments{"cluster_test", "--no-skip", "--quiet", "--test-case=serve as a worker_process"};
  lines environment{"WORKER_HOST=" + cluster.address(), "WORKER_NAME=" + name,
                    "WORKER_KEYS=" + cluster.keys.path().string()};
  const auto pointers = [](lines& strings) {
    std::vector<char*> list(strings.size() + 1);
    std::ranges::transform(strings, list.begin(), [](std::string& text) { return text.data(); });
    return list;
  };
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
  const int failure = posix_spawn(&id_, "/proc/self/exe", &actions, nullptr,
                                  pointers(arguments).data(), pointers(environment).data());
  posix_spawn_file_actions_destroy(&actions);
  REQUIRE(failure == 0);
  CHECK(cluster.host.hears("joined " + name));
}

worker_process::~worker_process() {
  signal(SIGKILL);
  ::waitpid(id_, nullptr, 0);
}

void worker_process::signal(int number) const {
  ::kill(id_, number);
}

TEST_CASE("serve as a worker_process" * doctest::skip()) {
  if (!std::getenv("WORKER_HOST"))
    return;
  test_node worker;
  const auto deadline = clock::now() + 1min;
  REQUIRE(worker.join({.host = std::getenv("WORKER_HOST"),
                       .keys = std::getenv("WORKER_KEYS"),
                       .name = std::getenv("WORKER_NAME"),
                       .identity = test_identity(),
                       .cancelled = [&] { return clock::now() > deadline; }}));
  worker.start();
  CHECK(worker.hears("lost host"));
}

} // namespace apiary::cluster::test
