#pragma once

#include "world/block/workspace.hpp"

namespace apiary {

/// What an observer of block work is given.
struct work_site {
  workspace& world;
  /// The entity that asked for the work. It may have gone since.
  uuid source;
  /// What the rules watch.
  const globals& shared;
  requests& out;

  /// These two are as for a `subject`.
  void announce(const text& message) const {
    out.lines.push_back({.rank = block_work::proposal,
                         .speaker = source,
                         .kind = line_kind::announcement,
                         .message = encoded(message)});
  }

  template <class T, class Request>
  void ask(const Request& request) const {
    out.petitions.push_back({key_of(T::name), source, ecs::encode_event(request)});
  }
};

/// One frame's block work, run on one thread in its fixed order.
class block_phase {
public:
  block_phase(std::vector<block_work> work, const ecs::observers<work_site>& observers);

  /// What to borrow first: each source, and what is close to where it works.
  selection footprint() const;

  /// The results stand only if `world.missed()` is empty afterwards.
  void run(workspace& world, const globals& shared, requests& out) const;

private:
  std::vector<block_work> work_;
  const ecs::observers<work_site>& observers_;
};

} // namespace apiary
