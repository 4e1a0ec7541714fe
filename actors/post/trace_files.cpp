#include "actors/post/trace_files.hpp"

#include <spdlog/spdlog.h>

#include <cstring>
#include <fstream>

namespace apiary {

void save_trace(const std::filesystem::path& folder, std::span<const trace_event> events) {
  std::error_code ignored; // Opening the files fails too, and names the cause.
  std::filesystem::create_directories(folder, ignored);
  std::string stem;
  for (int number = 1; stem.empty() || std::filesystem::exists(stem + ".txt", ignored); ++number)
    stem = folder / fmt::format("trace-{}", number);

  for (const auto& [suffix, write] :
       {std::pair{".txt", &write_text}, {".json", &write_chrome_json}}) {
    std::ofstream file{stem + suffix};
    write(file, events);
    if (!file.flush()) {
      spdlog::error("Cannot write {}{}: {}", stem, suffix, std::strerror(errno));
      return;
    }
  }
  spdlog::info("Wrote {} events to {}.txt and {}.json", events.size(), stem, stem);
  if (events.size() == trace_recorder::max_events)
    spdlog::warn("A trace holds no more than that, so later events are missing");
}

} // namespace apiary
