#pragma once

#include "protocol/game_mode.hpp"
#include "protocol/nbt.hpp"
#include "world/block/work_site.hpp"
#include "world/data/game_data.hpp"
#include "world/ecs/schedule.hpp"
#include "world/entity/deed.hpp"
#include "world/entity/entity_pass.hpp"
#include "world/entity/lone_entity.hpp"
#include "world/gen/dimension_spec.hpp"

namespace apiary {

namespace plugins {
struct dimension_hooks;
} // namespace plugins

/// What the operator has chosen, as far as the simulation needs it.
struct world_options {
  std::int64_t seed = 0;
  game_mode default_mode = game_mode::creative;
  int view_distance = 10;
  int simulation_distance = 10;
  int difficulty = 1;
  int max_players = 20;
  int op_permission_level = 4;
  /// How many blocks around the world's spawn only operators may change.
  int spawn_protection = 0;
  int max_chained_updates = default_max_chained_updates;
  /// Whether mobs come and go by themselves.
  bool natural_spawning = false;
  /// The overworld's layers, as vanilla's JSON. Empty for the usual ones.
  std::string generator_settings;

  // These change how the work is done, never its result.
  int cell_size = 16;
  std::uint32_t parallel_threshold = ecs::default_parallel_threshold;
  bool entity_sleep = true;
  /// Runs all of a tick's block work as one shard, which is what tests compare with.
  bool serial_blocks = false;
};

/// The event of a player entering the game, for `rules::block_events`.
struct player_joined {
  static constexpr std::string_view name = "apiary:player_joined";
  bool first_time = false;
};

/// The event of a player being about to leave the game, for `rules::entity_events`.
struct player_leaving {
  static constexpr std::string_view name = "apiary:player_leaving";
};

struct entity_looks;

namespace protocol {
class packet_batch;
}

/// All that happens in a dimension. Plugins fill it in; from then on it is immutable, and shared by
/// every cell on a node.
class rules {
public:
  rules(const world_options& chosen, const game_data& loaded, dimension_spec made_for);

  const world_options& options;
  const game_data& data;
  const dimension_spec dimension;
  const build_height extent;

  /// The plugin that knows `dimension.source` sets these, or says why it cannot.
  result<std::unique_ptr<column_source>> source;
  vec3 spawn;

  /// Runs once, before the first tick. Its systems take the `workspace&`.
  ecs::schedule startup{"Startup"};

  /// These run in every tick, in this order, with the effects and the block phase after `update`.
  /// An entity that one of their queries matches never sleeps; `fixed_update` has its own terms.
  ecs::schedule first{"First"};
  ecs::schedule pre_update{"PreUpdate"};
  ecs::schedule fixed_pre_update{"FixedPreUpdate"};
  entity_pass fixed_update;
  ecs::schedule fixed_post_update{"FixedPostUpdate"};
  ecs::schedule update{"Update"};
  ecs::schedule post_update{"PostUpdate"};
  ecs::schedule last{"Last"};

  /// Hear packets and effects, on the entity that they are for.
  ecs::observers<const subject> entity_events;
  /// Hear what was proposed for the block phase.
  ecs::observers<work_site> block_events;
  /// What blocks and items do.
  block_rules blocks;
  /// Hear what concerns one entity alone, in a workspace or as an errand.
  ecs::observers<lone_entity> lone_events;

  deed_rules deeds;
  /// The handlers of users' plugins. Null without any.
  std::shared_ptr<plugins::dimension_hooks> hooks;
  /// What a plugin has got wrong. The first keeps the dimension from opening.
  std::vector<std::string> mistakes;

  /// Completes an entity that has the common components, from the data of `summon`.
  using outfitter = std::function<result<>(ecs::bundle& entity, const nbt::value& data)>;

  /// Makes a type of entity available. Several plugins may each add their part to one type.
  void outfit(entity_type type, outfitter add) { outfitters_.emplace_back(type, std::move(add)); }
  bool has_behaviour(entity_type type) const;
  /// Runs the outfitters of the entity's type.
  result<> equip(ecs::bundle& entity, const nbt::value& data) const;
  result<ecs::bundle> make(entity_type type, vec3 feet, const nbt::value& data = {}) const;
  /// One who has never been here, at the spawn.
  ecs::bundle make_player(std::string username) const;

  /// A plugin's part of an entity's NBT. `load` is given what `summon` is, or all that was saved
  /// once a command has changed it, and leaves alone what that lacks.
  struct nbt_part {
    std::function<void(ecs::row_ref entity, nbt::compound& data)> save;
    std::function<result<>(ecs::bundle& entity, const nbt::value& data)> load;
    /// If set, takes the place of `load` for what comes from a world's files, and may accept more.
    std::function<result<>(ecs::bundle& entity, const nbt::value& data)> restore;
  };
  std::vector<nbt_part> nbt_parts;
  /// What the parts save, and the tags that the entity keeps.
  nbt::value describe(ecs::row_ref entity) const;

  /// Views call these for the entities that have the component. They change nothing.
  using look = std::function<void(ecs::row_ref entity, entity_looks& out)>;
  std::vector<std::pair<ecs::data_id, look>> looks;

  template <class Component>
  void shows(void (*add)(const Component&, entity_looks&)) {
    looks.emplace_back(
        ecs::component_id<Component>(),
        [add](ecs::row_ref entity, entity_looks& out) { add(entity.get<Component>(), out); });
  }

  /// These tell a player's own client what else has changed, and may note that in components that
  /// are not hashed. `afresh` says that the client has forgotten its level.
  using own_news = std::function<void(ecs::row_ref player, game_tick now, bool afresh,
                                      protocol::packet_batch& out)>;
  std::vector<own_news> tellers;

  /// Has each version of the global state `T` sent to the cells, for `subject::global`.
  template <class T>
  void watch() {
    watched_.set(ecs::component_id<T>());
  }
  bool watches(const global_state& state) const { return watched_[state.type()]; }

  /// Orders the systems, and checks that they can run.
  result<> build();

  bool keeps_awake(const ecs::data_set& signature) const;
  cell_grid grid() const { return cell_grid{options.cell_size}; }

private:
  std::vector<std::pair<entity_type, outfitter>> outfitters_;
  ecs::data_set watched_;
};

} // namespace apiary
