#pragma once

namespace apiary::bench {

/// 1,000 who walk, spread out and in a crowd.
void measure_spread();
void measure_throng();
/// Both, with and without it.
void measure_encryption();
/// 500 who join in ten seconds.
void measure_joins();
/// 50,000 pigs, and one player who watches.
void measure_pigs();
/// As few as flying-squid can take.
void measure_party();

} // namespace apiary::bench
