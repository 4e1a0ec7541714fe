#pragma once

#include "protocol/assert.hpp"

#include <unistd.h>

#include <array>
#include <string>
#include <utility>

namespace apiary::test {

class test_pipe {
public:
  test_pipe() { ensure(pipe(ends_.data()) == 0, "cannot make a pipe"); }
  test_pipe(const test_pipe&) = delete;
  test_pipe& operator=(const test_pipe&) = delete;
  ~test_pipe() {
    close_reader();
    close_writer();
  }

  int reader() const { return ends_[0]; }
  int writer() const { return ends_[1]; }
  void close_reader() { close(std::exchange(ends_[0], -1)); }
  void close_writer() { close(std::exchange(ends_[1], -1)); }

  void send(std::string_view text) const {
    ensure(write(writer(), text.data(), text.size()) == std::ssize(text), "cannot fill the pipe");
  }

  /// Reads up to where the text ends in `ending`.
  std::string receive_through(std::string_view ending) const {
    std::string text;
    std::array<char, 4096> buffer;
    while (!text.ends_with(ending)) {
      const auto count = read(reader(), buffer.data(), buffer.size());
      ensure(count > 0, "the pipe ended early");
      text.append(buffer.data(), count);
    }
    return text;
  }

private:
  std::array<int, 2> ends_{};
};

} // namespace apiary::test
