#pragma once

#include "bench/figures.hpp"
#include "bench/programs.hpp"
#include "examples/scene/scripted_server.hpp"

namespace apiary::bench {

/// Long enough for items to land, and for walkers to fall out of step.
inline constexpr int warm_up_ticks = 240;

inline constexpr int rounds = 9;
inline constexpr int ticks_per_round = 40;

/// The program itself, offline on loopback. Each of `settings` is `KEY=VALUE`.
inline scene::child_process start_apiary(const std::filesystem::path& folder,
                                         const std::vector<std::string>& settings) {
  std::vector<std::string> words{beside_bench("../apiary"),
                                 "--dir",
                                 folder,
                                 "--set=server-ip=127.0.0.1",
                                 "--set=online-mode=false",
                                 "--set=apiary.vanilla-data=built-in"};
  for (const auto& setting : settings)
    words.push_back("--set=" + setting);
  auto started = scene::child_process::start(words);
  if (!started)
    broken_invariant(started.error().message);
  return std::move(*started);
}

struct warm_server : scene::scripted_server {
  warm_server(const scene::crowd& crowd, const scene::layout& where)
      : scripted_server{crowd, where} {
    run(warm_up_ticks);
  }
};

} // namespace apiary::bench
