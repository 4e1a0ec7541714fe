#pragma once

#include <unistd.h>

namespace apiary {

/// Makes spdlog's default logger print as vanilla does, `[12:00:00] [Server thread/INFO]: text`,
/// which hosting panels parse. Lines go out at once, but logging never waits for their reader.
/// Call it before other threads log.
void start_logging(int descriptor = STDOUT_FILENO);

/// Waits until all that was logged is written, unless the reader has stalled. A thread that logs
/// after this does no harm.
void stop_logging();

} // namespace apiary
