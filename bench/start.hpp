#pragma once

namespace apiary::bench {

/// From starting the process to its first answer.
void measure_start();

} // namespace apiary::bench
