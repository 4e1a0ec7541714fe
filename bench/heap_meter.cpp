#include "bench/heap_meter.hpp"

#include <malloc.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <new>

namespace apiary::bench {
namespace {

struct heap_totals {
  std::atomic<bool> are_kept = false;
  std::atomic<std::int64_t> allocations = 0;
  std::atomic<std::int64_t> bytes = 0;
};

heap_totals& totals() {
  static constinit heap_totals all;
  return all;
}

void note(void* block, int sign) {
  if (!totals().are_kept.load(std::memory_order_relaxed))
    return;
  totals().allocations += static_cast<std::int64_t>(sign > 0);
  totals().bytes += sign * static_cast<std::int64_t>(malloc_usable_size(block));
}

} // namespace

heap_meter::heap_meter()
    : allocations_before_{totals().allocations}, bytes_before_{totals().bytes} {
  totals().are_kept = true;
}

heap_meter::~heap_meter() {
  totals().are_kept = false;
}

std::int64_t heap_meter::allocations() const {
  return totals().allocations - allocations_before_;
}

double heap_meter::kibibytes_gained() const {
  return static_cast<double>(totals().bytes - bytes_before_) / 1024;
}

} // namespace apiary::bench

// NOLINTBEGIN(cppcoreguidelines-no-malloc,cppcoreguidelines-owning-memory)
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  void* block = std::malloc(std::max<std::size_t>(size, 1));
  if (block != nullptr)
    apiary::bench::note(block, 1);
  return block;
}

void* operator new(std::size_t size) {
  void* block = operator new(size, std::nothrow);
  if (block == nullptr)
    throw std::bad_alloc{};
  return block;
}

void operator delete(void* block) noexcept {
  apiary::bench::note(block, -1);
  std::free(block);
}

void operator delete(void* block, std::size_t /*size*/) noexcept {
  operator delete(block);
}

void* operator new[](std::size_t size) {
  return operator new(size);
}

void operator delete[](void* block) noexcept {
  operator delete(block);
}

void operator delete[](void* block, std::size_t /*size*/) noexcept {
  operator delete(block);
}
// NOLINTEND(cppcoreguidelines-no-malloc,cppcoreguidelines-owning-memory)
