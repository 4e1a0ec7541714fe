#include "world/game/blocks/blocks.hpp"

#include "world/game/blocks/item_use.hpp"
#include "world/game/blocks/spawn_protection.hpp"
#include "world/game/rules/plugins.hpp"
#include "world/owner/common_state.hpp"

namespace apiary::game {
namespace {

struct touch_blocks {
  static constexpr std::string_view name = "apiary:touch_blocks";
};

/// Calls `visit` with each block that the box is in, until that returns true.
template <class Visit>
bool any_block_in(const box& bounds, Visit&& visit) {
  constexpr double skin = 1e-5;
  const auto inside = bounds.grown(-skin);
  const auto [min, max] = std::pair{block_of(inside.min), block_of(inside.max)};
  for (int x = min.x; x <= max.x; ++x)
    for (int z = min.z; z <= max.z; ++z)
      for (int y = min.y; y <= max.y; ++y)
        if (visit(block_pos{x, y, z}))
          return true;
  return false;
}

bool is_noticed(const block_behaviour& by, block_state state, entity_type type) {
  return by.notices && by.notices(state, type);
}

rest notice_blocks(const ticking_subject& self, const box& bounds, entity_type type,
                   const block_rules& behaviours) {
  const auto& blocks = self.touching().blocks();
  const auto notices = [&](block_pos pos) {
    const auto state = blocks.block_at(pos);
    return state != air && state != unloaded && behaviours.touchable().contains(state)
           && std::ranges::any_of(behaviours.of(state), [&](const block_behaviour* one) {
                return is_noticed(*one, state, type);
              });
  };
  const auto may_be_noticed = [&](const section& part) {
    // A longer palette takes more time to read than the blocks themselves.
    constexpr std::size_t longest_palette = 12;
    return part.palette().size() > longest_palette
           || std::ranges::any_of(part.palette(), [&](block_state state) {
                return behaviours.touchable().contains(state);
              });
  };
  if (!blocks.any_section_in(block_of(bounds.min), block_of(bounds.max), may_be_noticed)
      || !any_block_in(bounds, notices))
    return rest::indefinitely();
  if (const auto* person = self.find<const player>(); person == nullptr || person->may_touch())
    self.propose(block_of(self.get<const position>().value), touch_blocks{});
  return rest::none();
}

void touch(work_site& site, const touch_blocks& /*event*/) {
  const auto toucher = site.world.find(site.source);
  if (!toucher)
    return;
  const auto type = toucher->get<identity>().type;
  any_block_in(toucher->get<hitbox>().at(toucher->get<position>().value), [&](block_pos pos) {
    const auto block = site.ref(pos);
    for (const auto* one : site.blocks.of(block.state))
      // A hook may have moved the entity's row, or removed it.
      if (const auto entity = site.world.find(site.source);
          entity && is_noticed(*one, block.state, type))
        one->touched(site, block, *entity);
    return false;
  });
}

void build_block_basics(rules& laws) {
  laws.watch<game_rules>();
  laws.blocks.max_chained_updates = laws.options.max_chained_updates;
  laws.blocks.random_tick_speed = [](const globals& shared) {
    return shared.get<game_rules>().number("random_tick_speed");
  };
  order_entity_sets(laws);
  laws.fixed_update
      .add("notice_blocks",
           [&laws](const ticking_subject& self, const position& feet, const hitbox& size,
                   const identity& what) {
             return notice_blocks(self, size.at(feet.value), what.type, laws.blocks);
           })
      .in_set(sets::react)
      .also_uses<const player>();
  laws.block_events.on<touch_blocks>(touch);
  add_item_use(laws);
  add_spawn_protection(laws);
}

} // namespace

dimension_plugin block_basics() {
  return {"apiary:block_basics", build_block_basics};
}

} // namespace apiary::game
