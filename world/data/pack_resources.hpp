#pragma once

#include "protocol/result.hpp"
#include "world/data/pack_source.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace apiary {

/// Where packs keep one kind of file: `data/NAMESPACE/folder/NAME.extension`.
struct resource_kind {
  /// What errors call it.
  std::string_view noun;
  std::string folder;
  /// With its dot.
  std::string_view extension;
};

struct pack_resource {
  /// "NAMESPACE:NAME".
  std::string id;
  std::string path;
};

/// The files of that kind in all namespaces. Fails on a path that makes no valid id.
result<std::vector<pack_resource>> list_resources(const pack_source& pack,
                                                  const resource_kind& kind);

} // namespace apiary
