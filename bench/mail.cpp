#include "bench/mail.hpp"

#include "actors/runtime/caf_runtime.hpp"
#include "bench/servers.hpp"
#include "world/gen/base/presets.hpp"

#include <latch>

namespace apiary::bench {
namespace {

constexpr int relay_size = 1000;
constexpr std::uint32_t hops = 200;

/// Does nothing but pass a message on, so all that it costs is the mail.
class relay final : public participant {
public:
  relay(int number, std::latch& done) : participant{address_of(number)}, done_{done} {}

  static address address_of(int number) { return {role::connection, 0, number % relay_size}; }

  void receive(message mail) override {
    if (const auto left = std::get<flush>(mail.content).letters - 1; left > 0)
      send(address_of(self().x + 1), {}, flush{left});
    else
      done_.count_down();
  }

private:
  std::latch& done_;
};

double nanoseconds_per_message(int threads) {
  const rule_book book{{}, gen::built_in_data(), {}};
  trace_recorder recorder;
  std::latch done{relay_size};
  std::optional<post_office> office;
  caf_runtime runtime{threads};
  office.emplace(0, book, runtime, recorder);
  for (int number = 0; number < relay_size; ++number)
    office->add(std::make_unique<relay>(number, done));
  const auto started = runtime.now();
  for (int number = 0; number < relay_size; ++number)
    office->post({outside_address(0), relay::address_of(number), {}, flush{hops}});
  done.wait();
  const auto taken = runtime.now() - started;
  office->close();
  return static_cast<double>(taken.count()) / relay_size / hops;
}

} // namespace

void measure_mail() {
  series alone, contended;
  for (int round = 0; round < rounds; ++round) {
    alone.add(nanoseconds_per_message(1));
    contended.add(nanoseconds_per_message(2));
  }
  fmt::print("1,000 actors that only pass messages on\n");
  alone.print("ns a message, one thread");
  contended.print("ns a message, two threads that contend");
}

} // namespace apiary::bench
