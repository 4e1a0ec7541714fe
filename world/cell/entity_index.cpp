#include "world/cell/entity_index.hpp"

namespace apiary {

void entity_index::add(ecs::entity arrival) {
  const auto row = entities_.row(arrival);
  by_type_[row.get<identity>().type].push_back(arrival);
  if (const auto* tags = row.find<entity_tags>())
    for (const auto& tag : tags->values)
      by_tag_[tag].push_back(arrival);
  if (++added_since_weeding_ > entities_.size() + 64)
    weed();
}

void entity_index::find(const selection& wanted, std::vector<ecs::entity>& found) {
  const auto look_up = [&](const auto& lists, const auto& keys) {
    for (const auto& key : keys)
      if (const auto list = lists.find(key); list != lists.end())
        std::ranges::copy_if(list->second, std::back_inserter(found),
                             [&](ecs::entity one) { return entities_.alive(one); });
  };
  look_up(by_type_, wanted.entities_of_type);
  look_up(by_tag_, wanted.entities_with_tag);
}

void entity_index::weed() {
  const auto is_spent = [&](auto& entry) {
    std::erase_if(entry.second, [&](ecs::entity one) { return !entities_.alive(one); });
    return entry.second.empty();
  };
  absl::erase_if(by_type_, is_spent);
  absl::erase_if(by_tag_, is_spent);
  added_since_weeding_ = 0;
}

} // namespace apiary
