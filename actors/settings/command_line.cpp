#include "actors/settings/command_line.hpp"

#include "project_version.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/format.h>

#include <iostream>

namespace apiary {

std::variant<launch_options, exit_status> parse_command_line(int argc, const char* const* argv) {
  constexpr int usage_error = 2;
  std::string dir = ".";
  std::vector<std::string> overrides;

  CLI::App app{"Apiary, a server for Minecraft Java Edition 26.1", "apiary"};
  app.set_version_flag("--version", fmt::format("Apiary {}", project_version));
  // The last one counts, so that a user can overrule a start script.
  app.add_option("--dir", dir, "The folder that holds server.properties (default: .)")
      ->type_name("DIR")
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  app.add_option("--set", overrides, "Override a property for this run; may be repeated")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
  app.add_flag("--nogui")->description("Ignored, as is nogui: start scripts for vanilla pass them");
  app.allow_extras();

  try {
    app.parse(argc, argv);
    auto unexpected = app.remaining();
    std::erase(unexpected, "nogui");
    if (!unexpected.empty())
      throw CLI::ExtrasError{{unexpected.front()}};
  } catch (const CLI::Success& request) {
    return exit_status{app.exit(request)};
  } catch (const CLI::ParseError& mistake) {
    std::cerr << mistake.what() << " (see apiary --help)\n";
    return exit_status{usage_error};
  }
  return launch_options{dir, std::move(overrides)};
}

} // namespace apiary
