#include "actors/post/mail_tray.hpp"

namespace apiary {

void mail_tray::put(message&& mail) {
  // It is held while delivering too, or another thread could get ahead with later mail.
  const std::scoped_lock lock{mutex_};
  if (can_wait(mail)) {
    held_.reserve(usually_held_);
    held_.push_back(std::move(mail));
    return;
  }
  if (std::holds_alternative<flush>(mail.content))
    flushed_frame_ = mail.when.frame;
  if (!held_.empty())
    usually_held_ = held_.size() + held_.size() / 8;
  deliver_({std::exchange(held_, {}), std::move(mail)});
}

bool mail_tray::can_wait(const message& mail) const {
  if (const auto* heard = std::get_if<input>(&mail.content))
    return heard->kind == input_kind::packet && mail.to == clock_address;
  // A view from another node may trail the end of its frame.
  return std::holds_alternative<view>(mail.content) && mail.when.frame > flushed_frame_;
}

} // namespace apiary
