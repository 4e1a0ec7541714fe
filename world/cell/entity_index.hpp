#pragma once

#include "world/entity/rows.hpp"

namespace apiary {

/// Finds a cell's entities by type and by tag. It hears only of arrivals: handles tell by
/// themselves that their entity has gone, and are then weeded out.
class entity_index {
public:
  explicit entity_index(const ecs::store& entities) : entities_{entities} {}

  void add(ecs::entity arrival);

  /// Appends those that have one of the types or tags.
  void find(const selection& wanted, std::vector<ecs::entity>& found);

private:
  void weed();

  const ecs::store& entities_;
  absl::flat_hash_map<entity_type, std::vector<ecs::entity>> by_type_;
  absl::flat_hash_map<std::string, std::vector<ecs::entity>> by_tag_;
  std::size_t added_since_weeding_ = 0;
};

} // namespace apiary
