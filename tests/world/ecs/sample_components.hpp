#pragma once

#include "world/ecs/schedule.hpp"

#include <doctest/doctest.h>

#include <string>

namespace apiary::ecs {

struct nectar {
  static constexpr std::string_view name = "test:nectar";
  int amount = 0;
};

struct wax {
  static constexpr std::string_view name = "test:wax";
  int amount = 0;
};

struct label {
  static constexpr std::string_view name = "test:label";
  static constexpr bool hashed = false;
  std::string text;
};

/// A resource.
struct harvest {
  static constexpr std::string_view name = "test:harvest";
  int total = 0;
};

inline uuid bee(int number) {
  return {0, static_cast<std::uint64_t>(number)};
}

/// Bees numbered from 0, each with its number as its nectar.
inline store hive_of(int bees) {
  store hive;
  for (int number = 0; number < bees; ++number)
    hive.spawn(bee(number), bundle::of(nectar{number}));
  return hive;
}

inline entity handle_of(const store& hive, int number) {
  return hive.find(bee(number)).value();
}

inline row_ref row_of(const store& hive, int number) {
  return hive.row(handle_of(hive, number));
}

inline void build_and_run(schedule& systems, store& hive, worker_pool& pool = inline_pool(),
                          std::size_t parallel_threshold = default_parallel_threshold) {
  REQUIRE(systems.build());
  systems.run(hive, pool, parallel_threshold);
}

} // namespace apiary::ecs
