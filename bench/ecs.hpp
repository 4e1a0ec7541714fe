#pragma once

namespace apiary::bench {

/// The ECS alone, beside bevy_ecs if bench/run has installed that.
void measure_ecs();

} // namespace apiary::bench
