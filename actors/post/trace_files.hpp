#pragma once

#include "actors/post/trace.hpp"

#include <filesystem>

namespace apiary {

/// Writes a trace into `folder`, as text and as Chrome's JSON, and logs how that went.
void save_trace(const std::filesystem::path& folder, std::span<const trace_event> events);

} // namespace apiary
