#pragma once

#include "protocol/text.hpp"
#include "world/syntax/coordinates.hpp"
#include "world/syntax/selector.hpp"

#include <functional>

namespace apiary::syntax {

/// Whose data an `nbt` part shows. Just one member is set.
struct nbt_source {
  std::optional<selector> entities;
  std::optional<block_position> block;
  std::optional<std::string> storage;
};

/// What a text may ask of the world. A callback that is not set finds nothing.
struct text_sources {
  /// The display name of each match.
  std::function<std::vector<text>(const selector&)> names;
  /// The wildcard stands for the reader. A score that is not set gives an empty text.
  std::function<text(const score_holders&, std::string_view objective)> score;
  /// The whole data of each match. The part's path is applied to it here.
  std::function<nbt::list(const nbt_source&)> data;
};

/// The value of a `component` or `style` argument: a valid text whose `selector`, `score` and
/// `nbt` parts are still to be filled in. A style is an empty text.
class text_template {
public:
  static parsed<text_template> read_component(scanner& in);
  static parsed<text_template> read_style(scanner& in);

  /// If the result is too large or too deep for a client, it says so instead.
  text resolve(const text_sources& sources = {}) const;

private:
  explicit text_template(nbt::value source) : source_(std::move(source)) {}

  static parsed<text_template> checked(nbt::value source, std::size_t cursor, std::string_view key);

  nbt::value source_;
};

} // namespace apiary::syntax
