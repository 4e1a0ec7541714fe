#pragma once

#include "world/base/grid.hpp"

#include <bitset>
#include <cstddef>
#include <iterator>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>

namespace apiary::gen {

/// Keeps the values that were last asked for, up to a sum of their `bytes_used`. Any thread may use
/// it. One that asks for what another is making waits for that. A value serves the 3x3 columns
/// around it, and goes as soon as they are all finished.
template <class Value>
class column_cache {
public:
  explicit column_cache(std::size_t budget) : budget_{budget} {}

  std::shared_ptr<const Value> get(column_pos pos, auto&& make) {
    const auto found = touch(pos);
    std::call_once(found->is_made, [&] {
      found->value.emplace(make());
      account_for(*found);
    });
    return {found, &*found->value};
  }

  /// If so, it counts as asked for.
  bool retain(column_pos pos) {
    const std::scoped_lock lock{mutex_};
    return bring_forward(pos);
  }

  void note_finished(column_pos centre) {
    slot_list evicted;
    const std::scoped_lock lock{mutex_};
    std::size_t side = 0;
    area<column_pos>::around(centre, 1).for_each([&](column_pos pos) {
      const auto found = index_.find(pos);
      if (found != index_.end() && (*found->second)->served.set(side).all())
        evict(found->second, evicted);
      ++side;
    });
  }

  void clear() {
    slot_list evicted;
    const std::scoped_lock lock{mutex_};
    while (!recent_.empty())
      evict(recent_.begin(), evicted);
  }

private:
  struct slot {
    column_pos pos;
    std::once_flag is_made;
    std::optional<Value> value;
    /// These three are under the mutex.
    std::size_t bytes = 0;
    bool is_evicted = false;
    std::bitset<9> served;
  };
  using slot_list = std::list<std::shared_ptr<slot>>;

  bool bring_forward(column_pos pos) {
    const auto found = index_.find(pos);
    if (found != index_.end())
      recent_.splice(recent_.begin(), recent_, found->second);
    return found != index_.end();
  }

  std::shared_ptr<slot> touch(column_pos pos) {
    const std::scoped_lock lock{mutex_};
    if (!bring_forward(pos)) {
      recent_.push_front(std::make_shared<slot>());
      recent_.front()->pos = pos;
      index_[pos] = recent_.begin();
    }
    return recent_.front();
  }

  void account_for(slot& made) {
    slot_list evicted;
    const std::scoped_lock lock{mutex_};
    made.bytes = made.is_evicted ? 0 : made.value->bytes_used();
    for (used_ += made.bytes; used_ > budget_;)
      evict(std::prev(recent_.end()), evicted);
  }

  /// So that the caller can free it after releasing the lock.
  void evict(typename slot_list::iterator which, slot_list& evicted) {
    auto& going = **which;
    going.is_evicted = true;
    used_ -= going.bytes;
    index_.erase(going.pos);
    evicted.splice(evicted.end(), recent_, which);
  }

  std::mutex mutex_;
  std::size_t budget_;
  std::size_t used_ = 0;
  /// The latest first.
  slot_list recent_;
  std::map<column_pos, typename slot_list::iterator> index_;
};

} // namespace apiary::gen
