#pragma once

#include "protocol/packet_batch.hpp"
#include "world/column/column.hpp"

namespace apiary {

/// The packet that carries a whole column. It is encoded once for each version.
const shared_bytes& chunk_packet(const column& blocks);

/// Adds the packets that turn one version of a column into another.
void add_block_changes(protocol::packet_batch& out, const column& before, const column& after);

} // namespace apiary
