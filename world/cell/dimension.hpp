#pragma once

#include "world/base/task.hpp"
#include "world/cell/land_registry.hpp"
#include "world/cell/participant.hpp"

namespace apiary {

/// Leads the cells of one dimension through each frame, in rounds. In a round it sends a barrier to
/// each cell that has something to do, and waits for their reports.
///
/// It answers one request at a time: `open_frame`, any number of `borrow`s, then `close_frame`.
class dimension final : public participant {
public:
  explicit dimension(const rules& laws);

  void receive(message mail) override;

private:
  using cell_filter = std::function<bool(const cell_record&)>;

  task open(open_frame request);
  task lend(borrow request);
  task close(close_frame request);

  void start_up();
  joined_player admit(const input& join);
  void commit(const workspace& world);

  task run_blocks();
  task fetch(const selection& wanted, parcel& lent);
  task take_snapshot();
  task move_cells(const std::vector<cell_move>& moves);
  std::vector<cell_move> moves_for_balance();

  task run_round(step action, cell_filter wanted);
  void absorb(step action, cell_pos from, report& answer);

  moment now() const { return {tick_, laws_.options.seed}; }
  census count() const;

  const rules& laws_;
  cell_directory cells_;
  land_registry land_{laws_, cells_};
  bool started_ = false;
  game_tick tick_ = 0;
  /// How many entities `Startup` and block work have spawned. Their UUIDs derive from the count.
  std::uint32_t spawned_ = 0;

  game_tick costs_measured_at_ = 0;
  bool rebalancing_ = false;

  stamp when_;
  task request_;
  rendezvous all_reported_;
  std::size_t reports_awaited_ = 0;
  std::map<cell_pos, report> reports_;

  // Gathered from the reports, until the frame has a use for them.
  parcel returned_;
  std::vector<spoken_line> lines_;
  std::vector<block_work> work_;
  std::vector<address> mailed_connections_;
  digest cell_digests_ = 0;
  std::uint64_t shards_ = 0;
};

} // namespace apiary
