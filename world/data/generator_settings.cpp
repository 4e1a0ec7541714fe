#include "world/data/generator_settings.hpp"

#include "world/data/dimension_types.hpp"
#include "world/data/json.hpp"
#include "world/data/registries.hpp"

#include <boost/json/serialize.hpp>

namespace apiary {
namespace {

std::vector<block_state> classic_flat_layers() {
  const auto block = [](std::string_view name) { return find_block(name).value(); };
  return {block("bedrock"), block("dirt"), block("dirt"), block("grass_block")};
}

result<> add_flat_layer(const boost::json::value& json, std::vector<block_state>& layers) {
  const auto* fields = json.if_object();
  const auto* name = fields ? fields->if_contains("block") : nullptr;
  const auto* height = fields ? fields->if_contains("height") : nullptr;
  if (!name || !name->is_string() || !height || !height->is_int64() || height->get_int64() < 0)
    return fail(R"(generator-settings: the layer {} needs a name "block" and a count "height")",
                boost::json::serialize(json));
  const auto block = find_block(name->get_string());
  if (!block)
    return fail("generator-settings: unknown block {}", boost::json::serialize(*name));
  const std::int32_t limit = find_dimension_type("overworld")->height;
  if (height->get_int64() > limit - std::ssize(layers))
    return fail("generator-settings: the layers are higher than the world's {} blocks", limit);
  layers.insert(layers.end(), static_cast<std::size_t>(height->get_int64()), *block);
  return {};
}

result<std::vector<block_state>> parse_flat_layers(const boost::json::value& json) {
  if (!json.is_array())
    return fail(R"(generator-settings: "layers" must be a list)");
  std::vector<block_state> layers;
  for (const auto& layer : json.get_array())
    if (const auto added = add_flat_layer(layer, layers); !added)
      return tl::unexpected{added.error()};
  return layers;
}

result<std::uint16_t> parse_flat_biome(const boost::json::value& json) {
  const auto id = json.is_string() ? find_entry("worldgen/biome", json.get_string()) : std::nullopt;
  if (!id)
    return fail("generator-settings: unknown biome {}", boost::json::serialize(json));
  return static_cast<std::uint16_t>(*id);
}

} // namespace

result<flat_layers> parse_generator_settings(std::string_view json) {
  const auto root = parse_json_object(json.empty() ? "{}" : json, "generator-settings");
  if (!root)
    return tl::unexpected{root.error()};
  auto layers =
      root->contains("layers") ? parse_flat_layers(root->at("layers")) : classic_flat_layers();
  if (!layers)
    return tl::unexpected{layers.error()};
  const auto biome =
      parse_flat_biome(root->contains("biome") ? root->at("biome") : boost::json::value("plains"));
  if (!biome)
    return tl::unexpected{biome.error()};
  return flat_layers{std::move(*layers), *biome};
}

} // namespace apiary
