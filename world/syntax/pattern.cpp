#include "world/syntax/pattern.hpp"

#include "world/syntax/scanner.hpp"

#include <algorithm>

namespace apiary::syntax {
namespace {

/// Bounds the depth of the tree, and with it the recursion over any line.
constexpr std::size_t max_steps = 32;

/// Each alternative gets its own copy of the steps after it, so alternatives multiply.
constexpr std::size_t max_paths = 4096;

/// A `<` without a name after it is a literal, as in a comparison of scores.
bool accept_argument_start(scanner& in) {
  return in.rest().size() > 1 && is_word_character(in.rest()[1]) && in.accept('<');
}

/// Reads what follows a `<`.
result<pattern_step> read_argument(scanner& in) {
  const auto name = in.take_while([](char c) { return c != ':' && c != '>'; });
  const bool has_type = in.accept(':');
  const auto type_name = in.take_while([](char c) { return c != '>'; });
  if (!is_valid_name(name) || !has_type || !in.accept('>'))
    return fail("an argument is written <name:type>");
  return argument_type::named(type_name).map([name](const argument_type& type) {
    return pattern_step{.names = {std::string{name}}, .type = type};
  });
}

result<pattern_step> read_literals(scanner& in) {
  pattern_step step;
  do {
    const std::string word{in.take_while([](char c) { return c != ' ' && c != '|' && c != ']'; })};
    if (!is_valid_name(word))
      return fail("'{}' cannot be a literal", word);
    if (std::ranges::count(step.names, word) > 0)
      return fail("the alternative '{}' is repeated", word);
    step.names.push_back(word);
  } while (in.accept('|'));
  return step;
}

result<std::vector<pattern_step>> read_steps(scanner& in) {
  std::vector<pattern_step> steps;
  int open_brackets = 0;
  bool after_bracket = false;
  do {
    const bool optional = in.accept('[');
    if (after_bracket && !optional)
      return fail("only the tail can be optional");
    auto step = accept_argument_start(in) ? read_argument(in) : read_literals(in);
    if (!step)
      return tl::unexpected{step.error()};
    step->optional = optional;
    steps.push_back(std::move(*step));

    const auto closed = static_cast<int>(in.take_while([](char c) { return c == ']'; }).size());
    after_bracket = closed > 0;
    open_brackets += (optional ? 1 : 0) - closed;
  } while (open_brackets >= 0 && in.accept(' '));
  if (open_brackets != 0)
    return fail("the brackets do not match");
  if (!in.at_end())
    return fail("expected a space before '{}'", in.rest());
  return steps;
}

/// Takes the arrow, if there is one, off the end of `pattern`.
result<std::optional<pattern_arrow>> split_arrow(std::string_view& pattern) {
  const auto start = std::min(pattern.find(" ->"), pattern.find(" [->"));
  if (start == std::string_view::npos)
    return std::nullopt;
  scanner in{pattern.substr(start + 1)};
  pattern = pattern.substr(0, start);
  pattern_arrow arrow{.optional = in.accept('[')};
  in.accept("->");
  if (in.accept(' '))
    arrow.target = in.take_while([](char c) { return c != ' ' && c != ']'; });
  if (in.rest() != (arrow.optional ? "]" : ""))
    return fail("an arrow comes last, and names at most one command");
  return arrow;
}

result<> check(const std::vector<pattern_step>& steps) {
  if (steps.front().type || steps.front().optional)
    return fail("it must start with the command's name");
  if (steps.size() > max_steps)
    return fail("it has more than {} words", max_steps);
  std::size_t paths = 1;
  for (const auto& step : steps) {
    paths *= step.names.size();
    if (paths > max_paths)
      return fail("its alternatives combine in more than {} ways", max_paths);
    if (!step.type)
      continue;
    if (step.type->is_greedy() && (&step != &steps.back() || step.arrow))
      return fail("<{}> takes the rest of the line, so it must come last", step.names.front());
    const auto is_namesake = [&](const auto& other) {
      return other.type && other.names == step.names;
    };
    if (std::ranges::count_if(steps, is_namesake) > 1)
      return fail("two arguments are named '{}'", step.names.front());
  }
  return {};
}

} // namespace

bool is_valid_name(std::string_view name) {
  const auto is_allowed = [](char c) {
    return c > ' ' && c <= '~' && c != '|' && c != '[' && c != ']';
  };
  return !name.empty() && std::ranges::all_of(name, is_allowed);
}

result<std::vector<pattern_step>> parse_pattern(std::string_view pattern) {
  const auto arrow = split_arrow(pattern);
  if (!arrow)
    return tl::unexpected{arrow.error()};
  scanner in{pattern};
  auto steps = read_steps(in);
  if (!steps)
    return steps;
  steps->back().arrow = *arrow;
  return check(*steps).map([&] { return std::move(*steps); });
}

} // namespace apiary::syntax
