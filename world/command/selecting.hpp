#pragma once

// What entity selectors mean.

#include "world/command/context.hpp"

namespace apiary {

/// What must be borrowed before `select` can answer.
selection candidates_of(const syntax::selector& wanted, const command_source& source,
                        const roster& players);

/// Ties, and the "arbitrary" order, go by UUID.
std::vector<ecs::row_ref> select(const syntax::selector& wanted, const command_source& source,
                                 const roster& players, workspace& world);

} // namespace apiary
