#pragma once

#include "protocol/bytes.hpp"

namespace apiary::protocol {

/// A packet as a zlib stream.
///
/// Many clients get the same large packets, such as columns, so each thread remembers up to 8 MiB
/// of its results. The first bytes, which say what a packet is about, play no part in that: so like
/// columns in different places are compressed only once, too.
bytes deflate(byte_view packet);

} // namespace apiary::protocol
