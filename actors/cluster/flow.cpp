#include "actors/cluster/flow.hpp"

#include "actors/cluster/limits.hpp"

#include <algorithm>

namespace apiary::cluster {

namespace {

// Otherwise the sender could wait for credit that the receiver sees no need to give.
static_assert(limits::owed_bulk_bytes <= limits::bulk_window_bytes);
static_assert(limits::owed_bulk_bytes + limits::owed_urgent_bytes < limits::congestion_bytes);

/// Both ends count with this, so their totals agree.
void count(progress& total, const piece& part) {
  if (part.kind == piece_kind::greeting || part.kind == piece_kind::acknowledgement)
    return;
  (part.kind == piece_kind::urgent ? total.urgent : total.bulk) +=
      part.payload.data.size() + (part.remaining == 0 ? limits::batch_overhead_bytes : 0);
}

} // namespace

void flow::push(piece_kind kind, shared_bytes batch) {
  pushed_ += batch->size() + limits::batch_overhead_bytes;
  const byte_view data{*batch};
  (kind == piece_kind::urgent ? urgent_ : bulk_).push_back({kind, {std::move(batch), data}});
}

std::optional<piece> flow::pop() {
  auto next = next_piece();
  if (next) {
    count(sent_, *next);
    next->acknowledged = reported_ = received_;
  }
  return next;
}

std::optional<piece> flow::next_piece() {
  if (!urgent_.empty())
    return cut(urgent_, limits::urgent_piece_bytes);
  if (!bulk_.empty() && sent_.bulk - acknowledged_.bulk < limits::bulk_window_bytes)
    return cut(bulk_, limits::bulk_piece_bytes);
  if (received_.bulk - reported_.bulk >= limits::owed_bulk_bytes
      || received_.urgent - reported_.urgent >= limits::owed_urgent_bytes)
    return piece{.kind = piece_kind::acknowledgement};
  return std::nullopt;
}

piece flow::cut(std::deque<queued>& queue, std::size_t most) {
  auto& [kind, rest] = queue.front();
  const auto part = rest.data.first(std::min(rest.data.size(), most));
  rest.data = rest.data.subspan(part.size());
  piece next{.kind = kind, .remaining = rest.data.size(), .payload = {rest.owner, part}};
  if (rest.data.empty())
    queue.pop_front();
  return next;
}

std::optional<slice> flow::receive(piece arrived) {
  acknowledged_.urgent =
      std::clamp(arrived.acknowledged.urgent, acknowledged_.urgent, sent_.urgent);
  acknowledged_.bulk = std::clamp(arrived.acknowledged.bulk, acknowledged_.bulk, sent_.bulk);
  count(received_, arrived);

  if (arrived.kind == piece_kind::greeting || arrived.kind == piece_kind::acknowledgement)
    return std::nullopt;
  auto& partial = arrived.kind == piece_kind::urgent ? partial_urgent_ : partial_bulk_;
  if (partial.empty() && arrived.remaining == 0)
    return std::move(arrived.payload);

  const auto part = arrived.payload.data;
  if (partial.empty())
    partial.reserve(part.size() + std::min<std::uint64_t>(arrived.remaining, limits::queue_bytes));
  partial.insert(partial.end(), part.begin(), part.end());
  if (arrived.remaining > 0)
    return std::nullopt;
  const auto whole = std::make_shared<const bytes>(std::exchange(partial, {}));
  return slice{whole, *whole};
}

std::uint64_t flow::backlog() const {
  return pushed_ - acknowledged_.urgent - acknowledged_.bulk;
}

} // namespace apiary::cluster
