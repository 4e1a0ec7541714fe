#include "actors/clock/host_actors.hpp"

#include "world/owner/owner.hpp"

namespace apiary {

result<> add_host_actors(post_office& office, const game_definition& game,
                         const clock_options& options, clock_listener& listener,
                         command_services services) {
  const auto& book = office.book();
  std::vector<rules_ptr> built_in;
  for (const auto& dimension : book.built_in_dimensions()) {
    auto laws = book.open(dimension);
    if (!laws)
      return tl::unexpected{laws.error()};
    built_in.push_back(std::move(*laws));
  }

  std::vector<global_ptr> states;
  for (const auto& definition : game.owners) {
    const auto where = address::of_owner(states.size());
    states.push_back(definition.initial(*built_in.front()));
    office.add(std::make_unique<owner>(where, definition, states.back(), book.options.seed));
  }
  office.add(std::make_unique<command_runner>(book, built_in, game, states, std::move(services)));
  office.add(std::make_unique<frame_clock>(options, states, office, listener));
  return {};
}

} // namespace apiary
