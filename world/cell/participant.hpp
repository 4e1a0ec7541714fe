#pragma once

#include "world/cell/messages.hpp"

namespace apiary {

/// The logic of an actor, without a runtime: it takes messages one at a time and leaves the
/// messages that it sends in an outbox. CAF runs it in the server, a seeded scheduler in tests.
class participant {
public:
  explicit participant(address self) : self_{self} {}
  participant(const participant&) = delete;
  participant& operator=(const participant&) = delete;
  virtual ~participant() = default;

  virtual void receive(message mail) = 0;

  address self() const { return self_; }
  std::vector<message> take_sent() { return std::exchange(sent_, {}); }

  /// Whether it has done its last work, and wants no more mail.
  bool retired() const { return retired_; }

protected:
  void send(address to, stamp when, payload content) {
    sent_.push_back({self_, to, when, std::move(content)});
  }

  /// Messages are large, so growing the outbox by steps takes long.
  void expect_to_send(std::size_t count) { sent_.reserve(sent_.size() + count); }

  void retire() { retired_ = true; }

private:
  address self_;
  std::vector<message> sent_;
  bool retired_ = false;
};

} // namespace apiary
