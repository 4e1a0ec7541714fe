#include "world/data/tag_files.hpp"

#include "world/data/json.hpp"
#include "world/data/pack_resources.hpp"

#include <boost/json/serialize.hpp>

#include <optional>

namespace apiary {
namespace {

/// Empty if the field is there but is no boolean.
std::optional<bool> flag(const boost::json::object& fields, const char* name, bool fallback) {
  const auto* field = fields.if_contains(name);
  if (!field)
    return fallback;
  return field->is_bool() ? std::optional{field->get_bool()} : std::nullopt;
}

/// Reads "name", "#name" or {"id": either, "required": false}.
result<tag_value> parse_value(const boost::json::value& json, const std::string& file) {
  const auto* fields = json.if_object();
  const auto* id = fields ? fields->if_contains("id") : &json;
  const auto required = fields ? flag(*fields, "required", true) : true;
  if (!id || !id->is_string() || !required)
    return fail(R"({}: {} must be a name, or an object with a name "id" and a boolean "required")",
                file, boost::json::serialize(json));
  const std::string_view text = id->get_string();
  const bool is_tag = text.starts_with('#');
  return tag_value{.refers_to = is_tag ? tag_value::kind::tag : tag_value::kind::entry,
                   .name = std::string{text.substr(is_tag ? 1 : 0)},
                   .required = *required,
                   .file = file};
}

result<> read_tag_file(const pack_source& pack, std::string_view path,
                       std::vector<tag_value>& values) {
  const auto file = pack.locate(path);
  const auto root = pack.read(path).and_then(
      [&](const std::string& text) { return parse_json_object(text, file); });
  if (!root)
    return tl::unexpected{root.error()};
  const auto* list = root->if_contains("values");
  if (!list || !list->is_array())
    return fail("{}: \"values\" must be a list", file);
  const auto replace = flag(*root, "replace", false);
  if (!replace)
    return fail("{}: \"replace\" must be true or false", file);

  if (*replace)
    values.clear();
  for (const auto& json : list->get_array()) {
    auto value = parse_value(json, file);
    if (!value)
      return tl::unexpected{value.error()};
    values.push_back(std::move(*value));
  }
  return {};
}

} // namespace

result<> read_tag_files(const pack_source& pack, std::string_view registry,
                        tag_definitions& definitions) {
  const auto resources = list_resources(pack, {"tag", fmt::format("tags/{}", registry), ".json"});
  if (!resources)
    return tl::unexpected{resources.error()};
  for (const auto& [id, path] : *resources)
    if (auto read = read_tag_file(pack, path, definitions[id]); !read)
      return read;
  return {};
}

} // namespace apiary
