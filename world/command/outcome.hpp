#pragma once

#include "protocol/result.hpp"
#include "protocol/text.hpp"

namespace apiary {

/// A value, or the message with which a command fails. A command that fails changes nothing.
template <class T = void>
using outcome = tl::expected<T, text>;

/// What a command gives to `execute store` and `return run`.
using command_result = outcome<std::int32_t>;

/// A translated text. Arguments that are not texts already are formatted, and stay literal.
template <class... Arguments>
text tr(std::string_view key, const Arguments&... arguments) {
  [[maybe_unused]] const auto as_text = []<class T>(const T& value) {
    if constexpr (std::is_same_v<T, text>)
      return value;
    else
      return text::literal(fmt::to_string(value));
  };
  return text::translate(key, {as_text(arguments)...});
}

/// For what vanilla has no translation of.
template <class... Arguments>
text words(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  return text::literal(fmt::format(format, std::forward<Arguments>(arguments)...));
}

inline tl::unexpected<text> refuse(text message) {
  return tl::unexpected{std::move(message)};
}

/// Passes on the first failure among some outcomes, of which one must have failed.
template <class First, class... Rest>
tl::unexpected<text> failure_of(const First& first, const Rest&... rest) {
  if constexpr (sizeof...(Rest) > 0)
    if (first)
      return failure_of(rest...);
  return refuse(first.error());
}

/// A count as a command's result.
inline std::int32_t as_result(std::size_t count) {
  return static_cast<std::int32_t>(count);
}

} // namespace apiary
