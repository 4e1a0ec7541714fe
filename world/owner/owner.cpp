#include "world/owner/owner.hpp"

namespace apiary {

void owner::receive(message mail) {
  auto& order = std::get<settle>(mail.content);
  const auto before = state_;
  apply(order);

  settled answer{.lasts_for_session = definition_.remembered == memory_span::session,
                 .next_due = next_due()};
  const auto show = [&](const global_state* known) {
    audience listeners;
    if (definition_.show)
      definition_.show(listeners, known, *state_, order.tick);
    return listeners.take();
  };
  if (state_ != before) {
    answer.state = state_;
    answer.changes = show(before.get());
  }
  if (order.greets)
    answer.greeting = show(nullptr);
  send(clock_address, mail.when, std::move(answer));
}

void owner::apply(settle& order) {
  if (order.draft)
    state_ = std::move(order.draft);
  const bool is_due = order.advances && next_due() <= order.tick + 1;
  if (!is_due && order.petitions.empty())
    return;

  const auto next = definition_.copy(*state_);
  if (is_due)
    definition_.advance(*next, {order.tick + 1, seed_});
  std::ranges::stable_sort(order.petitions, {}, &petition::source);
  for (const auto& asked : order.petitions)
    definition_.requests.deliver(*next, asked.request);
  state_ = next;
}

} // namespace apiary
