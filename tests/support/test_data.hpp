#pragma once

#include <doctest/doctest.h>

#include <cstdlib>
#include <filesystem>
#include <optional>
#include <string_view>

namespace apiary::test {

/// A file or folder in the copy of Mojang's data that is kept outside the repository. If it is
/// missing, this says "skipped" and the test should return.
inline std::optional<std::filesystem::path> find_test_data(std::string_view relative_path) {
  const char* root = std::getenv("APIARY_TEST_DATA");
  auto path = std::filesystem::path{root ? root : "../shared/data"} / relative_path;
  if (std::filesystem::exists(path))
    return path;
  MESSAGE("skipped: ", path.string(), " is missing; set APIARY_TEST_DATA");
  return std::nullopt;
}

} // namespace apiary::test
