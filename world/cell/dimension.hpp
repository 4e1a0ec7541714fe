#pragma once

#include "world/base/task.hpp"
#include "world/block/shard_plan.hpp"
#include "world/cell/land_agent.hpp"
#include "world/cell/land_registry.hpp"
#include "world/cell/participant.hpp"
#include "world/cell/rule_book.hpp"

namespace apiary {

/// Leads the cells of one dimension through each frame, in rounds. In a round it sends a barrier to
/// each cell that has something to do, and waits for their reports.
///
/// It answers one request at a time: `open_frame` if something arrives, any number of `borrow`s,
/// then `close_frame`, and between frames `take_stock`. A `borrow` founds it, and another dissolves
/// it. Beside all that, it has new land made, and tells the clock what is ready.
class dimension final : public participant {
public:
  dimension(address self, const rule_book& book, worker_pool& pool)
      : participant{self}, book_{book}, pool_{pool} {}

  void receive(message mail) override;

private:
  using cell_filter = std::function<bool(const cell_record&)>;

  task open(open_frame request);
  task lend(borrow request);
  task close(close_frame request);
  task dissolve();

  task found(const borrow& request);
  void update_states(std::span<const global_ptr> states);
  workspace new_workspace() const;
  void take_over(requests& out);

  // Players and travellers, in dimension_doors.cpp.
  task admit(const input& join, std::vector<packed_row>& returning, std::vector<arrival>& players);
  task receive_travellers(const std::vector<traveller>& travellers, std::vector<arrival>& players);
  void move_players(std::span<const player_move> moves);

  // All that involves the store, in dimension_store.cpp.
  task commit(const workspace& world);
  task commit(parcel changes);
  task load(recall request, std::vector<packed_row>& strays);
  task load_everything();
  task give_stock(take_stock request);
  /// Once the cells have reported their digests.
  dimension_record take_record();
  static digest state_digest(dimension_record record);

  // Land that is made beside the tick, in dimension_land.cpp.
  void order_land();
  void receive_land(land_made delivery);
  /// Takes the landings out of the inputs.
  task land(std::vector<input>& inputs);

  // The block phase, in dimension_blocks.cpp.
  task run_blocks(bool advances);
  task run_shards(shard_plan& plan, std::vector<shard>& shards, bool advances);
  task lend_to(std::vector<shard>& shards, const std::vector<cell_pos>& hosts);
  cell_pos host_of(const shard& work) const;
  void pass_on(std::vector<spoken_line>& lines);

  task fetch(const selection& wanted, parcel& lent);
  task send_errands(shared_bytes errands);
  task take_snapshot();
  task move_cells(const std::vector<cell_move>& moves);
  std::vector<cell_move> moves_for_balance();

  task run_round(step action, cell_filter wanted);
  void absorb(step action, cell_pos from, report& answer);

  moment now() const { return {tick_, book_.options.seed}; }
  census count() const;

  const rule_book& book_;
  worker_pool& pool_;
  globals shared_;
  /// These four come with the founding.
  rules_ptr laws_;
  std::optional<cell_directory> cells_;
  std::optional<land_registry> land_;
  std::optional<land_agent> agent_;
  game_tick tick_ = 0;
  /// Counts what `Startup` and arrivals have spawned, and the actions of frames that did not
  /// advance. UUIDs derive from the count.
  std::uint32_t spawned_ = 0;

  /// Since the last snapshot, a player has arrived, or commands have made an entity or edited a
  /// column. Clients must hear of those before the tick's events concern them. All else waits for
  /// the frame's end.
  bool has_urgent_news_ = false;
  game_tick costs_measured_at_ = 0;
  bool rebalancing_ = false;

  reach_hints hints_;
  /// What `census` says of shards, and the tick of its latest figures.
  census block_counts_;
  game_tick counted_at_ = 0;
  /// When each kind of warning was last passed on.
  std::map<std::string, game_tick> warned_at_;

  stamp when_;
  task request_;
  rendezvous all_reported_;
  std::size_t reports_awaited_ = 0;
  std::map<cell_pos, report> reports_;
  rendezvous store_answered_;
  recalled recalled_;

  // Gathered from the reports, until the frame has a use for them.
  parcel returned_;
  std::vector<spoken_line> lines_;
  std::vector<block_work> work_;
  std::vector<traveller> travellers_;
  std::vector<packed_row> departed_;
  std::vector<residents> stocked_;
  std::vector<petition> petitions_;
  std::vector<address> mailed_connections_;
  digest cell_digests_ = 0;
  std::vector<random_pick> picks_;
  absl::flat_hash_map<uuid, column_pos> proposers_;
  std::map<cell_pos, std::vector<shard_outcome>> outcomes_;
};

} // namespace apiary
