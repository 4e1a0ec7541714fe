#include "protocol/item_components.hpp"
#include "schemas/game_tables.hpp"
#include "tests/world/game/saving/saves.hpp"
#include "world/syntax/component_patch.hpp"
#include "world/syntax/item_input.hpp"
#include "world/syntax/saved_stack.hpp"

using namespace apiary;
using namespace apiary::test;

TEST_CASE("what a creative client can make is read and written as vanilla saves it") {
  const auto given = tags(R"({id:"minecraft:potion",count:1,components:{
      "minecraft:potion_contents":{potion:"minecraft:luck",custom_name:a,custom_effects:[
          {id:"minecraft:haste",amplifier:-56b,duration:-1,show_icon:1b}]},
      "minecraft:fireworks":{flight_duration:2b,explosions:[{shape:star,colors:[7],has_trail:1b}]},
      "minecraft:banner_patterns":[{pattern:"minecraft:globe",color:black}],
      "minecraft:trim":{material:"minecraft:gold",pattern:"minecraft:vex"},
      "minecraft:suspicious_stew_effects":[{id:"minecraft:speed"}],
      "minecraft:tooltip_display":{hidden_components:["minecraft:trim"]},
      "minecraft:block_state":{lit:"true"},"minecraft:potion_duration_scale":0.25f,
      "minecraft:villager/variant":"minecraft:swamp","minecraft:map_id":300}})");
  const auto stack = must(syntax::stack_from_saved(given));
  CHECK(stack.unsent.empty());
  CHECK(first_difference(syntax::stack_to_nbt(stack), given).value_or("") == "");

  const auto on_the_wire = [&](std::string_view name) {
    return syntax::component_of(stack, *syntax::find_component(name));
  };
  CHECK(on_the_wire("fireworks") == bytes{2, 1, 2, 1, 0, 0, 0, 7, 0, 1, 0});
  CHECK(on_the_wire("suspicious_stew_effects") == bytes{1, 0, 0xa0, 1});
  check_refusal(syntax::stack_from_nbt(tags("{id:stick,components:{map_id:-1}}")), "malformed");
}

TEST_CASE("an effect that says nothing of its icon shows one if it shows particles") {
  const auto potion = [](std::string_view fields) {
    return must(syntax::stack_from_nbt(tags(fmt::format(
        "{{id:potion,components:{{potion_contents:{{custom_effects:[{{id:speed,{}}}]}}}}}}",
        fields))));
  };
  CHECK(potion("duration:4") == potion("duration:4,show_icon:1b"));
  CHECK(potion("show_particles:0b") == potion("show_particles:0b,show_icon:0b"));
  CHECK(potion("show_particles:0b") != potion("show_particles:0b,show_icon:1b"));
}

TEST_CASE("each component that a creative client can make has a form in NBT") {
  int kinds = 0;
  for (std::int32_t type = 0; type < std::ssize(tables::data_component_types); ++type) {
    INFO(tables::data_component_types.at(type));
    for (const auto& sample :
         {bytes{}, bytes{1}, bytes{1, 1}, bytes(1), bytes(2), bytes(4), bytes(5)}) {
      if (const auto checked = protocol::checked_component(type, sample)) {
        CHECK(must(syntax::component_from_nbt(type, syntax::component_to_nbt(type, *checked)))
              == *checked);
        ++kinds;
        break;
      }
    }
  }
  CHECK(kinds >= 35);
}
