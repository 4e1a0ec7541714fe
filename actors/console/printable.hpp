#pragma once

#include <string>
#include <string_view>

namespace apiary {

/// Repairs bad UTF-8, and spells out as `\u001b` whatever a terminal would obey rather than show.
/// Players choose much of what is logged.
std::string make_printable(std::string_view text);

} // namespace apiary
