#pragma once

#include <cstdint>
#include <string>

namespace apiary::protocol {

class reader;

enum class arm : std::uint8_t { left, right };
enum class chat_visibility : std::uint8_t { full, system, hidden };
enum class particle_status : std::uint8_t { all, decreased, minimal };

/// A client's options, sent in configuration and again in play whenever they change.
struct client_information {
  std::string language = "en_us";
  /// As the client states it, which may be anything: clamp it.
  std::int8_t view_distance = 2;
  chat_visibility chat = chat_visibility::full;
  bool chat_colors = true;
  std::uint8_t skin_parts = 0;
  arm main_hand = arm::right;
  bool text_filtering = false;
  bool allows_listing = false;
  particle_status particles = particle_status::all;

  friend bool operator==(const client_information&, const client_information&) = default;
};

client_information read_client_information(reader& in);

} // namespace apiary::protocol
