#pragma once

#include "protocol/assert.hpp"
#include "world/syntax/argument_value.hpp"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace apiary::syntax {

struct argument {
  std::string name;
  argument_value value;
};

/// A line that fits a form. It refers neither to the line nor to the tree.
struct parsed_command {
  /// That of the form.
  std::size_t id = 0;
  /// The first is the command's own name, also if the line used an alias or came by an arrow.
  std::vector<std::string> literals;
  std::vector<argument> arguments;
  /// The rest of the line, after a form that ends in an arrow. Null if the line ends here.
  std::shared_ptr<const parsed_command> next;

  bool has_literal(std::string_view word) const {
    return std::ranges::find(literals, word) != literals.end();
  }

  /// Null if the line has no such argument. Asking for the wrong type is a bug.
  template <class T>
  const T* find(std::string_view name) const {
    const auto found = std::ranges::find(arguments, name, &argument::name);
    if (found == arguments.end())
      return nullptr;
    const auto* value = std::any_cast<T>(&found->value);
    ensure(value != nullptr, "a command's argument is read as the type that its pattern gives");
    return value;
  }

  /// For an argument that the form always has.
  template <class T>
  const T& get(std::string_view name) const {
    const auto* value = find<T>(name);
    ensure(value != nullptr, "a command's required argument is present");
    return *value;
  }
};

} // namespace apiary::syntax
