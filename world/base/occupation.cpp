#include "world/base/occupation.hpp"

#include <array>
#include <atomic>
#include <bit>
#include <mutex>
#include <set>
#include <string>

namespace apiary {
namespace {

/// A thread's occupation, in words that another thread may read.
class badge {
public:
  badge() {
    const std::scoped_lock lock{all().mutex};
    all().badges.insert(this);
  }

  badge(const badge&) = delete;
  badge& operator=(const badge&) = delete;

  ~badge() {
    const std::scoped_lock lock{all().mutex};
    all().badges.erase(this);
  }

  static badge& own() {
    thread_local badge worn;
    return worn;
  }

  static std::vector<occupation> read_all() {
    std::vector<occupation> busy;
    const std::scoped_lock lock{all().mutex};
    for (const auto* one : all().badges)
      if (const auto seen = one->read(); seen.work != nullptr)
        busy.push_back(seen);
    return busy;
  }

  occupation read() const {
    const auto place = place_.load(unordered);
    return {
        std::bit_cast<address>(address_words{actor_[0].load(unordered), actor_[1].load(unordered)}),
        work_.load(unordered),
        place != nowhere ? std::optional{std::bit_cast<column_pos>(place)} : std::nullopt};
  }

  void write(const occupation& now) {
    const auto words = std::bit_cast<address_words>(now.actor);
    actor_[0].store(words[0], unordered);
    actor_[1].store(words[1], unordered);
    work_.store(now.work, unordered);
    place_.store(now.place ? std::bit_cast<std::uint64_t>(*now.place) : nowhere, unordered);
  }

  void write_work(const char* work) { work_.store(work, unordered); }

private:
  using address_words = std::array<std::uint64_t, 2>;

  struct registry {
    std::mutex mutex;
    std::set<const badge*> badges;
  };

  static constexpr auto unordered = std::memory_order_relaxed;
  /// A column far outside the world.
  static constexpr std::uint64_t nowhere = 0x8000'0000'8000'0000;

  /// It is never destroyed, as a thread may outlive main().
  static registry& all() {
    static auto* const kept = new registry;
    return *kept;
  }

  std::array<std::atomic<std::uint64_t>, 2> actor_{};
  std::atomic<const char*> work_ = nullptr;
  std::atomic<std::uint64_t> place_ = nowhere;
};

} // namespace

occupation occupation::of_this_thread() {
  return badge::own().read();
}

std::vector<occupation> occupation::of_all_threads() {
  return badge::read_all();
}

const char* lasting_name(std::string_view name) {
  static std::mutex mutex;
  static auto* const names = new std::set<std::string>;
  const std::scoped_lock lock{mutex};
  return names->emplace(name).first->c_str();
}

occupied::occupied(const occupation& whole) : before_{occupation::of_this_thread()} {
  badge::own().write(whole);
}

occupied::occupied(const char* work) : before_{occupation::of_this_thread()} {
  badge::own().write_work(work);
}

occupied::occupied(column_pos place) : before_{occupation::of_this_thread()} {
  badge::own().write({before_.actor, before_.work, place});
}

occupied::~occupied() {
  badge::own().write(before_);
}

void occupied::turn_to(const char* work) const {
  badge::own().write_work(work);
}

} // namespace apiary
