#pragma once

// What entity selectors mean.

#include "world/command/command_source.hpp"
#include "world/command/command_world.hpp"

namespace apiary {

/// Has what `select` will need borrowed along with whatever is required next.
void wish_for(const syntax::selector& wanted, const command_source& source, command_world& server);

/// Ties, and the "arbitrary" order, go by UUID. It fails only while its candidates are not
/// borrowed.
outcome<std::vector<entity_ref>> select(const syntax::selector& wanted,
                                        const command_source& source, command_world& server);

} // namespace apiary
