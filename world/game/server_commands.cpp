#include "world/game/vanilla.hpp"

#include <boost/json/serialize.hpp>
#include <boost/json/string.hpp>

#include <algorithm>
#include <numeric>

namespace apiary::game {
namespace {

template <class... Arguments>
text words(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  return text::literal(fmt::format(format, std::forward<Arguments>(arguments)...));
}

outcome<> stop(const command_context& context) {
  context.announce(tr("commands.stop.stopping"));
  context.orders.stop = true;
  return {};
}

outcome<> show_hash(const command_context& context) {
  context.reply(words("tick {} hash {:016x}", context.frame.tick, context.survey.state));
  return {};
}

outcome<> show_stats(const command_context& context) {
  const auto& counts = context.survey.counts;
  const auto& cells = counts.cells_by_node;
  std::vector<std::string> nodes;
  nodes.reserve(context.frame.nodes.size());
  for (const auto& node : context.frame.nodes)
    nodes.push_back(fmt::format(R"({{"name":{},"cells":{},"takes_cells":{}}})",
                                boost::json::serialize(boost::json::string{node.name}),
                                node.number < cells.size() ? cells[node.number] : 0,
                                node.takes_cells()));
  const auto& times = context.frame.times;
  context.reply(words(R"({{"tick":{},"mspt":{{"p50":{:.3f},"p99":{:.3f}}},"players":{},)"
                      R"("entities":{},"awake_entities":{},"visits":{},"columns":{},"cells":{},)"
                      R"("shards":{},"nodes":[{}]}})",
                      context.frame.tick, times.p50, times.p99, context.players.online().size(),
                      counts.entities, counts.awake_entities, counts.visits, counts.columns,
                      std::reduce(cells.begin(), cells.end()), counts.shards,
                      fmt::join(nodes, ",")));
  return {};
}

bool will_take_cells(const command_context& context, const node_state& node) {
  return node.takes_cells() && std::ranges::count(context.orders.drained, node.number) == 0;
}

/// The node that the line names, if it takes cells.
outcome<node_number> named_node(const command_context& context) {
  const auto& name = context.line.get<std::string>("node");
  const auto node = std::ranges::find(context.frame.nodes, name, &node_state::name);
  if (node == context.frame.nodes.end())
    return refuse(words("No node is called {}; \"apiary stats\" lists them", name));
  if (!will_take_cells(context, *node))
    return refuse(
        words("{} takes no cells: it is {}", name, node->runs_cells ? "drained" : "a gateway"));
  return node->number;
}

outcome<> drain(const command_context& context) {
  const auto node = named_node(context);
  if (!node)
    return refuse(node.error());
  const auto& name = context.line.get<std::string>("node");
  if (std::ranges::count_if(context.frame.nodes,
                            [&](const node_state& one) { return will_take_cells(context, one); })
      == 1)
    return refuse(words("{} is the only node that takes cells", name));
  context.orders.drained.push_back(*node);
  context.announce(words("Draining {}", name));
  return {};
}

outcome<> move_cell(const command_context& context) {
  const auto node = named_node(context);
  if (!node)
    return refuse(node.error());
  const auto cell = context.laws.grid().cell_of(context.resolve<syntax::column_position>("pos"));
  context.orders.moves.push_back({cell, *node});
  context.announce(words("Moving cell {}, {} to {}, if it is loaded", cell.x, cell.z,
                         context.line.get<std::string>("node")));
  return {};
}

outcome<> trace(const command_context& context) {
  context.orders.tracing =
      context.line.has_literal("start") ? trace_order::start : trace_order::stop;
  return {};
}

} // namespace

void add_server_commands(command_set& commands) {
  commands.add({{"stop"}, 4, stop});
  commands.add(
      {.patterns = {"apiary hash"}, .permission = 2, .run = show_hash, .needs_digest = true});
  commands.add(
      {.patterns = {"apiary stats"}, .permission = 2, .run = show_stats, .needs_survey = true});
  commands.add({{"apiary drain <node:word>"}, 4, drain});
  commands.add({{"apiary move <pos:column_pos> <node:word>"}, 4, move_cell});
  commands.add({{"apiary trace start|stop"}, 4, trace});
}

} // namespace apiary::game
