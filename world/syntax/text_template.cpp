#include "world/syntax/text_template.hpp"

#include "world/syntax/nbt_operations.hpp"
#include "world/syntax/nbt_path.hpp"
#include "world/syntax/snbt.hpp"

namespace apiary::syntax {
namespace {

/// Interpreted data may refer to itself, and separators repeat, so both depth and size are bounded.
constexpr int max_resolution_depth = 8;
constexpr std::size_t max_resolved_bytes = std::size_t{256} << 10U;

/// Reads all of a string field with the reader of an argument. Nothing if that fails.
template <class Read>
auto read_whole_field(const nbt::value& source, std::string_view key, Read read) {
  const auto* field = source.find(key);
  const auto* words = field != nullptr ? field->as<std::string>() : nullptr;
  scanner in{words != nullptr ? std::string_view{*words} : ""};
  auto value = std::invoke(read, in);
  return words != nullptr && value && in.at_end() ? std::optional{std::move(*value)} : std::nullopt;
}

class text_resolver {
public:
  explicit text_resolver(const text_sources& sources) : sources_(sources) {}

  result<text> run(const nbt::value& source) {
    if (depth_ == max_resolution_depth || spent_ > max_resolved_bytes)
      return fail("the text is too large");
    ++depth_;
    auto message = text_from_nbt(source, [this](const nbt::value& part) { return content(part); });
    --depth_;
    return message;
  }

private:
  result<text> content(const nbt::value& part) {
    if (const auto* score = part.find("score"))
      return score_content(*score);
    if (part.find("selector") != nullptr)
      return selector_content(part);
    if (part.find("nbt") != nullptr)
      return nbt_content(part);
    return fail("a text needs one of text, translate, keybind, score, selector and nbt");
  }

  result<text> score_content(const nbt::value& score) const {
    const auto holder = read_whole_field(score, "name", read_score_holders);
    const auto* objective = score.find("objective");
    if (!holder || objective == nullptr || objective->as<std::string>() == nullptr)
      return fail("a score needs a name and an objective");
    // Wrapped, so that the part's own style and children do not mix with the score's.
    return sources_.score ? text{}.append(sources_.score(*holder, *objective->as<std::string>()))
                          : text{};
  }

  result<text> selector_content(const nbt::value& part) {
    const auto query = read_whole_field(part, "selector", read_selector);
    if (!query)
      return fail("a text has a malformed \"selector\"");
    return join(part, sources_.names ? sources_.names(*query) : std::vector<text>{},
                text::literal(", ").with_color("gray"));
  }

  result<text> nbt_content(const nbt::value& part) {
    const auto path = read_whole_field(part, "nbt", nbt_path::read);
    nbt_source source{.entities = read_whole_field(part, "entity", read_selector)};
    if (!source.entities)
      source.block = read_whole_field(part, "block", read_block_position);
    if (!source.entities && !source.block)
      source.storage = read_whole_field(part, "storage", &scanner::read_identifier);
    if (!path || (!source.entities && !source.block && !source.storage))
      return fail("an nbt text needs a path, and an entity, block or storage");
    const auto* interpret = part.find("interpret");
    const bool interprets = interpret != nullptr && number_of(*interpret).value_or(0) != 0;
    std::vector<text> parts;
    for (const auto& root : sources_.data ? sources_.data(source) : nbt::list{}) {
      for (const auto& value : path->get(root).value_or(nbt::list{})) {
        const auto printed = to_snbt(value);
        spent_ += printed.size();
        // As in vanilla, data that is no valid text is left out.
        if (auto shown = interprets ? run(value) : text::literal(printed))
          parts.push_back(std::move(*shown));
      }
    }
    return join(part, std::move(parts), text::literal(", "));
  }

  result<text> join(const nbt::value& part, std::vector<text> parts, const text& by_default) {
    const auto* written = part.find("separator");
    auto separator = written != nullptr ? run(*written) : by_default;
    if (!separator)
      return separator;
    const auto separator_size = to_json(*separator).size();
    text joined;
    for (auto& each : parts) {
      spent_ += to_json(each).size() + separator_size;
      if (spent_ > max_resolved_bytes)
        return fail("the text is too large");
      if (!joined.children.empty())
        joined.children.push_back(*separator);
      joined.children.push_back(std::move(each));
    }
    return joined;
  }

  const text_sources& sources_;
  int depth_ = 0;
  std::size_t spent_ = 0;
};

} // namespace

parsed<text_template> text_template::checked(nbt::value source, std::size_t cursor,
                                             std::string_view key) {
  const text_sources nothing;
  if (const auto trial = text_resolver{nothing}.run(source); !trial)
    return error_at(cursor, key, {trial.error().message});
  return text_template{std::move(source)};
}

parsed<text_template> text_template::read_component(scanner& in) {
  const auto start = in.cursor();
  return read_snbt(in).and_then([&](nbt::value&& source) {
    return checked(std::move(source), start, "argument.component.invalid");
  });
}

parsed<text_template> text_template::read_style(scanner& in) {
  const auto start = in.cursor();
  return read_snbt_compound(in).and_then([&](nbt::compound&& fields) {
    std::erase_if(fields, [](const nbt::field& field) { return field.name == "extra"; });
    merge_nbt(fields, {{"text", {std::string{}}}});
    return checked({std::move(fields)}, start, "argument.style.invalid");
  });
}

text text_template::resolve(const text_sources& sources) const {
  auto message = text_resolver{sources}.run(source_);
  if (!message)
    return text::translate("argument.component.invalid", {text::literal(message.error().message)});
  return std::move(*message);
}

} // namespace apiary::syntax
