#include "world/data/pack_resources.hpp"

namespace apiary {
namespace {

/// A client disconnects when it is sent a name with any other character.
bool is_valid_in_name(std::string_view text) {
  return text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-./")
         == std::string_view::npos;
}

} // namespace

result<std::vector<pack_resource>> list_resources(const pack_source& pack,
                                                  const resource_kind& kind) {
  const auto namespaces = pack.namespaces();
  if (!namespaces)
    return tl::unexpected{namespaces.error()};
  std::vector<pack_resource> resources;
  for (const auto& space : *namespaces) {
    const auto folder = fmt::format("data/{}/{}/", space, kind.folder);
    const auto paths = pack.list(folder);
    if (!paths)
      return tl::unexpected{paths.error()};
    for (const auto& path : *paths) {
      if (!path.ends_with(kind.extension))
        continue;
      if (!is_valid_in_name(path))
        return fail("{}: a {}'s path may hold only a-z, 0-9 and _-./", pack.locate(path),
                    kind.noun);
      const auto name =
          path.substr(folder.size(), path.size() - folder.size() - kind.extension.size());
      resources.push_back({fmt::format("{}:{}", space, name), path});
    }
  }
  return resources;
}

} // namespace apiary
