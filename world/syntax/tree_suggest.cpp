#include "protocol/unicode.hpp"
#include "world/data/names.hpp"
#include "world/syntax/tree.hpp"

#include <set>
#include <utility>

namespace apiary::syntax {
namespace {

/// Follows every reading of a line to its last word, and gathers what could stand there.
class completer {
public:
  completer(const node_graph& nodes, std::string_view line, int permission_level,
            const suggestion_provider& provider)
      : nodes_(nodes), line_(line), permission_level_(permission_level), provider_(provider) {}

  protocol::clientbound::command_suggestions run() && {
    places_.emplace(line_.starts_with('/') ? 1 : 0, node_graph::root);
    while (!places_.empty()) {
      const auto [cursor, parent] = places_.extract(places_.begin()).value();
      for (const node_id child : nodes_.visible_children(nodes_[parent], permission_level_)) {
        offer_values(nodes_[child], cursor);
        step_over(child, cursor);
      }
    }
    const auto units = [](std::string_view part) {
      return static_cast<std::int32_t>(protocol::utf16_length(part).value_or(part.size()));
    };
    return {.start = units(line_.substr(0, start_)),
            .length = units(line_.substr(start_)),
            .matches = {matches_.begin(), matches_.end()}};
  }

private:
  void offer_values(const node& child, std::size_t cursor) {
    if (line_.find(' ', cursor) != std::string_view::npos)
      return;
    start_ = cursor;
    if (!child.type)
      offer(child.name);
    else if (const auto kind = child.type->suggestion_kind(); !kind.empty() && provider_)
      for (const auto& value : provider_(kind))
        offer(value);
  }

  void offer(std::string_view value) {
    const auto typed = line_.substr(start_);
    for (const auto form : {value, short_name(value)})
      if (std::ranges::equal(form.substr(0, typed.size()), typed, {}, to_lower, to_lower))
        matches_.emplace(value);
  }

  void step_over(node_id id, std::size_t cursor) {
    const node& child = nodes_[id];
    scanner in{line_};
    in.take(cursor);
    const bool fits =
        child.type ? child.type->read(in, permission_level_).has_value() : in.accept(child.name);
    if (fits && in.accept(' '))
      places_.emplace(in.cursor(), nodes_.follow(nodes_.target(id), permission_level_)
                                       .value_or(child.redirect.value_or(id)));
  }

  const node_graph& nodes_;
  std::string_view line_;
  int permission_level_;
  const suggestion_provider& provider_;
  /// Cursors and the nodes whose children come there. Going left to right visits each just once.
  std::set<std::pair<std::size_t, node_id>> places_;
  std::size_t start_ = line_.size();
  std::set<std::string> matches_;
};

} // namespace

protocol::clientbound::command_suggestions
tree::suggest(std::string_view line, int permission_level,
              const suggestion_provider& provider) const {
  if (line.size() > max_line_bytes)
    return {};
  return completer{nodes_, line, permission_level, provider}.run();
}

} // namespace apiary::syntax
