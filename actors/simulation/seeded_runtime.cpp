#include "actors/simulation/seeded_runtime.hpp"

#include "actors/post/batch.hpp"

namespace apiary::simulation {
namespace {

std::uint64_t link_between(address from, address to) {
  return hash_of(from.kind, from.node, from.x, from.z, from.dimension, to.dimension, to.kind,
                 to.node, to.x, to.z);
}

message through_the_wire(const message& mail) {
  const auto sealed = seal(mail);
  const auto copies = decode_batch(0, encode_batch(0, {&sealed, 1}));
  ensure(copies && copies->size() == 1, "a message does not survive its encoding");
  return unseal(copies->front());
}

} // namespace

seeded_runtime::seeded_runtime(std::uint64_t seed, worker_pool& jobs, bool encodes_mail)
    : seed_{seed}, jitter_{static_cast<std::int64_t>(seed), 0, {}, "jitter"}, jobs_{jobs},
      encodes_mail_{encodes_mail} {}

void seeded_runtime::send(std::uint64_t link, std::function<void()> arrival) {
  auto& last = last_arrival_[link];
  last = std::max(last, elapsed_ + delay_on(link));
  under_way_.emplace(last, std::move(arrival));
  if (last_arrival_.size() > 4 * under_way_.size() + 64)
    absl::erase_if(last_arrival_, [&](const auto& entry) { return entry.second < elapsed_; });
}

bool seeded_runtime::step() {
  if (under_way_.empty())
    return false;
  const auto next = under_way_.extract(under_way_.begin());
  elapsed_ = next.key();
  next.mapped()();
  return true;
}

void seeded_runtime::release_frame() {
  skipped_ += std::max(frame_due_at_ - now(), duration{});
  std::exchange(next_frame_, nullptr)();
}

mailbox seeded_runtime::spawn(post_office& office, std::unique_ptr<participant> logic) {
  return [this, &office, actor = std::shared_ptr{std::move(logic)}](message mail) {
    const bool is_for_clock = mail.to == clock_address;
    const bool is_input =
        is_for_clock && (mail.from.kind == role::connection || mail.from.kind == role::outside);
    const auto from = mail.from;
    const auto to = mail.to;
    auto arrival = [this, &office, actor, is_input,
                    copy = delivery{.mail = encodes_mail_ ? through_the_wire(mail)
                                                          : std::move(mail)}]() mutable {
      inputs_heard_ += static_cast<std::uint64_t>(is_input);
      if (!actor->retired())
        office.process(*actor, copy);
    };
    if (is_for_clock && from == clock_address)
      next_frame_ = std::move(arrival);
    else
      send(link_between(from, to), std::move(arrival));
  };
}

void seeded_runtime::call_at(std::chrono::nanoseconds time, std::function<void()> action) {
  frame_due_at_ = time;
  action();
}

seeded_runtime::duration seeded_runtime::delay_on(std::uint64_t link) {
  // Some links are always slow, and any may stall now and then.
  const std::uint32_t usual = 250U << (hash_of(seed_, link) % 6);
  const std::uint32_t stall = jitter_.below(16) == 0 ? 64 : 1;
  return duration{1 + jitter_.below(usual * stall)};
}

} // namespace apiary::simulation
