#include "actors/simulation/simulated_cluster.hpp"

#include "actors/plugin/troupe.hpp"

#include <apiary/actor.hpp>

#include <stdexcept>

namespace apiary::simulation {
namespace {

constexpr std::uint64_t simulated_run_id = 1;

template <class T>
T or_throw(result<T> outcome) {
  if (!outcome)
    throw std::runtime_error{"The world does not open: " + outcome.error().message};
  return std::move(*outcome);
}

world_options with_seed(world_options options, std::optional<std::int64_t> seed) {
  options.seed = seed.value_or(options.seed);
  return options;
}

const game_data& built_in_data() {
  static const auto loaded = *game_data::load(std::nullopt);
  return loaded;
}

} // namespace

class simulated_cluster::node final : public transport {
public:
  node(simulated_cluster& cluster, node_number number, std::string folder = ".")
      : name{number == 0 ? "host" : fmt::format("node-{}", number)},
        office{number, cluster.book_, cluster.runtime_, cluster.recorder_},
        troupe{office,
               {.node = name,
                .folder = std::move(folder),
                .log = std::bind_front(&simulated_cluster::on_report, &cluster),
                .now = std::bind_front(&frame_timers::now, &cluster.timers_),
                .call_at = std::bind_front(&frame_timers::call_at, &cluster.timers_)}},
        cluster_{cluster} {
    office.connect(*this, simulated_run_id);
  }

  void send(node_number to, bytes batch, bool bulk) override {
    auto& traffic = cluster_.traffic_[{office.node(), to}];
    ++traffic.batches;
    traffic.bytes += batch.size();
    cluster_.runtime_.send(hash_of(office.node(), to, bulk),
                           [&receiver = cluster_.office_of(to), batch = std::move(batch)] {
                             ensure(receiver.receive_batch(batch).has_value(), "a batch is broken");
                           });
  }

  bool congested() const override { return is_congested; }

  std::vector<plugin_mail> add_own_actors() {
    return troupe.add(plugins::actors_for_node(cluster_.game_.actors, name));
  }

