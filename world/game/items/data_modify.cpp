#include "world/game/items/characters.hpp"
#include "world/game/items/commands.hpp"
#include "world/game/items/data_holder.hpp"
#include "world/syntax/nbt_operations.hpp"
#include "world/syntax/nbt_path.hpp"

#include <string>
#include <vector>

namespace apiary::game {
namespace {

/// A string or a number, written out and cut to the line's `start` and `end`.
outcome<std::string> excerpt_of(const nbt::value& value, const syntax::parsed_command& line) {
  const auto* string = value.as<std::string>();
  if (string == nullptr && !syntax::number_of(value))
    return refuse(tr("commands.data.modify.expected_value", syntax::to_snbt(value)));
  const auto whole = string != nullptr ? *string : syntax::to_snbt(value);
  const auto offsets = character_offsets(whole);
  const auto length = as_result(offsets.size() - 1);
  const auto bound = [&](std::string_view argument, std::int32_t otherwise) {
    const auto* given = line.find<std::int32_t>(argument);
    return given != nullptr ? *given + (*given < 0 ? length : 0) : otherwise;
  };
  const auto start = bound("start", 0);
  const auto end = bound("end", length);
  if (start < 0 || start > end || end > length)
    return refuse(tr("commands.data.modify.invalid_substring", start, end));
  return whole.substr(0, offsets[static_cast<std::size_t>(end)])
      .substr(offsets[static_cast<std::size_t>(start)]);
}

/// What follows `value`, `from` or `string`. It is never empty.
outcome<nbt::list> values_to_put(const command_context& context) {
  const auto& line = context.line;
  if (const auto* value = line.find<nbt::value>("value"))
    return nbt::list{*value};
  const auto* path = line.find<syntax::nbt_path>("sourcePath");
  auto values = read_data(context, "source").and_then([&](const nbt::value& data) {
    return path != nullptr ? path->get(data) : outcome<nbt::list>{nbt::list{data}};
  });
  if (!values || !line.has_literal("string"))
    return values;
  for (auto& value : *values) {
    auto excerpt = excerpt_of(value, line);
    if (!excerpt)
      return failure_of(excerpt);
    value = {std::move(*excerpt)};
  }
  return values;
}

outcome<int> put_values(const syntax::parsed_command& line, const nbt::list& values,
                        nbt::value& data) {
  const auto& path = line.get<syntax::nbt_path>("targetPath");
  if (line.has_literal("set"))
    return path.set(data, values.back());
  if (line.has_literal("merge"))
    return path.merge(data, values);
  if (const auto* index = line.find<std::int32_t>("index"))
    return path.insert(data, *index, values);
  return path.insert(data, line.has_literal("append") ? -1 : 0, values);
}

command_result modify_data(const command_context& context) {
  const auto values = values_to_put(context);
  const auto holder = data_holder::named(context, "target");
  if (!values || !holder)
    return failure_of(values, holder);
  return holder->edit_aloud(
      context, [&](nbt::value& data) { return put_values(context.line, *values, data); });
}

} // namespace

void add_data_modify(command_set& commands) {
  std::vector<std::string> origins{"value <value:nbt_tag>"};
  for (const auto& source : data_holder::patterns("source")) {
    origins.push_back("from " + source + " [<sourcePath:nbt_path>]");
    origins.push_back("string " + source
                      + " [<sourcePath:nbt_path>] [<start:integer>] [<end:integer>]");
  }
  auto data = commands.define("data");
  for (const auto& target : data_holder::patterns("target"))
    for (const auto* operation : {"append|merge|prepend|set", "insert <index:integer>"})
      for (const auto& origin : origins)
        data.form(fmt::format("modify {} <targetPath:nbt_path> {} {}", target, operation, origin),
                  modify_data);
}

} // namespace apiary::game
