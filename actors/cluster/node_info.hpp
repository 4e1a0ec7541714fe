#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace apiary::cluster {

/// Given out by the host, and never twice.
using node_number = std::uint16_t;

inline constexpr node_number host_number = 0;

enum class node_kind : std::uint8_t { host, worker, gateway };

struct node_info {
  node_number number = host_number;
  std::string name;
  node_kind kind = node_kind::host;

  bool operator==(const node_info&) const = default;
};

/// What must be equal on all nodes for them to compute one world.
struct identity {
  std::string build;
  /// In the order of loading, which counts.
  std::vector<std::string> plugins;
};

} // namespace apiary::cluster
