#include "world/entity/components.hpp"
#include "world/view/roll_call.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <random>

namespace apiary::test {
namespace {

using id_list = std::vector<std::int32_t>;

id_list ids_in(const ecs::group& members) {
  id_list ids;
  for (const auto& rows : members.tables())
    for (const auto [id] : std::span{rows->values<const network_id>(), rows->size()})
      ids.push_back(id);
  return ids;
}

id_list without(id_list all, const id_list& some) {
  std::erase_if(all, [&](auto id) { return std::ranges::count(some, id) > 0; });
  return all;
}

TEST_CASE("a roll call names who came and went, however the others were shuffled") {
  ecs::store entities;
  const std::array groups{&entities.add_group(), &entities.add_group()};
  std::vector<ecs::entity> all;
  for (std::int32_t id = 1; id <= 60; ++id) {
    ecs::bundle parts;
    parts.set(network_id{id});
    all.push_back(entities.spawn({0, static_cast<std::uint64_t>(id)}, parts, *groups[0]));
  }
  ecs::bundle mark;
  mark.set(marks{});

  std::mt19937 random{1};
  roll_call roll;
  id_list before;
  for (int round = 0; round < 500; ++round) {
    for (auto count = random() % 4; count > 0; --count) {
      entities.move_to(all[random() % all.size()], *groups[random() % 2]);
      entities.put_to_sleep(all[random() % all.size()]);
      if (const auto one = all[random() % all.size()]; entities.row(one).rows->has<marks>())
        entities.remove(one, ecs::component_id<marks>());
      else
        entities.add(one, mark);
    }
    const auto& present = round % 50 == 49 ? entities.default_group() : *groups[0];
    const auto now = ids_in(present);
    const auto [arrived, left] = roll.take(present);
    std::ranges::sort(before);
    REQUIRE((arrived == without(now, before)));
    REQUIRE((left == without(before, now)));
    before = now;
  }
}

} // namespace
} // namespace apiary::test
