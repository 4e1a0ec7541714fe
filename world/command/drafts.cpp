#include "world/command/drafts.hpp"

namespace apiary {

drafts::drafts(std::span<const owner_definition> owners, std::span<const global_ptr> initial) {
  current_.update(initial);
  for (std::size_t number = 0; number < owners.size(); ++number)
    entries_[key_of(initial[number]->name())] = {&owners[number], initial[number]->type()};
}

void drafts::grant(const petition& asked) {
  auto& state = draft_of(asked.owner);
  entries_.at(asked.owner).owner->requests.deliver(state, asked.request);
}

std::vector<global_ptr> drafts::take() {
  replaced_.clear();
  std::vector<global_ptr> taken;
  for (auto& [key, one] : entries_)
    if (one.draft)
      taken.push_back(std::move(one.draft));
  return taken;
}

global_state& drafts::draft_of(std::uint32_t key) {
  const auto found = entries_.find(key);
  ensure(found != entries_.end(), "global state is changed that has no owner");
  auto& [owner, type, draft] = found->second;
  if (!draft) {
    draft = owner->copy(*replaced_.emplace_back(current_.find(type)));
    current_.update(draft);
  }
  return *draft;
}

} // namespace apiary
