#include "actors/post/post_office.hpp"

#include "actors/post/batch.hpp"
#include "world/base/fork_meter.hpp"
#include "world/base/occupation.hpp"
#include "world/cell/dimension.hpp"
#include "world/cell/land_maker.hpp"
#include "world/view/cell_views.hpp"

#include <absl/container/inlined_vector.h>

#include <algorithm>

namespace apiary {
namespace {

/// A message of about this size goes in bulk, so that it does not hold up the small ones.
constexpr std::size_t bulk_bytes = std::size_t{64} << 10U;

bool lasts_one_epoch(address actor) {
  return actor.kind == role::cell || actor.kind == role::dimension || actor.kind == role::commands
         || actor.kind == role::owner;
}

bool leads_frames(address actor) {
  return actor.kind == role::clock || actor.kind == role::dimension;
}

/// As an operator is told, unless the actor says more.
const char* work_of(address actor) {
  constexpr std::array by_role{"clock",         "commands",        "leading cells", "mail",
                               "connections",   "outside",         "global state",  "disk",
                               "actor plugins", "generating land", "logins",        "monitor"};
  return by_role.at(static_cast<std::size_t>(actor.kind));
}

bool is_bulk(const sealed_message& mail) {
  // Inputs and plugins' mail must keep their order. Everything else is counted or awaited.
  if (mail.to.kind == role::clock || mail.to.kind == role::plugin)
    return false;
  constexpr std::size_t usual_column_bytes = 4096;
  auto size = mail.buffer.size();
  for (const auto& attached : mail.attachments) {
    if (const auto* packets = std::get_if<shared_bytes>(&attached))
      size += (*packets)->size();
    else if (std::holds_alternative<column_ptr>(attached))
      size += usual_column_bytes;
  }
  return size >= bulk_bytes;
}

} // namespace

post_office::post_office(node_number self, const rule_book& book, actor_runtime& runtime,
                         trace_recorder& recorder)
    : self_{self}, book_{book}, runtime_{runtime}, recorder_{recorder} {}

void post_office::connect(transport& link, std::uint64_t run_id) {
  const lock held{mutex_};
  transport_ = &link;
  run_id_ = run_id;
}

bool post_office::congested() const {
  const lock held{mutex_};
  return transport_ != nullptr && transport_->congested();
}

std::size_t post_office::unread() const {
  const lock held{mutex_};
  std::size_t count = 0;
  for (const auto& [actor, box] : mailboxes_)
    count += box.unread;
  return count;
}

void post_office::add(std::unique_ptr<participant> logic) {
  const auto where = logic->self();
  const lock held{mutex_};
  if (!closed_)
    mailboxes_.emplace(
        where, recipient{std::make_shared<mailbox>(runtime_.spawn(*this, std::move(logic)))});
}

void post_office::begin_epoch(std::uint32_t epoch) {
  begin_epoch(lock{mutex_}, epoch);
}

void post_office::post(message mail) {
  std::vector<message> local;
  local.push_back(std::move(mail));
  auto outbound = take_outbound(local);
  dispatch(lock{mutex_}, std::move(local), std::move(outbound));
}

result<> post_office::receive_batch(byte_view batch) {
  return decode_batch(run_id_, batch).map([&](const std::vector<sealed_message>& sealed) {
    std::vector<message> local;
    std::ranges::transform(sealed, std::back_inserter(local), unseal);
    auto outbound = take_outbound(local);
    dispatch(lock{mutex_}, std::move(local), std::move(outbound));
  });
}

bool post_office::process(participant& logic, delivery& arrived) {
  const occupied note{occupation{logic.self(), work_of(logic.self())}};
  auto& [earlier, mail] = arrived;
  for (auto& one : earlier)
    if (auto event = hand_in(logic, one))
      recorder_.record(std::move(*event));
  const auto epoch = mail.when.epoch;
  auto event = hand_in(logic, mail);
  auto local = logic.take_sent();
  if (watcher_ && leads_frames(logic.self()))
    for (const auto& sent : local)
      watcher_->on_sent(sent);
  auto outbound = take_outbound(local);

  lock held{mutex_};
  if (const auto box = mailboxes_.find(logic.self()); box != mailboxes_.end())
    box->second.unread -= std::min(box->second.unread, earlier.size() + 1);
  // It leaves before its last words go out, so that an answer to them starts a new cell.
  if (logic.retired() && (epoch == epoch_ || !lasts_one_epoch(logic.self())))
    mailboxes_.erase(logic.self());
  dispatch(std::move(held), std::move(local), std::move(outbound), logic.self().kind == role::cell);
  if (event) {
    event->sending = runtime_.now() - event->start - event->duration;
    recorder_.record(std::move(*event));
  }
  return !logic.retired();
}

void post_office::resume() {
  flush(lock{mutex_});
}

void post_office::close() {
  const lock held{mutex_};
  closed_ = true;
  transport_ = nullptr;
  // Actors close their files as they go, and a simulation must repeat that in the same order.
  const std::map<address, recipient> in_order{mailboxes_.begin(), mailboxes_.end()};
  mailboxes_.clear();
}

std::optional<trace_event> post_office::hand_in(participant& logic, message& mail) {
  std::optional<trace_event> event;
  std::optional<fork_meter> forks;
  if (recorder_.recording()) {
    event = trace_event::of(mail);
    event->start = runtime_.now();
    forks.emplace([this] { return runtime_.now(); });
  }
  if (watcher_ && leads_frames(logic.self()))
    watcher_->on_taken(mail);
  logic.receive(std::move(mail));
  if (event && forks) {
    event->forked = forks->spared();
    event->duration = runtime_.now() - event->start;
  }
  return event;
}

std::vector<sealed_message> post_office::take_outbound(std::vector<message>& mails) const {
  const auto leaves = [this](const message& mail) { return mail.to.node != self_; };
  std::vector<sealed_message> outbound;
  for (const auto& mail : mails)
    if (leaves(mail))
      outbound.push_back(seal(mail));
  std::erase_if(mails, leaves);
  return outbound;
}

void post_office::dispatch(lock held, std::vector<message> local,
                           std::vector<sealed_message> outbound, bool was_cell) {
  for (auto& mail : outbound)
    if (is_current(held, mail.to, mail.epoch))
      outgoing_[mail.to.node].push_back(std::move(mail));
  absl::InlinedVector<shared_mailbox, 4> boxes;
  for (const auto& mail : local) {
    auto* box = is_current(held, mail.to, mail.when.epoch) ? find_mailbox(mail) : nullptr;
    boxes.push_back(box != nullptr ? box->deliver : nullptr);
    if (box == nullptr)
      continue;
    unread_by_cells_ += static_cast<std::size_t>(mail.to.kind == role::cell);
    ++box->unread;
  }
  if (was_cell ? --unread_by_cells_ == 0 : !outbound.empty())
    flush(held);
  // Waking an actor takes far longer than finding it, and all of the node's mail needs the lock.
  held.unlock();
  for (std::size_t index = 0; index < local.size(); ++index)
    if (boxes[index])
      (*boxes[index])(std::move(local[index]));
}

bool post_office::is_current(const lock& held, address to, std::uint32_t epoch) {
  begin_epoch(held, epoch);
  return epoch == epoch_ || !lasts_one_epoch(to);
}

void post_office::flush(const lock& /*held*/) {
  if (transport_ == nullptr)
    outgoing_.clear();
  // The host is 0, so it comes last: by then it shows whether the others' batches were too much.
  for (auto entry = outgoing_.rbegin(); entry != outgoing_.rend(); ++entry) {
    auto& [node, mails] = *entry;
    // Back-pressure: while a node cannot get rid of its mail, the host waits for its reports.
    if (mails.empty() || (node == 0 && transport_->congested()))
      continue;
    const auto bulk = std::ranges::stable_partition(mails, std::not_fn(is_bulk));
    if (bulk.begin() != mails.begin())
      transport_->send(node, encode_batch(run_id_, {mails.begin(), bulk.begin()}), false);
    if (!bulk.empty())
      transport_->send(node, encode_batch(run_id_, bulk), true);
    mails.clear();
  }
}

void post_office::begin_epoch(const lock& /*held*/, std::uint32_t epoch) {
  if (epoch <= epoch_)
    return;
  epoch_ = epoch;
  absl::erase_if(mailboxes_, [](const auto& entry) { return lasts_one_epoch(entry.first); });
}

post_office::recipient* post_office::find_mailbox(const message& mail) {
  auto found = mailboxes_.find(mail.to);
  if (found == mailboxes_.end()) {
    auto logic = closed_ ? nullptr : make_receiver(mail);
    if (!logic)
      return nullptr;
    found =
        mailboxes_
            .emplace(mail.to,
                     recipient{std::make_shared<mailbox>(runtime_.spawn(*this, std::move(logic)))})
            .first;
  }
  return &found->second;
}

std::unique_ptr<participant> post_office::make_receiver(const message& mail) {
  auto& pool = runtime_.pool();
  if (mail.to.kind == role::cell)
    return std::make_unique<cell>(mail.to, book_, pool, make_cell_views(pool));
  // Land may be delivered after its dimension has been removed.
  if (mail.to.kind == role::dimension && mail.from.kind != role::maker)
    return std::make_unique<dimension>(mail.to, book_, pool);
  if (mail.to.kind == role::maker)
    return std::make_unique<land_maker>(mail.to, book_, runtime_.background_pool());
  return nullptr;
}

} // namespace apiary