  const std::string name;
  post_office office;
  plugins::troupe troupe;
  bool is_congested = false;

private:
  simulated_cluster& cluster_;
};

simulated_cluster::simulated_cluster(const game_definition& game, const cluster_setup& setup)
    : disk_{setup.disk ? setup.disk : std::make_shared<memory_disk>()}, saved_{open_world(setup)},
      game_{game},
      book_{with_seed(setup.world, saved_.seed()),
            prepared_data(setup.data != nullptr ? *setup.data : built_in_data()), game.plugins},
      functions_{setup.functions}, runtime_{setup.seed, *setup.jobs, setup.watches_mail} {
  add_inspection(game_.commands, inspections_);
  if (setup.watches_mail)
    recorder_.start();
  auto& host = nodes_.emplace_back(std::make_unique<node>(*this, 0, setup.folder))->office;
  const command_services services{[this](const std::string& line) { console_ += line + '\n'; },
                                  [this] { return functions_; }};
  add_host_actors(host, game_,
                  or_throw(std::move(saved_).resume(book_, game_.owners, *setup.jobs, setup.build)),
                  {.max_players = setup.world.max_players,
                   .saving = setup.saving,
                   .headless = setup.headless,
                   .first_requests = additions_.inputs},
                  *this, services);
  for (int made = 0; made < setup.workers + setup.gateways; ++made)
    connect_node(made < setup.workers);
  if (!setup.headless)
    start_actors();
  host.post(message{clock_address, clock_address, {}, wake_up{}});
  run_frames();
}

simulated_cluster::~simulated_cluster() {
  for (const auto& one : nodes_)
    one->office.close();
}

void simulated_cluster::submit(std::string line) {
  feed(clock_address, input{.kind = input_kind::console, .words = std::move(line)});
}

const sight& simulated_cluster::join(const std::string& player, node_number at) {
  auto& office = office_of(at);
  const address actor{role::connection, at, ++connections_made_};
  const auto client = std::make_shared<simulated_client>([&office, actor](bytes packet) {
    office.post(message{outside_address(actor.node),
                        actor,
                        {},
                        input{.kind = input_kind::packet, .packet = std::move(packet)}});
  });
  players_[player] = {actor, client};
  office.add(std::make_unique<connection>(actor, book_.options, client,
                                          protocol::client_information{.view_distance = 32}));
  feed(actor, input{.kind = input_kind::join, .player = offline_uuid(player), .words = player});
  return client->seen();
}

void simulated_cluster::send(const std::string& player, bytes packet, std::uint16_t dug_for) {
  feed(players_.at(player).connection,
       input{.kind = input_kind::packet, .packet = std::move(packet), .dug_for = dug_for});
}

void simulated_cluster::leave(const std::string& player) {
  feed(players_.at(player).connection, input{.kind = input_kind::leave});
}

void simulated_cluster::add_actor(std::shared_ptr<const api::actor_plugin> added) {
  auto& troupe = nodes_.front()->troupe;
  troupe.tell_switchboard(troupe.add({std::move(added)}));
  settle();
}

node_number simulated_cluster::add_node(bool runs_cells) {
  auto& added = connect_node(runs_cells);
  added.troupe.tell_switchboard(added.add_own_actors());
  return added.office.node();
}

simulated_cluster::node& simulated_cluster::connect_node(bool runs_cells) {
  const auto number = static_cast<node_number>(nodes_.size());
  auto& added = *nodes_.emplace_back(std::make_unique<node>(*this, number));
  feed(clock_address, node_change{node_event::joined, {number, added.name, runs_cells}});
  return added;
}

// All at once, so that none misses what another sends it, whichever node is faster.
void simulated_cluster::start_actors() {
  auto here = plugins::actors_for_host(game_.actors, nodes_.size() > 1);
  // There is no other process in which they could be tested.
  std::ranges::copy(plugins::actors_for_node(game_.actors, api::own_process),
                    std::back_inserter(here));
  std::ranges::copy(additions_.actors, std::back_inserter(here));
  auto& troupe = nodes_.front()->troupe;
  auto enlistments = troupe.add(here);
  for (const auto& other : std::span{nodes_}.subspan(1))
    std::ranges::move(other->add_own_actors(), std::back_inserter(enlistments));
  if (enlistments.empty())
    return;
  troupe.tell_switchboard(std::move(enlistments));
  settle();
}

void simulated_cluster::kill_node(node_number node) {
  office_of(node).close();
  nodes_.front()->troupe.report_gone(node);
  feed(clock_address, node_change{node_event::gone, {node}, "killed"});
}

void simulated_cluster::set_congested(node_number node, bool congested) {
  nodes_.at(node)->is_congested = congested;
  office_of(node).resume();
}

void simulated_cluster::run_frames(int count) {
  for (; count > 0 && !ending_; --count)
    ensure(try_frame(), "a frame waits for a message that nobody sends");
}

bool simulated_cluster::try_frame() {
  if (runtime_.frame_is_due())
    release_frame();
  while (!runtime_.frame_is_due() && !ending_)
    if (!runtime_.step())
      return false;
  // The actors get the last events, as they do before a real server ends.
  if (ending_ && !(game_.actors.empty() && additions_.actors.empty()))
    settle();
  return true;
}

void simulated_cluster::start_frame(int messages) {
  release_frame();
  for (; messages > 0 && !runtime_.frame_is_due(); --messages)
    runtime_.step();
}

void simulated_cluster::finish_frame() {
  while (!runtime_.frame_is_due() && !ending_)
    ensure(runtime_.step(), "a frame waits for a message that nobody sends");
}

void simulated_cluster::settle() {
  while (runtime_.step()) {
  }
}

std::string simulated_cluster::run(std::string line) {
  console_.clear();
  submit(std::move(line));
  run_frames();
  return console_;
}

inspection simulated_cluster::inspect(std::string_view what) {
  const auto complaint = run(what.empty() ? "inspect" : fmt::format("inspect {}", what));
  if (inspections_.empty())
    broken_invariant("an inspection fails: " + complaint);
  return std::move(std::exchange(inspections_, {}).back());
}

message_trace simulated_cluster::take_trace() {
  settle();
  message_trace trace{recorder_.stop()};
  recorder_.start();
  return trace;
}

std::map<std::pair<node_number, node_number>, link_traffic> simulated_cluster::take_traffic() {
  return std::exchange(traffic_, {});
}

saved_world simulated_cluster::open_world(const cluster_setup& setup) {
  // Each reading differs, as stamps need.
  const auto wall_clock = [this] { return std::chrono::milliseconds{disk_->changes()}; };
  return or_throw(saved_world::open({.files = disk_.get(),
                                     .world = "world",
                                     .log = std::bind_front(&simulated_cluster::on_report, this),
                                     .wall_clock = wall_clock,
                                     .recordings = "recordings",
                                     .overworld_source = setup.overworld_source}));
}

game_data simulated_cluster::prepared_data(const game_data& data) {
  if (!game_.prepare_host)
    return data;
  std::vector<registry_tags> tags{data.tags().begin(), data.tags().end()};
  additions_ = game_.prepare_host(tags);
  return game_data::from_tags(std::move(tags), data.worldgen(), data.play());
}

void simulated_cluster::release_frame() {
  timers_.pass_frame([this] { settle(); });
  runtime_.release_frame();
}

post_office& simulated_cluster::office_of(node_number number) {
  return nodes_.at(number)->office;
}

void simulated_cluster::feed(address to, payload content) {
  const auto heard = runtime_.inputs_heard();
  office_of(to.node).post(message{outside_address(to.node), to, {}, std::move(content)});
  while (runtime_.inputs_heard() == heard)
    ensure(runtime_.step(), "an input does not reach the clock");
}

void simulated_cluster::on_stopped(std::optional<std::string> failure) {
  ending_ = std::move(failure).value_or("stopped");
}

void simulated_cluster::on_report(severity /*how*/, const std::string& line) {
  log_ += line + '\n';
}

void simulated_cluster::on_drained(const node_state& drained, bool /*leaves*/) {
  console_ += fmt::format("Node {} has no cells left\n", drained.name);
}

void simulated_cluster::on_node_removed(const node_state& removed, const std::string& reason) {
  console_ += fmt::format("Node {} left ({})\n", removed.name, reason);
}

} // namespace apiary::simulation
