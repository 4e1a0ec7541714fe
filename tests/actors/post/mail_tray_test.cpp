#include "actors/post/mail_tray.hpp"

#include <doctest/doctest.h>

namespace apiary {
namespace {

constexpr address a_connection{role::connection, 0, 1};

/// Letters are told apart by their rounds, which count from 1 in the order of sending.
struct watched_tray {
  using deliveries = std::vector<std::vector<std::uint64_t>>;

  void put(address to, payload content, std::uint64_t frame = 0) {
    tray.put({{}, to, {frame, ++sent}, std::move(content)});
  }

  std::uint64_t sent = 0;
  deliveries delivered;
  mail_tray tray{[this](delivery&& arrived) {
    auto& rounds = delivered.emplace_back();
    for (const auto& mail : arrived.held)
      rounds.push_back(mail.when.round);
    rounds.push_back(arrived.mail.when.round);
  }};
};

TEST_CASE_FIXTURE(watched_tray, "players' packets reach the clock with whatever wakes it next") {
  put(clock_address, input{.kind = input_kind::packet});
  put(clock_address, input{.kind = input_kind::packet});
  CHECK(delivered.empty());
  put(clock_address, wake_up{});
  put(clock_address, input{.kind = input_kind::packet});
  put(clock_address, input{.kind = input_kind::leave});
  put(clock_address, wake_up{});
  CHECK(delivered == deliveries{{1, 2, 3}, {4, 5}, {6}});
}

TEST_CASE_FIXTURE(watched_tray, "a connection hears its client at once") {
  put(a_connection, input{.kind = input_kind::packet});
  CHECK(delivered == deliveries{{1}});
}

TEST_CASE_FIXTURE(watched_tray, "views wait for the end of their frame, unless that has passed") {
  put(a_connection, view{}, 7);
  put(a_connection, view{}, 7);
  CHECK(delivered.empty());
  put(a_connection, flush{.letters = 3}, 7);
  put(a_connection, view{}, 7);
  put(a_connection, view{}, 8);
  CHECK(delivered == deliveries{{1, 2, 3}, {4}});
}

} // namespace
} // namespace apiary
