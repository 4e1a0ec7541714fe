#include "world/plugin/desk/answers.hpp"

#include "world/command/selecting.hpp"
#include "world/data/items.hpp"
#include "world/data/language.hpp"
#include "world/plugin/conversions.hpp"
#include "world/plugin/desk/lookup.hpp"
#include "world/plugin/desk/saved_data.hpp"
#include "world/plugin/shared_state.hpp"

#include <apiary/context.hpp>

namespace apiary::plugins {
namespace {

constexpr double widest_search = 64;

api::entity entity_of(const roster::member& one) {
  return to_api(doer{one.id, *find_entity_type("player"), one.name});
}

api::entity_state state_of(entity_ref found) {
  const auto look = found.get<facing>();
  api::entity_state state{
      to_api(doer::of(found.row())),
      to_api(pose{found.home().key(), found.get<position>().value, look.yaw, look.pitch})};
  if (const auto* life = found.find<health>())
    state.health = life->value;
  if (const auto* person = found.find<player>())
    state.mode = static_cast<api::game_mode>(person->mode);
  return state;
}

/// That an entity has gone is an answer too. Whether it is merely not at hand, the caller sees.
template <class Answer, class Read>
bytes about_entity(const command_context& context, uuid id, Read read) {
  const auto found = find_entity(context, id);
  return encoded(found ? Answer{read(*found)} : Answer{});
}

outcome<bytes> entities_near(const command_context& context, const question& asked) {
  if (!(asked.radius >= 0 && asked.radius <= widest_search) || !is_in_world(asked.point))
    return refuse(
        words("A search reaches up to {} blocks around a point in the world", widest_search));
  return find_dimension(context, asked.dimension)
      .and_then([&](const realm* there) {
        return select({.distance = syntax::number_range{.max = asked.radius}},
                      {.dimension = there->number(), .position = asked.point}, context.server);
      })
      .map([](const std::vector<entity_ref>& found) {
        std::vector<api::entity_state> states(found.size());
        std::ranges::transform(found, states.begin(), state_of);
        return encoded(states);
      });
}

outcome<bytes> count_items(const command_context& context, const question& asked) {
  const auto item = find_item(asked.name);
  if (!item)
    return refuse(words("There is no item called {}", asked.name));
  return about_entity<std::int32_t>(context, asked.entity, [&](entity_ref holder) {
    std::int32_t count = 0;
    if (const auto* items = holder.find<inventory>())
      for (const auto& stack : items->slots)
        count += stack.item == item ? stack.count : 0;
    return count;
  });
}

bytes component_of(const command_context& context, const question& asked) {
  using packed = std::optional<std::string>;
  return about_entity<packed>(context, asked.entity, [&](entity_ref bearer) -> packed {
    const auto row = bearer.row();
    const auto id = find_foreign_component(asked.name);
    if (!id || !row.rows->signature()[*id])
      return std::nullopt;
    bytes value;
    row.rows->encode_value(value, *id, row.index);
    return decoder{value}.read<std::string>();
  });
}

bytes block_at(const command_context& context, const question& asked) {
  std::optional<block_state> state;
  auto* there = context.server.dimensions.find(asked.dimension);
  if (there != nullptr && is_in_world(asked.point))
    if (const auto column = column_of(asked.point); context.load(*there, {column, column}))
      state = there->world().block_at(block_of(asked.point));
  return encoded(state);
}

bytes list_players(const roster& players) {
  std::vector<api::entity> online(players.online().size());
  std::ranges::transform(players.online(), online.begin(), entity_of);
  return encoded(online);
}

bytes list_dimensions(realms& dimensions) {
  std::vector<std::string> keys;
  for (const auto& one : dimensions.all())
    keys.push_back(one.key());
  return encoded(keys);
}

bytes read_data(const saved_data& data, std::string_view key) {
  api::versioned<std::string> read;
  if (const auto found = data.entries.find(key); found != data.entries.end())
    read = {found->second.packed, found->second.version};
  return encoded(read);
}

bytes list_keys(const saved_data& data, std::string_view prefix) {
  std::vector<std::string> keys;
  for (auto one = data.entries.lower_bound(prefix);
       one != data.entries.end() && one->first.starts_with(prefix); ++one)
    keys.push_back(one->first);
  return encoded(keys);
}

} // namespace

outcome<bytes> answer(const command_context& context, const question& asked) {
  using enum question::topics;
  auto& server = context.server;
  switch (asked.topic) {
  case tick:
    return encoded(server.frame.tick);
  case chance:
    return encoded(hash_of(server.book.options.seed, server.frame.tick, server.draws++));
  case players:
    return list_players(server.players);
  case named_player: {
    const auto* found = server.players.find(asked.name);
    return encoded(found != nullptr ? std::optional{entity_of(*found)} : std::nullopt);
  }
  case entity:
    return about_entity<std::optional<api::entity_state>>(context, asked.entity, state_of);
  case entities_near:
    return plugins::entities_near(context, asked);
  case items:
    return count_items(context, asked);
  case permission:
    return encoded(context.read<permissions>().allow(asked.entity, asked.name));
  case component:
    return component_of(context, asked);
  case dimensions:
    return list_dimensions(server.dimensions);
  case block:
    return block_at(context, asked);
  case resource: {
    const auto* found = context.read<resources>().find(asked.dimension, asked.name);
    return encoded(found != nullptr ? found->packed : std::string{});
  }
  case data:
    return read_data(context.read<saved_data>(), asked.name);
  case keys:
    return list_keys(context.read<saved_data>(), asked.name);
  }
  return refuse(words("The server does not know this question"));
}

void local_oracle::end_handler(const text& why) {
  given_.fail(to_english(why));
  throw handler_ended{};
}

} // namespace apiary::plugins
