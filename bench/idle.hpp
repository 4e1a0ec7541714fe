#pragma once

namespace apiary::bench {

/// Servers without players.
void measure_idle();

} // namespace apiary::bench
