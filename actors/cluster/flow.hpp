#pragma once

#include "actors/cluster/piece.hpp"

#include <deque>
#include <optional>

namespace apiary::cluster {

/// Flow control towards one peer: cuts batches into pieces, lets them go as credit allows, and puts
/// the peer's pieces together again.
class flow {
public:
  /// Queues a batch or a farewell.
  void push(piece_kind kind, shared_bytes batch);

  /// The next piece that may be sent now.
  std::optional<piece> pop();

  /// Takes a piece from the peer, and returns the batch or farewell that it completes.
  std::optional<slice> receive(piece arrived);

  /// The bytes that were pushed and are not acknowledged yet.
  std::uint64_t backlog() const;

private:
  std::optional<piece> next_piece();

  struct queued {
    piece_kind kind;
    slice rest;
  };

  static piece cut(std::deque<queued>& queue, std::size_t most);

  std::deque<queued> urgent_;
  std::deque<queued> bulk_;
  std::uint64_t pushed_ = 0;
  progress sent_;
  progress acknowledged_;

  progress received_;
  /// What the peer has been told of `received_`.
  progress reported_;
  bytes partial_urgent_;
  bytes partial_bulk_;
};

} // namespace apiary::cluster
