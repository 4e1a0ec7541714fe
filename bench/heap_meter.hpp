#pragma once

#include <cstdint>

namespace apiary::bench {

/// Counts what all threads get from `new` and give back while it lives. One at a time.
class heap_meter {
public:
  heap_meter();
  heap_meter(const heap_meter&) = delete;
  heap_meter& operator=(const heap_meter&) = delete;
  ~heap_meter();

  std::int64_t allocations() const;
  /// With the allocator's rounding, and without what it keeps in reserve.
  double kibibytes_gained() const;

private:
  std::int64_t allocations_before_;
  std::int64_t bytes_before_;
};

} // namespace apiary::bench
