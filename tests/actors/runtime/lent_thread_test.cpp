#include "actors/runtime/caf_runtime.hpp"
#include "actors/runtime/lent_thread.hpp"

#include <caf/actor_system.hpp>
#include <caf/event_based_actor.hpp>
#include <doctest/doctest.h>

#include <future>

namespace apiary {
namespace {

TEST_CASE("a lent thread runs one message of one actor, and leaves the rest to the workers") {
  std::array<std::promise<std::thread::id>, 3> threads;
  caf_runtime runtime{1};
  lent_thread lent{runtime.system()};
  const auto note_thread = [&threads] {
    return caf::behavior{[&threads](std::int32_t index) {
      threads.at(static_cast<std::size_t>(index)).set_value(std::this_thread::get_id());
    }};
  };
  const auto first = runtime.system().spawn<caf::lazy_init>(note_thread);
  const auto second = runtime.system().spawn<caf::lazy_init>(note_thread);
  lent.run([&] {
    CHECK(lent_thread::vacant() == &lent);
    first->eq_impl(caf::make_message_id(), nullptr, &lent, 0);
    CHECK(lent_thread::vacant() == nullptr);
    first->eq_impl(caf::make_message_id(), nullptr, &lent, 1);
    second->eq_impl(caf::make_message_id(), nullptr, &lent, 2);
  });
  CHECK((threads[0].get_future().get() == std::this_thread::get_id()));
  CHECK((threads[1].get_future().get() != std::this_thread::get_id()));
  CHECK((threads[2].get_future().get() != std::this_thread::get_id()));
}

} // namespace
} // namespace apiary
