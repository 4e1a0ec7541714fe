#pragma once

#include "tests/support/simulation.hpp"

#include <string>
#include <string_view>

namespace apiary::test {

inline void expect(simulated_cluster& cluster, const std::string& line, std::string_view answer) {
  const auto output = cluster.run(line);
  INFO(line, " said: ", output);
  CHECK(says(output, answer));
}

/// The game must be frozen.
inline void expect_refusal(simulated_cluster& cluster, const std::string& line,
                           std::string_view answer) {
  const auto before = cluster.inspect("").hash;
  expect(cluster, line, answer);
  INFO(line);
  CHECK(cluster.inspect("").hash == before);
}

} // namespace apiary::test
