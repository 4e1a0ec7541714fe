#pragma once

#include "protocol/result.hpp"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace apiary {

/// Cuts a stream of bytes into command lines: trimmed, never empty, and valid UTF-8.
class line_splitter {
public:
  /// As Java counts them.
  static constexpr std::size_t max_line_characters = 32767;

  /// The lines that `input` completes, with an error in the place of each that is too long.
  std::vector<result<std::string>> feed(std::string_view input);

private:
  result<std::string> take_line();

  std::string unfinished_;
  bool has_overflowed_ = false;
};

} // namespace apiary
