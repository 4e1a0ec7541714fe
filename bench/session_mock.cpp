#include "bench/session_mock.hpp"

#include "bench/swarm/loopback.hpp"
#include "protocol/uuid.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <array>

namespace apiary::bench {
namespace {

void vouch(int link) {
  std::array<char, 2048> received{};
  const auto size = recv(link, received.data(), received.size(), 0);
  std::string_view name{received.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0))};
  name.remove_prefix(name.find('=') + 1);
  name = name.substr(0, name.find('&'));
  const auto answer = fmt::format("HTTP/1.0 200 OK\r\n\r\n"
                                  R"({{"id":"{}","name":"{}"}})",
                                  to_string(offline_uuid(name)), name);
  send(link, answer.data(), answer.size(), MSG_NOSIGNAL);
}

} // namespace

session_mock::session_mock() : door_{bind_on_loopback()} {
  listen(door_.first, SOMAXCONN);
  thread_ = std::thread{[door = door_.first] {
    for (int link = 0; (link = accept4(door, nullptr, nullptr, SOCK_CLOEXEC)) >= 0; close(link))
      vouch(link);
  }};
}

session_mock::~session_mock() {
  shutdown(door_.first, SHUT_RDWR);
  thread_.join();
  close(door_.first);
}

std::string session_mock::url() const {
  return fmt::format("http://127.0.0.1:{}", door_.second);
}

} // namespace apiary::bench
