#pragma once

#include "protocol/text.hpp"

#include <tl/expected.hpp>

#include <array>
#include <cstddef>
#include <initializer_list>
#include <string_view>
#include <utility>

namespace apiary::syntax {

/// What is wrong with a line, and where.
struct syntax_error {
  /// One of vanilla's translation keys, with its arguments.
  text message;
  /// A byte offset into the line.
  std::size_t cursor = 0;
};

template <class T>
using parsed = tl::expected<T, syntax_error>;

/// Makes the failed state of any `parsed`. The arguments are shown as they are.
tl::unexpected<syntax_error> error_at(std::size_t cursor, std::string_view key,
                                      std::initializer_list<std::string_view> arguments = {});

/// An error for which vanilla has no key, because the limit is this server's own.
tl::unexpected<syntax_error> refusal_at(std::size_t cursor, std::string_view reason);

/// Moves a failure on to a `parsed` of another type.
template <class T>
tl::unexpected<syntax_error> error_of(parsed<T>& failed) {
  return tl::unexpected{std::move(failed.error())};
}

/// The two lines that vanilla answers with: the message, then `...context<--[HERE]`.
std::array<text, 2> describe(const syntax_error& error, std::string_view line);

} // namespace apiary::syntax
