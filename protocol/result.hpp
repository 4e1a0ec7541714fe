#pragma once

#include <fmt/format.h>
#include <tl/expected.hpp>

#include <string>
#include <utility>

namespace apiary {

/// A failure that can happen, with its cause in words that a user can act on.
struct error {
  std::string message;
};

template <class T = void>
using result = tl::expected<T, error>;

/// Makes the failed state of any `result`.
template <class... Args>
tl::unexpected<error> fail(fmt::format_string<Args...> format, Args&&... args) {
  return tl::unexpected{error{fmt::format(format, std::forward<Args>(args)...)}};
}

} // namespace apiary
