#include "actors/simulation/inspection.hpp"

namespace apiary::simulation {
namespace {

inspection inspect(const command_context& context) {
  inspection found{context.frame.tick, context.survey.state, context.survey.counts};
  if (context.line.has_literal("block"))
    found.block = context.world.block_at(context.resolve<syntax::block_position>("pos"));
  if (context.line.find<syntax::selector>("targets") == nullptr)
    return found;
  bytes scratch;
  for (const auto row : context.entities("targets").value_or(std::vector<ecs::row_ref>{})) {
    auto& entity = found.entities[row.id()];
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
  commands.add({.patterns = {"inspect [<targets:entities>]", "inspect block <pos:block_pos>"},
                .permission = 4,
                .run = [&results](const command_context& context) -> outcome<> {
                  results.push_back(inspect(context));
                  return {};
                },
                .needs_survey = true,
                .needs_digest = true});
}

std::optional<std::string> describe_difference(const inspection& one, const inspection& other) {
  if (one.hash == other.hash)
    return std::nullopt;
  const auto id = first_unequal(one.entities, other.entities, [](const auto& a, const auto& b) {
    return a.digests == b.digests;
  });
  if (!id)
    return fmt::format("tick {}: the blocks differ, or something that is not loaded", one.tick);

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
