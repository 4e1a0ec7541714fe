#include "protocol/assert.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>

namespace apiary {

void broken_invariant(std::string_view what, std::source_location where) {
  fmt::print(stderr, "{}:{}: broken invariant: {}\n", where.file_name(), where.line(), what);
  std::abort();
}

} // namespace apiary
