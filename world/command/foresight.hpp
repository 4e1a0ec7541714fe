#pragma once

// Guesses what commands will borrow, so that one loan serves many. A wrong guess costs only time.

#include "world/command/command_source.hpp"
#include "world/command/command_world.hpp"

namespace apiary {

/// What the arguments of one form name.
void foresee_form(const syntax::parsed_command& form, const command_source& source,
                  command_world& server);

/// For a line that has not started. Its later forms may never run, or run elsewhere, so only the
/// players and single entities that those name count.
void foresee_line(const syntax::parsed_command& line, const command_source& source,
                  command_world& server);

} // namespace apiary
