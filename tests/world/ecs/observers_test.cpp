#include "tests/support/death.hpp"
#include "world/ecs/observers.hpp"

namespace apiary::ecs {
namespace {

struct stung {
  static constexpr std::string_view name = "test:stung";
  std::string victim;
};

struct swarmed {
  static constexpr std::string_view name = "test:swarmed";
};

observers<std::string> two_sting_observers() {
  observers<std::string> watching;
  watching.on<stung>([](std::string& log, const stung& event) { log += "ouch " + event.victim; });
  watching.on<stung>([](std::string& log, const stung&) { log += '!'; });
  return watching;
}

TEST_CASE("observers are called in the order added, with the event and its context") {
  std::string log;
  two_sting_observers().trigger(log, stung{"Alex"});
  CHECK(log == "ouch Alex!");
}

TEST_CASE("an encoded event reaches the same observers") {
  std::string log;
  two_sting_observers().deliver(log, encode_event(stung{"Steve"}));
  CHECK(log == "ouch Steve!");
}

TEST_CASE("an event that nobody observes is dropped") {
  std::string log;
  two_sting_observers().trigger(log, swarmed{});
  two_sting_observers().deliver(log, encode_event(swarmed{}));
  CHECK(log.empty());
}

TEST_CASE("an event that does not match its encoding stops the process") {
  std::string log;
  auto event = encode_event(stung{"Alex"});
  event.pop_back();
  CHECK(test::dies_saying("does not match", [&] { two_sting_observers().deliver(log, event); }));
}

} // namespace
} // namespace apiary::ecs
