#pragma once

namespace apiary::bench {

/// What a message costs where all of a node's pass: in its post office, and in CAF's one queue.
void measure_mail();

} // namespace apiary::bench
