#pragma once

#include "world/owner/owner_definition.hpp"

namespace apiary {

/// Global state as commands have it: the owners' latest versions, and on top of them what this
/// frame's lines have changed. Those drafts go to the owners when the lines are done.
class drafts {
public:
  /// `initial` has the state of each of `owners`.
  drafts(std::span<const owner_definition> owners, std::span<const global_ptr> initial);

  const globals& current() const { return current_; }
  void update(std::span<const global_ptr> states) { current_.update(states); }

  template <class T>
  const T& read() const {
    return current_.get<T>();
  }

  /// The first call in a frame copies the state, so what `read` has returned before is outdated.
  template <class T>
  T& change() {
    return draft_of(key_of(T::name)).template as<T>();
  }

  /// Does at once what the owner would do at the frame's end.
  void grant(const petition& asked);

  std::vector<global_ptr> take();

private:
  struct entry {
    const owner_definition* owner = nullptr;
    ecs::data_id type = 0;
    std::shared_ptr<global_state> draft;
  };

  global_state& draft_of(std::uint32_t key);

  globals current_;
  std::map<std::uint32_t, entry> entries_;
  /// Keeps what `read` has returned alive until the frame's end.
  std::vector<global_ptr> replaced_;
};

} // namespace apiary
