#pragma once

#include <filesystem>

namespace apiary {

/// The most that an operator may ask for.
inline constexpr int max_threads = 1024;

/// How many threads can run at once: the cores that this process may use, or fewer where a
/// container's CPU quota says so. More threads than that would be throttled in mid-tick.
int usable_cores(const std::filesystem::path& quota_file = "/sys/fs/cgroup/cpu.max");

} // namespace apiary
