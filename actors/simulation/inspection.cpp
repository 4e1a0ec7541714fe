#include "actors/simulation/inspection.hpp"

namespace apiary::simulation {
namespace {

/// Unlike `@e`, with those that are dying.
outcome<std::vector<entity_ref>> all_entities(const command_context& context) {
  std::vector<entity_ref> found;
  for (auto& one : context.server.dimensions.all()) {
    if (const auto borrowed = context.borrow(one, {.all_entities = true}); !borrowed)
      return failure_of(borrowed);
    one.world().entities().for_each_row(
        [&](ecs::row_ref row) { found.emplace_back(one, row.handle()); });
  }
  return found;
}

outcome<inspection> inspect(const command_context& context) {
  const auto surveyed = context.take_survey(true);
  if (!surveyed)
    return failure_of(surveyed);
  inspection found{context.server.frame.tick, context.server.hash(**surveyed), (*surveyed)->counts};
  if (context.line.has_literal("block")) {
    const auto where = context.resolve<syntax::block_position>("pos");
    if (const auto borrowed = context.borrow(context.here(), {.columns = {column_of(where)}});
        !borrowed)
      return failure_of(borrowed);
    found.block = context.here().world().block_at(where);
  }
  const auto targets =
      context.line.has_literal("all") ? all_entities(context) : context.entities_or_none("targets");
  if (!targets)
    return failure_of(targets);
  bytes scratch;
  for (const auto target : *targets) {
    const auto row = target.row();
    auto& entity = found.entities[row.id()];
    entity.dimension = target.home().key();
    entity.components = unpack_row(pack_row(row));
    row.rows->digest_row(row.index, scratch,
                         [&](std::string_view name, digest part) { entity.digests[name] = part; });
  }
  return found;
}

/// The least key that only one map has, or whose values differ.
template <class Map, class Equal = std::equal_to<>>
std::optional<typename Map::key_type> first_unequal(const Map& one, const Map& other,
                                                    Equal equal = {}) {
  const auto [mine, theirs] = std::ranges::mismatch(one, other, [&](const auto& a, const auto& b) {
    return a.first == b.first && equal(a.second, b.second);
  });
  if (mine == one.end())
    return theirs == other.end() ? std::nullopt : std::optional{theirs->first};
  return theirs == other.end() ? mine->first : std::min(mine->first, theirs->first);
}

} // namespace

void add_inspection(command_set& commands, std::vector<inspection>& results) {
  const auto record = [&results](const command_context& context) {
    return inspect(context).map([&](inspection found) {
      results.push_back(std::move(found));
      return 1;
    });
  };
  commands.define("inspect")
      .permission(4)
      .form("[<targets:entities>]", record)
      .form("all", record)
      .form("block <pos:block_pos>", record);
}

std::optional<std::string> describe_difference(const inspection& one, const inspection& other) {
  if (one.hash == other.hash)
    return std::nullopt;
  const auto id = first_unequal(one.entities, other.entities, [](const auto& a, const auto& b) {
    return a.digests == b.digests;
  });
  if (!id)
    return fmt::format("tick {}: blocks or global state differ, or something that is not loaded",
                       one.tick);

  const bool in_both = one.entities.contains(*id) && other.entities.contains(*id);
  const auto& entity = (one.entities.contains(*id) ? one : other).entities.at(*id);
  const auto [x, y, z] = entity.feet();
  return fmt::format(
      "tick {}: {} {} at {:.2f} {:.2f} {:.2f} {}", one.tick,
      entity_type_name(entity.components.find<identity>()->type), to_string(*id), x, y, z,
      in_both ? fmt::format("differs in {}",
                            *first_unequal(entity.digests, other.entities.at(*id).digests))
              : "is in one world only");
}

} // namespace apiary::simulation
