#include "actors/settings/usable_cores.hpp"

#include <sched.h>

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <thread>

namespace apiary {

int usable_cores(const std::filesystem::path& quota_file) {
  std::int64_t cores = std::thread::hardware_concurrency();
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0)
    cores = CPU_COUNT(&allowed);

  // Without a limit the quota is the word "max", and reading it fails.
  std::int64_t quota = 0;
  std::int64_t period = 0;
  if (std::ifstream file{quota_file}; file >> quota >> period && period > 0)
    cores = std::min(cores, (quota + period - 1) / period);
  return std::max(1, static_cast<int>(cores));
}

} // namespace apiary
