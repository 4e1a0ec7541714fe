#pragma once

// How an entity looks to those who watch it.

#include "protocol/packet_batch.hpp"
#include "world/ecs/store.hpp"

namespace apiary {

/// Adds what has changed since the entity was last shown, and notes that it has been.
void add_entity_update(protocol::packet_batch& out, ecs::row_ref entity);

/// Adds the packets that make the entity appear.
void add_entity_spawn(protocol::packet_batch& out, ecs::row_ref entity);

} // namespace apiary
