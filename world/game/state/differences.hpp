#pragma once

// For owners, which tell clients only what has changed.

#include "protocol/packet_batch.hpp"
#include "world/owner/owner_definition.hpp"

#include <map>

namespace apiary::game {

/// What a client knows: `before`, or if that is null, a state that holds nothing.
template <class T>
const T& known_or_empty(const T* before) {
  static const T empty{};
  return before != nullptr ? *before : empty;
}

/// Calls `visit(key, was, is)` for each key of either map, with null for the side that lacks it.
template <class Key, class Value, class Visit>
void for_each_pair(const std::map<Key, Value>& before, const std::map<Key, Value>& now,
                   Visit visit) {
  auto was = before.begin();
  auto is = now.begin();
  while (was != before.end() || is != now.end()) {
    const bool had = is == now.end() || (was != before.end() && was->first <= is->first);
    const bool has = was == before.end() || (is != now.end() && is->first <= was->first);
    visit(had ? was->first : is->first, had ? &was->second : nullptr, has ? &is->second : nullptr);
    std::advance(was, had ? 1 : 0);
    std::advance(is, has ? 1 : 0);
  }
}

/// Compares what would be sent, so that a change which clients cannot see does not count.
template <class Packet>
bool differ_on_wire(const Packet& was, const Packet& is) {
  return protocol::batch_of(was) != protocol::batch_of(is);
}

} // namespace apiary::game
