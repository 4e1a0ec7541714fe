#pragma once

#include "world/command/context.hpp"

#include <array>
#include <functional>
#include <string>
#include <string_view>
#include <variant>

namespace apiary::game {

/// An entity or a storage, as a place for NBT. It stays valid from one context to the next.
class data_holder {
public:
  /// Gives the number of places that it has changed.
  using editor = std::function<outcome<int>(nbt::value& data)>;

  /// The ways to write one, for a form: a block, an entity or a storage, in an argument `role`.
  static std::array<std::string, 3> patterns(std::string_view role);
  static outcome<data_holder> named(const command_context& context, std::string_view role);

  outcome<nbt::value> read(const command_context& context) const;
  /// Fails, and keeps the data as it was, if `change` does nothing or its result is not valid.
  outcome<int> edit(const command_context& context, const editor& change) const;
  /// The same, with the feedback of `data`.
  command_result edit_aloud(const command_context& context, const editor& change) const;

  /// The translation key of some feedback, such as "query".
  std::string key(std::string_view feedback) const;
  /// An entity must have been read through this context.
  text name(const command_context& context) const;

private:
  explicit data_holder(std::variant<uuid, std::string> id) : id_{std::move(id)} {}

  outcome<> write(const command_context& context, nbt::value data) const;

  std::variant<uuid, std::string> id_;
};

/// The data of the holder in the argument `role`.
outcome<nbt::value> read_data(const command_context& context, std::string_view role);

} // namespace apiary::game
