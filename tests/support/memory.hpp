#pragma once

#include "actors/simulation/simulated_cluster.hpp"

#include <malloc.h>
#include <sqlite3.h>

#include <vector>

namespace apiary::test {

/// glibc keeps seven freed blocks of each small size for the thread, and counts them as in use.
/// How many it has varies by some 15 KB from run to run, unless it has all that it can take.
inline void fill_thread_cache() {
  constexpr std::size_t largest = 1032;
  constexpr std::size_t plenty = 32;
  std::vector<std::vector<char>> blocks;
  blocks.reserve(largest / 16 * plenty);
  for (std::size_t size = 24; size <= largest; size += 16)
    blocks.insert(blocks.end(), plenty, std::vector<char>(size));
}

/// The heap in use after a save, without the simulated disk and SQLite's caches of fixed size.
inline std::int64_t memory_after_save(simulation::simulated_cluster& cluster) {
  cluster.run("save-all flush");
  cluster.run_frames();
  cluster.take_trace();
  fill_thread_cache();
  const auto heap = mallinfo2();
  return static_cast<std::int64_t>(heap.uordblks + heap.hblkhd - cluster.disk()->footprint())
         - sqlite3_memory_used();
}

} // namespace apiary::test
