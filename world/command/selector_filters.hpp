#pragma once

#include "world/command/command_source.hpp"
#include "world/command/command_world.hpp"

namespace apiary {

/// The tests that a selector's options stand for, from where a source is.
class selector_filters {
public:
  selector_filters(const syntax::selector& wanted, const command_source& source,
                   const command_world& server);

  vec3 origin() const { return origin_; }

  /// Whether only the source's dimension counts.
  bool is_local() const {
    return wanted_.distance || volume_ || wanted_.x || wanted_.y || wanted_.z;
  }

  /// Where the feet of every match are, if the options tell.
  std::optional<box> space_for_feet() const;

  bool accept(entity_ref candidate) const;

private:
  bool accept_place(ecs::row_ref entity) const;
  bool accept_kind(ecs::row_ref entity) const;
  bool accept_labels(ecs::row_ref entity) const;
  bool accept_scores(ecs::row_ref entity) const;
  bool accept_data(entity_ref candidate) const;

  const syntax::selector& wanted_;
  const command_world& server_;
  vec3 origin_;
  std::optional<box> volume_;
};

} // namespace apiary
