#include "protocol/client_information.hpp"

#include "protocol/reader.hpp"

namespace apiary::protocol {

client_information read_client_information(reader& in) {
  return {.language = in.string(16),
          .view_distance = in.i8(),
          .chat = in.enumerator(chat_visibility::hidden, "chat visibility"),
          .chat_colors = in.boolean(),
          .skin_parts = in.u8(),
          .main_hand = in.enumerator(arm::right, "main hand"),
          .text_filtering = in.boolean(),
          .allows_listing = in.boolean(),
          .particles = in.enumerator(particle_status::minimal, "particle status")};
}

} // namespace apiary::protocol
