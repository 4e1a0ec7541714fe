#include "world/owner/owner_definition.hpp"

namespace apiary {

std::vector<tiding> audience::take() {
  finish_tiding();
  return std::exchange(tidings_, {});
}

protocol::packet_batch& audience::batch_for(uuid player, const std::string& dimension) {
  if (tidings_.empty() || tidings_.back().player != player
      || tidings_.back().dimension != dimension) {
    finish_tiding();
    tidings_.push_back({player, dimension});
  }
  return last_packets_;
}

void audience::finish_tiding() {
  if (!tidings_.empty())
    tidings_.back().packets = std::make_shared<bytes>(last_packets_.take());
}

} // namespace apiary
