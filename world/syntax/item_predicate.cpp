#include "world/syntax/item_predicate.hpp"

#include "world/data/names.hpp"
#include "world/syntax/component_patch.hpp"
#include "world/syntax/item_input.hpp"
#include "world/syntax/nbt_operations.hpp"
#include "world/syntax/snbt.hpp"

namespace apiary::syntax {
namespace {

bool passes(const item_test& test, const item_stack& stack) {
  if (test.count)
    return test.count->contains(stack.count);
  const auto actual = component_of(stack, test.component);
  if (test.pattern)
    return matches_nbt(*test.pattern, actual ? component_to_nbt(test.component, *actual)
                                             : nbt::value{nbt::compound{}});
  return test.value ? actual == test.value : actual.has_value();
}

/// Reads what follows `count`: nothing, or `=` or `~` and then a number or `{min,max}`.
parsed<number_range> read_count_test(scanner& in) {
  if (!in.accept('=') && !in.accept('~'))
    return number_range{};
  const auto start = in.cursor();
  return read_snbt(in).and_then([&](const nbt::value& value) -> parsed<number_range> {
    if (const auto exact = number_of(value))
      return number_range{exact, exact};
    const auto* min = value.find("min");
    const auto* max = value.find("max");
    if (value.as<nbt::compound>() == nullptr || (min != nullptr && !number_of(*min))
        || (max != nullptr && !number_of(*max)))
      return error_at(start, "arguments.item.predicate.malformed",
                      {"minecraft:count", "expected a range"});
    return number_range{min != nullptr ? number_of(*min) : std::nullopt,
                        max != nullptr ? number_of(*max) : std::nullopt};
  });
}

parsed<void> read_item_test(scanner& in, item_test& test) {
  in.skip_whitespace();
  test.negated = in.accept('!');
  in.skip_whitespace();
  const auto start = in.cursor();
  scanner ahead = in;
  const auto name = ahead.read_identifier().value_or("");
  ahead.skip_whitespace();
  if (short_name(name) == "count") {
    in = ahead;
    return read_count_test(in).map([&](const number_range& range) { test.count = range; });
  }
  if (ahead.peek() == '~' && short_name(name) != "custom_data")
    return refusal_at(start, fmt::format("the item predicate '{}' is not supported", name));
  auto type = read_component_type(in);
  if (!type)
    return error_of(type);
  test.component = *type;
  in.skip_whitespace();
  if (in.accept('='))
    return read_component_value(in, *type).map(
        [&](bytes&& value) { test.value = std::move(value); });
  if (!in.accept('~'))
    return {};
  in.skip_whitespace();
  return read_snbt_compound(in).map(
      [&](nbt::compound&& fields) { test.pattern = nbt::value{std::move(fields)}; });
}

/// Reads what follows a `[`.
parsed<void> read_item_tests(scanner& in, item_predicate& into) {
  in.skip_whitespace();
  if (in.accept(']'))
    return {};
  do {
    auto& group = into.groups.emplace_back();
    do {
      if (auto read = read_item_test(in, group.emplace_back()); !read)
        return read;
      in.skip_whitespace();
    } while (in.accept('|'));
  } while (in.accept(','));
  return in.expect(']');
}

} // namespace

bool item_predicate::matches(const item_stack& stack, const game_data& data) const {
  const std::int32_t id = stack.count > 0 ? stack.item : 0;
  const auto* members = tag_name.empty() ? nullptr : data.find_tag("item", tag_name);
  const bool is_named = item               ? *item == id
                        : tag_name.empty() ? id != 0
                                           : members != nullptr && members->contains(id);
  const auto holds = [&](const item_test& test) { return passes(test, stack) != test.negated; };
  return is_named && std::ranges::all_of(groups, [&](const auto& group) {
           return std::ranges::any_of(group, holds);
         });
}

parsed<item_predicate> read_item_predicate(scanner& in) {
  item_predicate predicate;
  parsed<void> read;
  if (in.accept('#'))
    read =
        in.read_identifier().map([&](std::string&& name) { predicate.tag_name = std::move(name); });
  else if (!in.accept('*'))
    read = read_item_id(in).map([&](std::int32_t item) { predicate.item = item; });
  if (read && in.accept('['))
    read = read_item_tests(in, predicate);
  return read.map([&] { return std::move(predicate); });
}

} // namespace apiary::syntax
