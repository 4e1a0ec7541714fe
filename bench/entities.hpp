#pragma once

namespace apiary::bench {

/// 50,000 walkers that never pause, beside the floor.
void measure_pen();
/// 50,000 walkers and 50,000 items, on threads and on processes.
void measure_crowd();
/// Ten times as many, and what each takes of memory.
void measure_million();
/// Commands that hit walkers.
void measure_damage();
/// Items that lie still.
void measure_rest();

} // namespace apiary::bench
