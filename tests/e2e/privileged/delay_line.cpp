// A cable between two new TAP devices, which delays what is sent through the first. Unlike netem,
// it needs nothing that a kernel may have been built without. It ends with its standard input.
//
// usage: delay_line MILLISECONDS DEVICE OTHER_DEVICE

#include <fcntl.h>
#include <linux/if_tun.h>
#include <net/if.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <string>
#include <vector>

namespace {

using steady = std::chrono::steady_clock;

struct frame {
  steady::time_point due;
  std::vector<char> bytes;
};

int open_tap(const std::string& name) {
  const int device = open("/dev/net/tun", O_RDWR);
  ifreq request{};
  request.ifr_flags = IFF_TAP | IFF_NO_PI;
  name.copy(request.ifr_name, IFNAMSIZ - 1);
  if (device < 0 || ioctl(device, TUNSETIFF, &request) != 0) {
    std::perror(name.c_str());
    std::exit(EXIT_FAILURE);
  }
  return device;
}

std::vector<char> receive(int device) {
  std::vector<char> bytes(2048);
  bytes.resize(std::max<ssize_t>(read(device, bytes.data(), bytes.size()), 0));
  return bytes;
}

/// A device that is not up yet loses the frame, as a cable that is not plugged in would.
void transmit(int device, const std::vector<char>& bytes) {
  [[maybe_unused]] const auto written = write(device, bytes.data(), bytes.size());
}

} // namespace

int main(int argc, char** argv) {
  if (argc != 4)
    return EXIT_FAILURE;
  const std::chrono::milliseconds delay{std::stoi(argv[1])};
  std::array<pollfd, 3> ends{
      {{open_tap(argv[2]), POLLIN}, {open_tap(argv[3]), POLLIN}, {STDIN_FILENO, POLLIN}}};
  auto& [slow, quick, input] = ends;
  std::puts("ready");
  std::fflush(stdout);

  std::deque<frame> under_way;
  while (input.revents == 0) {
    for (; !under_way.empty() && under_way.front().due <= steady::now(); under_way.pop_front())
      transmit(quick.fd, under_way.front().bytes);
    timespec wait{.tv_sec = 1};
    if (!under_way.empty())
      wait = {0, std::max(under_way.front().due - steady::now(), steady::duration{}).count()};
    ppoll(ends.data(), ends.size(), &wait, nullptr);
    if (slow.revents != 0)
      under_way.push_back({steady::now() + delay, receive(slow.fd)});
    if (quick.revents != 0)
      transmit(slow.fd, receive(quick.fd));
  }
}
