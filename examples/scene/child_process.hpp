#pragma once

#include "protocol/result.hpp"

#include <sys/types.h>

#include <chrono>
#include <vector>

namespace apiary::scene {

/// A program that runs without input or output, and no longer than this object lives.
class child_process {
public:
  /// The first word is the program's path.
  static result<child_process> start(std::vector<std::string> words);

  child_process(child_process&& other) noexcept : id_{std::exchange(other.id_, 0)} {}
  ~child_process();

  pid_t id() const { return id_; }

private:
  explicit child_process(pid_t id) : id_{id} {}

  pid_t id_;
};

/// What all threads of a process have used so far.
std::chrono::duration<double> cpu_time_of(pid_t process);

} // namespace apiary::scene
