// Matching a line against the tree: a depth-first search that stops at the first form that fits.
//
// When none fits, the error must be the one that the client shows as the line is typed. So of two
// branches that both got past their first word, the one that used up the line explains the failure,
// then one that met no malformed argument, then the earlier one.

#include "world/syntax/scanner.hpp"
#include "world/syntax/tree.hpp"

#include <fmt/format.h>

#include <optional>
#include <utility>

namespace apiary::syntax {
namespace {

/// Why a branch does not fit the line. A lower reason is the better explanation.
struct dead_end {
  enum reason { line_ends_early, words_left_over, malformed_argument };

  reason why;
  std::size_t cursor;
  /// Set if just one argument could have come next. With more, none of their errors is singled out.
  std::optional<syntax_error> cause;
};

tl::unexpected<syntax_error> explain(dead_end failure) {
  if (failure.cause)
    return tl::unexpected{std::move(*failure.cause)};
  const bool unknown = failure.why == dead_end::line_ends_early || failure.cursor == 0;
  return error_at(failure.cursor, unknown ? "command.unknown.command" : "command.unknown.argument");
}

class search {
public:
  search(const node_graph& nodes, int permission_level)
      : nodes_(nodes), permission_level_(permission_level) {}

  /// Matches one form after another, so that the stack does not grow with the line.
  parsed<parsed_command> run(std::string_view line) && {
    std::vector<parsed_command> chain;
    next_ = {node_graph::root, scanner{line}};
    while (next_) {
      const auto [parent, in] = *next_;
      next_.reset();
      if (chain.size() == max_chained_forms)
        return refusal_at(in.cursor(),
                          fmt::format("the line chains more than {} commands", max_chained_forms));
      if (parent != node_graph::root)
        command_.literals.push_back(nodes_[parent].name);
      if (auto failure = match_children(nodes_[parent], in))
        return explain(std::move(*failure));
      chain.push_back(std::exchange(command_, {}));
    }
    for (auto last = chain.size() - 1; last > 0; --last)
      chain[last - 1].next = std::make_shared<const parsed_command>(std::move(chain[last]));
    return std::move(chain.front());
  }

private:
  /// Empty on success, and then `command_` is complete.
  using outcome = std::optional<dead_end>;

  /// A word that spells a visible literal is never tried as an argument.
  outcome match_children(const node& parent, scanner in) {
    scanner after_word = in;
    const auto literal = nodes_.find_literal(parent, after_word.take_until_space());
    if (!literal || !nodes_.is_visible(*literal, permission_level_))
      return match_arguments(parent, in);
    const node& matched = nodes_.target(*literal);
    command_.literals.push_back(matched.name);
    auto failure = match_after(matched, after_word);
    if (failure)
      command_.literals.pop_back();
    return failure;
  }

  outcome match_arguments(const node& parent, scanner start) {
    std::optional<dead_end> best;
    dead_end here{.why = dead_end::words_left_over, .cursor = start.cursor()};
    for (const node_id id : parent.children) {
      const node& child = nodes_[id];
      if (!child.type || !nodes_.is_visible(id, permission_level_))
        continue;
      scanner in = start;
      auto value = read_whole(*child.type, in);
      if (!value) {
        const bool is_first = here.why != dead_end::malformed_argument;
        here.why = dead_end::malformed_argument;
        here.cause = is_first ? std::optional{std::move(value.error())} : std::nullopt;
        continue;
      }
      command_.arguments.push_back({child.name, std::move(*value)});
      auto failure = match_after(child, in);
      if (!failure)
        return std::nullopt;
      command_.arguments.pop_back();
      if (!best || failure->why < best->why)
        best = std::move(failure);
    }
    return best ? std::move(*best) : std::move(here);
  }

  /// Goes on from the end of the text that `matched` took.
  outcome match_after(const node& matched, scanner in) {
    if (in.at_end()) {
      if (!matched.ends_for(permission_level_))
        return dead_end{.why = dead_end::line_ends_early, .cursor = in.cursor()};
      command_.id = matched.end->id;
      return std::nullopt;
    }
    if (in.rest() == " ")
      return dead_end{.why = dead_end::words_left_over, .cursor = in.cursor()};
    in.accept(' ');
    if (const auto target = nodes_.follow(matched, permission_level_)) {
      command_.id = matched.onward->form.id;
      next_ = {*target, in};
      return std::nullopt;
    }
    return match_children(matched, in);
  }

  parsed<argument_value> read_whole(const argument_type& type, scanner& in) const {
    auto value = type.read(in, permission_level_);
    if (value && !in.at_argument_end())
      return error_at(in.cursor(), "command.expected.separator");
    return value;
  }

  const node_graph& nodes_;
  int permission_level_;
  parsed_command command_;
  /// Where the line goes on, once `command_` has reached an arrow.
  std::optional<std::pair<node_id, scanner>> next_;
};

} // namespace

parsed<parsed_command> tree::parse(std::string_view line, int permission_level) const {
  if (line.size() > max_line_bytes)
    return refusal_at(0, fmt::format("the line is longer than {} bytes", max_line_bytes));
  return search{nodes_, permission_level}.run(line);
}

} // namespace apiary::syntax
