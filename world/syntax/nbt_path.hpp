#pragma once

#include "protocol/nbt.hpp"
#include "world/syntax/scanner.hpp"

#include <optional>
#include <span>

namespace apiary::syntax {

/// One part of a path.
struct path_step {
  enum class kind : std::uint8_t {
    root,     ///< `{...}`
    field,    ///< `name`, `name{...}`
    element,  ///< `[0]`, `[-1]`
    elements, ///< `[]`, `[{...}]`
  };

  kind selects = kind::root;
  std::string name;
  std::int32_t index = 0;
  std::optional<nbt::value> pattern;
  /// Where it ends in the written path, for errors to quote.
  std::size_t end = 0;
};

/// A way into NBT, such as `Items[{Slot:0b}].id`, which may lead to any number of values.
///
/// The operations that write create what is missing on the way, and give the number of places that
/// changed. If they fail or change nothing, `root` stays as it was.
class nbt_path {
public:
  template <class T>
  using outcome = tl::expected<T, text>;

  static parsed<nbt_path> read(scanner& in);

  const std::string& written() const { return written_; }

  /// Finding nothing is an error.
  outcome<nbt::list> get(const nbt::value& root) const;
  int count(const nbt::value& root) const;

  outcome<int> set(nbt::value& root, const nbt::value& value) const;
  /// A negative index counts from the end: -1 appends.
  outcome<int> insert(nbt::value& root, std::int32_t index,
                      std::span<const nbt::value> values) const;
  outcome<int> merge(nbt::value& root, std::span<const nbt::value> compounds) const;
  int remove(nbt::value& root) const;

private:
  using places = std::vector<nbt::value*>;

  /// Follows the first `length` steps. If the last of all is missing, it becomes `blank`.
  outcome<places> reach(nbt::value& root, std::size_t length, const nbt::value& blank) const;

  /// Calls `change` on each place in a copy of `root`, and keeps the copy if all goes well.
  template <class Change>
  outcome<int> edit(nbt::value& root, std::size_t length, const nbt::value& blank,
                    std::span<const nbt::value> added, Change change) const;

  tl::unexpected<text> nothing_found(const path_step& step) const;

  std::string written_;
  std::vector<path_step> steps_;
};

} // namespace apiary::syntax
