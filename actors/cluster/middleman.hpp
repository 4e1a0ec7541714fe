#pragma once

// CAF's middleman on our own event loop and connections.
//
// CAF's own sockets let anyone reach its parser. Relaying to them through a socket pair would be
// safe too, but it wakes two more threads for every message, and wake-ups are most of the cost.

#include "actors/cluster/connection.hpp"
#include "actors/cluster/event_loop.hpp"

#include <caf/fwd.hpp>
#include <caf/io/fwd.hpp>

namespace apiary::cluster {

void load_middleman(caf::actor_system_config& config);

/// The actor that speaks CAF's protocol with other nodes.
caf::actor broker_of(caf::actor_system& system);

/// The loop on the middleman's thread.
event_loop& loop_of(caf::actor_system& system);

/// Presents a connection to the middleman, and takes over its stream.
caf::io::scribe_ptr make_scribe(caf::actor_system& system, const connection_ptr& line);

} // namespace apiary::cluster
