#include "world/command/execute_forms.hpp"

namespace apiary {
namespace {

command_result conclude(const command_context& context, verdict_of_test found) {
  const bool wants_match = context.line.literals[1] == "if";
  const bool passes = (found.count != 0) == wants_match;
  if (context.line.next) {
    if (passes)
      context.flow.continuations.push_back(context.source);
    return 0;
  }
  const std::string key =
      passes ? "commands.execute.conditional.pass" : "commands.execute.conditional.fail";
  const auto feedback =
      found.is_counted && found.count != 0 ? tr(key + "_count", found.count) : tr(key);
  if (!passes)
    return refuse(feedback);
  context.reply(feedback);
  return wants_match ? found.count : 1;
}

} // namespace

void define_condition(command_set& commands, std::string_view arguments,
                      std::function<outcome<verdict_of_test>(const command_context&)> test) {
  commands.define("execute").forking_form(
      fmt::format("if|unless {} [-> execute]", arguments),
      [test = std::move(test)](const command_context& context) {
        return test(context).and_then(
            [&](verdict_of_test found) { return conclude(context, found); });
      });
}

void define_store(command_set& commands, std::string_view arguments,
                  std::function<outcome<value_sink>(const command_context&)> prepare) {
  const auto attach = [prepare = std::move(prepare)](const command_context& context) {
    return prepare(context).map([&](value_sink sink) {
      context.flow.continuations.push_back(context.source);
      context.flow.sink = [sink = std::move(sink),
                           wants_result = context.line.literals[2] == "result"](
                              const command_context& later, bool success, std::int32_t value) {
        sink(later, wants_result ? value : static_cast<std::int32_t>(success));
      };
      return 0;
    });
  };
  commands.define("execute").form(fmt::format("store result|success {} -> execute", arguments),
                                  attach);
}

} // namespace apiary
