#pragma once

#include <filesystem>
#include <string>
#include <variant>
#include <vector>

namespace apiary {

struct launch_options {
  std::filesystem::path dir = ".";
  /// Each is `KEY=VALUE`, for `load_settings`.
  std::vector<std::string> overrides;
};

/// There is nothing to run: the help, the version or a complaint has been printed.
struct exit_status {
  int code = 0;
};

std::variant<launch_options, exit_status> parse_command_line(int argc, const char* const* argv);

} // namespace apiary
