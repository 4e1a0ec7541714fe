#pragma once

#include <array>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace apiary::bench {

/// In the folder of this program.
inline std::filesystem::path beside_bench(std::string_view name) {
  return std::filesystem::canonical("/proc/self/exe").parent_path() / name;
}

/// Of what a shell command prints; empty if it does not run. Pass paths through the environment.
inline std::string first_line_of(const std::string& command) {
  // NOLINTNEXTLINE(bugprone-command-processor): its words are constants and numbers.
  const std::unique_ptr<FILE, int (*)(FILE*)> output{popen(command.c_str(), "r"), pclose};
  std::array<char, 64> line{};
  return output && std::fgets(line.data(), line.size(), output.get()) != nullptr ? line.data() : "";
}

} // namespace apiary::bench
