#include "actors/post/trace.hpp"

#include "world/cell/sealed_message.hpp"

#include <schemas/messages_generated.h>

#include <algorithm>
#include <map>

namespace apiary {
namespace {

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string detail_of(const payload& content) {
  if (const auto* order = std::get_if<barrier>(&content)) {
    std::string detail = wire::EnumNameStep(static_cast<wire::Step>(order->action));
    for (const auto& state : order->states)
      detail += fmt::format(" {}", state->name());
    return detail;
  }
  if (const auto* answer = std::get_if<loan>(&content))
    return counted(answer->lent.rows.size(), "row");
  if (const auto* heard = std::get_if<input>(&content))
    return wire::EnumNameInputKind(static_cast<wire::InputKind>(heard->kind));
  if (const auto* arrivals = std::get_if<hand_over>(&content))
    return counted(arrivals->contents.rows.size(), "row");
  if (const auto* sent = std::get_if<effects>(&content))
    return counted(sent->list.size(), "effect");
  if (const auto* border = std::get_if<halo>(&content))
    return counted(border->columns.size(), "column") + ", "
           + counted(border->bodies.size(), "list");
  if (const auto* order = std::get_if<make_land>(&content))
    return counted(order->columns.size(), "column");
  if (const auto* seen = std::get_if<view>(&content))
    return counted(seen->tiles.size(), "tile");
  if (const auto* post = std::get_if<plugin_post>(&content);
      post != nullptr && !post->mails.empty())
    return wire::EnumNamePluginWord(static_cast<wire::PluginWord>(post->mails.front().kind));
  if (const auto* answer = std::get_if<settled>(&content); answer != nullptr && answer->state)
    return std::string{answer->state->name()};
  return {};
}

std::string_view phase_name(phase part) {
  return wire::EnumNamePhase(static_cast<wire::Phase>(part));
}

std::string label_of(const trace_event& event) {
  return fmt::format("{}{}{}", event.type, event.detail.empty() ? "" : " ", event.detail);
}

} // namespace

trace_event trace_event::of(const message& mail) {
  return {mail.when, mail.from, mail.to, name_of(mail.content), detail_of(mail.content)};
}

std::string to_string(const trace_event& event) {
  return fmt::format("frame {} {}: {} -> {} {}", event.when.frame, phase_name(event.when.part),
                     to_string(event.from), to_string(event.to), label_of(event));
}

void write_text(std::ostream& out, std::span<const trace_event> events) {
  for (const auto& event : events)
    out << to_string(event) << '\n';
}

void write_chrome_json(std::ostream& out, std::span<const trace_event> events) {
  // No user's text is in a trace, so nothing here needs escaping.
  using microseconds = std::chrono::duration<double, std::micro>;
  std::map<address, std::size_t> tracks;
  std::string_view separator = "\n";
  out << '[';
  for (const auto& event : events) {
    const auto [track, is_new] = tracks.try_emplace(event.to, tracks.size() + 1);
    const auto place = fmt::format(R"("pid":{},"tid":{})", event.to.node + 1, track->second);
    if (is_new)
      out << std::exchange(separator, ",\n")
          << fmt::format(R"({{"ph":"M","name":"thread_name",{},"args":{{"name":"{}"}}}})", place,
                         to_string(event.to));
    out << std::exchange(separator, ",\n")
        << fmt::format(R"({{"ph":"X","name":"{}","cat":"{}",{},"ts":{:.3f},"dur":{:.3f},)"
                       R"("args":{{"from":"{}","frame":{}}}}})",
                       label_of(event), phase_name(event.when.part), place,
                       microseconds{event.start}.count(), microseconds{event.duration}.count(),
                       to_string(event.from), event.when.frame);
  }
  out << "\n]\n";
}

void trace_recorder::start() {
  const std::lock_guard lock{mutex_};
  events_.clear();
  recording_ = true;
}

void trace_recorder::record(trace_event event) {
  const std::lock_guard lock{mutex_};
  if (recording_ && events_.size() < max_events)
    events_.push_back(std::move(event));
}

std::vector<trace_event> trace_recorder::stop() {
  const std::lock_guard lock{mutex_};
  recording_ = false;
  // An answer may have been recorded while its question was still being passed on.
  std::ranges::stable_sort(events_, {}, &trace_event::start);
  return std::exchange(events_, {});
}

} // namespace apiary
