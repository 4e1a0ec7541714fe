#include "world/data/tag_definition.hpp"

#include "world/data/names.hpp"
#include "world/data/registries.hpp"

#include <algorithm>

namespace apiary {
namespace {

using id_list = std::vector<std::int32_t>;

/// Far beyond any real pack. It keeps the recursion within the stack.
constexpr std::size_t max_nesting = 100;

/// A name in which '*' stands for any text.
class name_pattern {
public:
  explicit name_pattern(std::string_view text) {
    for (auto star = text.find('*'); star != std::string_view::npos; star = text.find('*')) {
      leading_.push_back(text.substr(0, star));
      text.remove_prefix(star + 1);
    }
    suffix_ = text;
  }

  bool matches(std::string_view name) const {
    if (leading_.empty())
      return name == suffix_;
    if (!name.ends_with(suffix_) || !name.starts_with(leading_.front()))
      return false;
    name.remove_suffix(suffix_.size());
    for (const auto piece : leading_) {
      const auto at = name.find(piece);
      if (at == std::string_view::npos)
        return false;
      name.remove_prefix(at + piece.size());
    }
    return true;
  }

private:
  /// The text in front of each star.
  std::vector<std::string_view> leading_;
  std::string_view suffix_;
};

class tag_resolver {
public:
  tag_resolver(std::string_view registry, const tag_definitions& definitions,
               const taggable_entries& entries)
      : registry_{registry}, definitions_{definitions}, entries_{entries} {}

  result<id_list> flatten(const std::string& name, const std::vector<tag_value>& values) {
    if (const auto known = finished_.find(name); known != finished_.end())
      return known->second;

    open_.push_back(name);
    id_list ids;
    std::vector<bool> is_member(entries_.names.size());
    for (const auto& value : values) {
      auto more = ids_of(value);
      if (!more)
        return more;
      for (const auto id : *more) {
        if (!value.removes && !is_member[id])
          ids.push_back(id);
        is_member[id] = !value.removes;
      }
      if (value.removes)
        std::erase_if(ids, [&](std::int32_t id) { return !is_member[id]; });
    }
    open_.pop_back();
    return finished_[name] = std::move(ids);
  }

private:
  result<id_list> ids_of(const tag_value& value) {
    if (value.refers_to == tag_value::kind::tag)
      return ids_of_tag(value);
    id_list ids;
    if (value.refers_to == tag_value::kind::pattern)
      ids = ids_matching(name_pattern{value.name});
    else if (const auto id = entries_.find(value.name))
      ids.push_back(*id);
    if (ids.empty() && value.required)
      return fail("{}: unknown {} \"{}\"", value.file, registry_, value.name);
    return ids;
  }

  result<id_list> ids_of_tag(const tag_value& value) {
    const auto found = definitions_.find(full_name(value.name));
    if (found == definitions_.end()) {
      if (value.required)
        return fail("{}: unknown {} tag \"#{}\"", value.file, registry_, value.name);
      return id_list{};
    }
    const auto& [name, values] = *found;
    if (const auto start = std::ranges::find(open_, name); start != open_.end())
      return fail("{}: tags form a cycle: #{} -> #{}", value.file,
                  fmt::join(start, open_.end(), " -> #"), name);
    if (open_.size() >= max_nesting)
      return fail("{}: tags are nested more than {} deep", value.file, max_nesting);
    return flatten(name, values);
  }

  id_list ids_matching(const name_pattern& pattern) const {
    id_list ids;
    for (std::int32_t id = 0; id < std::ssize(entries_.names); ++id)
      if (pattern.matches(entries_.names[id]))
        ids.push_back(id);
    return ids;
  }

  std::string_view registry_;
  const tag_definitions& definitions_;
  const taggable_entries& entries_;
  /// The tags that are being flattened, outermost first.
  std::vector<std::string_view> open_;
  std::map<std::string_view, id_list> finished_;
};

} // namespace

result<registry_tags> resolve_tags(std::string_view registry, const tag_definitions& definitions) {
  const auto find = [registry](std::string_view name) { return find_entry(registry, name); };
  return resolve_tags(registry, definitions, {entry_names(registry), find});
}

result<registry_tags> resolve_tags(std::string_view registry, const tag_definitions& definitions,
                                   const taggable_entries& entries) {
  tag_resolver resolver{registry, definitions, entries};
  registry_tags resolved{full_name(registry)};
  resolved.tags.reserve(definitions.size());
  for (const auto& [name, values] : definitions) {
    auto ids = resolver.flatten(name, values);
    if (!ids)
      return tl::unexpected{ids.error()};
    resolved.tags.push_back({name, std::move(*ids)});
  }
  return resolved;
}

} // namespace apiary
