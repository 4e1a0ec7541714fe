#pragma once

#include "protocol/text.hpp"
#include "protocol/uuid.hpp"
#include "protocol/writer.hpp"

#include <cstdint>

namespace apiary::protocol::clientbound {

enum class boss_color : std::uint8_t { pink, blue, red, green, yellow, purple, white };

enum class boss_overlay : std::uint8_t { progress, notched_6, notched_10, notched_12, notched_20 };

struct boss_event {
  /// `add` sends every field, an update only its own. A client disconnects on an update of a bar
  /// that it does not show.
  enum class kind : std::uint8_t {
    add,
    remove,
    update_progress,
    update_name,
    update_style,
    update_properties,
  };

  uuid id;
  kind action = kind::add;
  text name;
  /// From 0 to 1.
  float progress = 0;
  boss_color color = boss_color::white;
  boss_overlay overlay = boss_overlay::progress;
  bool darken_screen = false;
  bool play_music = false;
  bool create_fog = false;
};

struct set_title_text {
  text content;
};

/// Shown with the next title, or with the one on the screen.
struct set_subtitle_text {
  text content;
};

struct set_action_bar_text {
  text content;
};

/// In ticks. The defaults are a client's own.
struct set_titles_animation {
  std::int32_t fade_in = 10;
  std::int32_t stay = 70;
  std::int32_t fade_out = 20;
};

struct clear_titles {
  bool reset_times = false;
};

void encode(writer& out, const boss_event& packet);
void encode(writer& out, const set_title_text& packet);
void encode(writer& out, const set_subtitle_text& packet);
void encode(writer& out, const set_action_bar_text& packet);
void encode(writer& out, const set_titles_animation& packet);
void encode(writer& out, const clear_titles& packet);

} // namespace apiary::protocol::clientbound
