#pragma once

#include "world/cell/participant.hpp"
#include "world/cell/rule_book.hpp"
#include "world/cell/territory.hpp"

#include <map>
#include <set>

namespace apiary {

/// Tells clients what a cell's tiles look like. The cell itself knows no packets.
class publisher {
public:
  virtual ~publisher() = default;
  virtual void watch(const viewer& change, territory& land) = 0;
  /// The letters for connections, about all that has changed since the last call.
  virtual std::map<address, view> publish(territory& land, bool frame_ends) = 0;
};

/// A square of the world, which takes one step for each barrier from its dimension.
///
/// Letters from neighbours may overtake a barrier or trail it. So they wait in an inbox, and the
/// barrier says how many from earlier rounds to expect; only when all are in does the step begin.
class cell final : public participant {
public:
  cell(address self, const rule_book& book, worker_pool& pool, std::unique_ptr<publisher> views);

  void receive(message mail) override;

private:
  void take_step(barrier& order);
  void open_letters();
  void run_step(barrier& order);

  void apply_inputs(const std::vector<input>& inputs);
  void tick();
  void mail_effects(std::vector<effect>& sent);
  void apply_effects();
  void locate_proposers();
  void hand_over_strays(bool tick_ends);
  void publish();
  bool may_publish_at_once() const;
  void take_snapshot(const barrier& order);
  void mail_halos();

  /// Lets the observers of an entity hear an event.
  void deliver(ecs::entity target, std::uint32_t rank,
               const std::function<void(const subject&)>& trigger);
  void pass_on(requests& out);
  void run(const ecs::schedule& systems);
  void post(address to, payload letter);
  worker_pool& pool_for(std::size_t entities) const;

  const rule_book& book_;
  worker_pool& pool_;
  /// These two come with the first barrier.
  rules_ptr laws_;
  std::optional<territory> land_;
  globals shared_;
  std::unique_ptr<publisher> views_;
  std::map<address, viewer> deferred_viewers_;

  std::map<cell_pos, address> neighbours_;
  std::set<cell_pos> owed_whole_halo_;
  /// A neighbour's mob has moved, so the next tick must look whether it touches a sleeper.
  bool movers_in_halo_ = false;
  /// Of this tick, until they have been reported.
  std::vector<uuid> proposers_;

  std::optional<message> waiting_barrier_;
  std::vector<message> inbox_;

  // Of the current step.
  stamp when_;
  std::vector<effect> effects_;
  report report_;
};

} // namespace apiary
