#pragma once

#include "protocol/assert.hpp"
#include "world/ecs/component.hpp"

#include <absl/container/flat_hash_map.h>

#include <functional>

namespace apiary::ecs {

/// One that is only ever triggered on the spot, and so needs no encoding.
template <class Event>
concept local_event = Event::is_local;

/// An event in the form in which it waits, or travels to another actor.
template <named Event>
  requires(!local_event<Event>)
bytes encode_event(const Event& event) {
  auto out = encoded(key_of(Event::name));
  encode(out, event);
  return out;
}

/// Functions that are called, in the order added, when an event happens in a `Context`.
template <class Context>
class observers {
public:
  template <named Event, class Observer>
  void on(Observer observer) {
    auto& kind = kinds_[key_of(Event::name)];
    kind.calls.emplace_back([observer = std::move(observer)](Context& context, const void* event) {
      observer(context, *static_cast<const Event*>(event));
    });
    if constexpr (!local_event<Event>)
      kind.decode_and_trigger = [](const observers& self, Context& context, decoder& in) {
        const auto event = in.read<Event>();
        ensure(in.finished(), "an event does not match its encoding");
        self.trigger(context, event);
      };
  }

  template <named Event>
  void trigger(Context& context, const Event& event) const {
    if (const auto kind = kinds_.find(key_of(Event::name)); kind != kinds_.end())
      for (const auto& call : kind->second.calls)
        call(context, &event);
  }

  /// Triggers what `encode_event` wrote.
  void deliver(Context& context, byte_view event) const {
    decoder in{event};
    if (const auto kind = kinds_.find(in.read<std::uint32_t>()); kind != kinds_.end())
      kind->second.decode_and_trigger(*this, context, in);
  }

private:
  struct event_kind {
    std::vector<std::function<void(Context&, const void*)>> calls;
    void (*decode_and_trigger)(const observers&, Context&, decoder&) = nullptr;
  };

  absl::flat_hash_map<std::uint32_t, event_kind> kinds_;
};

} // namespace apiary::ecs
