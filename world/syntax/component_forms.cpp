#include "world/syntax/component_forms.hpp"

#include "schemas/game_tables.hpp"
#include "world/data/names.hpp"
#include "world/data/registries.hpp"
#include "world/syntax/nbt_operations.hpp"
#include "world/syntax/nbt_shape.hpp"

#include <map>

namespace apiary::syntax {

namespace {

namespace forms {

using form = component_form;
using protocol::reader;
using protocol::writer;

/// A varint, which is a `Number` in NBT. Bytes count as unsigned.
template <class Number>
form whole() {
  return {[](writer& out, const nbt::value& value) {
            const auto number = integer_of(value);
            out.varint(static_cast<std::make_unsigned_t<Number>>(number.value_or(0)));
            return number.has_value();
          },
          [](reader& in) { return nbt::value{static_cast<Number>(in.varint())}; }};
}

form fraction() {
  return {[](writer& out, const nbt::value& value) {
            out.f32(static_cast<float>(number_of(value).value_or(0)));
            return number_of(value).has_value();
          },
          [](reader& in) { return nbt::value{in.f32()}; }};
}

form color() {
  return {[](writer& out, const nbt::value& value) {
            out.i32(rgb_of(value).value_or(0));
            return rgb_of(value).has_value();
          },
          [](reader& in) { return nbt::value{in.i32()}; }};
}

bool write_word(writer& out, const nbt::value& value) {
  const auto* word = value.as<std::string>();
  if (word != nullptr)
    out.string(*word);
  return word != nullptr;
}

nbt::value read_word(reader& in) {
  return {in.string()};
}

/// Numbered from `first`, and written with `prefix`.
form one_of(const std::vector<std::string_view>& names, std::string_view prefix = "",
            int first = 0) {
  return {[=](writer& out, const nbt::value& value) {
            const auto* name = value.as<std::string>();
            const auto found =
                name != nullptr ? std::ranges::find(names, short_name(*name)) : names.end();
            out.enumerator(first + (found - names.begin()));
            return found != names.end();
          },
          [=](reader& in) {
            const auto index = in.within(in.varint(), first, first + std::ssize(names) - 1, "id");
            return nbt::value{std::string{prefix}.append(names.at(std::max(index - first, 0)))};
          }};
}

form id(std::string_view registry) {
  return one_of(entry_names(registry), default_namespace);
}

form holder(std::string_view registry) {
  return one_of(entry_names(registry), default_namespace, 1);
}

form list_of(const form& element) {
  return {[=](writer& out, const nbt::value& value) {
            const auto* listed = value.as<nbt::list>();
            const auto elements = listed != nullptr ? *listed : unpack_array(value);
            if (!elements)
              return false;
            out.count(elements->size());
            return std::ranges::all_of(*elements,
                                       [&](const auto& one) { return element.write(out, one); });
          },
          [=](reader& in) {
            nbt::list elements(in.count(in.rest().size(), "elements"));
            std::ranges::generate(elements, [&] { return element.read(in); });
            return nbt::value{std::move(elements)};
          }};
}

bool write_properties(writer& out, const nbt::value& value) {
  const auto* fields = value.as<nbt::compound>();
  if (fields == nullptr)
    return false;
  out.count(fields->size());
  const auto sorted = sorted_nbt(value);
  return std::ranges::all_of(*sorted.as<nbt::compound>(), [&](const nbt::field& field) {
    out.string(field.name);
    return write_word(out, field.content);
  });
}

nbt::value read_properties(reader& in) {
  nbt::compound fields(in.count(in.rest().size(), "properties"));
  for (auto& [name, content] : fields) {
    name = in.string();
    content = read_word(in);
  }
  return {std::move(fields)};
}

struct member {
  std::string name;
  form content;
  /// What NBT means by leaving it out.
  std::optional<nbt::value> usual;
  /// On the network, a flag says whether it follows.
  bool is_optional = false;

  bool write(writer& out, const nbt::value& owner) const {
    const auto* given = owner.find(name);
    if (is_optional)
      out.boolean(given != nullptr);
    if (given != nullptr)
      return content.write(out, *given);
    return is_optional || (usual && content.write(out, *usual));
  }
};

member maybe(std::string name, form content) {
  return {std::move(name), std::move(content), std::nullopt, true};
}

member flag(std::string name, bool usual = false) {
  return {std::move(name), whole<std::int8_t>(), nbt::value{static_cast<std::int8_t>(usual)}};
}

member several(std::string name, const form& element) {
  return {std::move(name), list_of(element), nbt::value{nbt::list{}}};
}

form record(const std::vector<member>& members) {
  return {[=](writer& out, const nbt::value& value) {
            return value.as<nbt::compound>() != nullptr
                   && std::ranges::all_of(members,
                                          [&](const member& one) { return one.write(out, value); });
          },
          [=](reader& in) {
            nbt::compound fields;
            for (const auto& one : members)
              if (!one.is_optional || in.boolean())
                if (auto content = one.content.read(in); content != one.usual)
                  fields.push_back({one.name, std::move(content)});
            return nbt::value{std::move(fields)};
          }};
}

/// Vanilla reads the content alone too, but always writes the record.
form filterable(const form& content) {
  const auto whole = record({{"raw", content}, maybe("filtered", content)});
  return {[=](writer& out, const nbt::value& value) {
            return whole.write(out, value.find("raw") != nullptr
                                        ? value
                                        : nbt::value{nbt::compound{{"raw", value}}});
          },
          whole.read};
}

form signed_book() {
  const form page{[](writer& out, const nbt::value& value) {
                    nbt::write(out, value);
                    return true;
                  },
                  [](reader& in) {
                    // As in vanilla's files, words without a style are a plain string.
                    auto content = nbt::read(in);
                    const auto* words = content.find("text");
                    return words != nullptr && content.as<nbt::compound>()->size() == 1 ? *words
                                                                                        : content;
                  }};
  return record({{"title", filterable({write_word, read_word})},
                 {"author", {write_word, read_word}},
                 {"generation", whole<std::int32_t>(), nbt::value{0}},
                 several("pages", filterable(page)),
                 flag("resolved")});
}

/// Without `show_icon`, the icon goes with the particles. So vanilla always writes that.
form with_icon_by_particles(const form& effect) {
  return {[=](writer& out, nbt::value value) {
            if (auto* fields = std::get_if<nbt::compound>(&value.data);
                fields != nullptr && value.find("show_icon") == nullptr) {
              const auto* particles = value.find("show_particles");
              fields->push_back(
                  {"show_icon", particles != nullptr ? *particles : nbt::value{std::int8_t{1}}});
            }
            return effect.write(out, value);
          },
          effect.read};
}

form potion_contents() {
  const auto effect = record({{"id", id("mob_effect")},
                              {"amplifier", whole<std::int8_t>(), nbt::value{std::int8_t{0}}},
                              {"duration", whole<std::int32_t>(), nbt::value{0}},
                              flag("ambient"),
                              flag("show_particles", true),
                              {"show_icon", whole<std::int8_t>()},
                              maybe("hidden_effect", record({}))});
  return record({maybe("potion", id("potion")), maybe("custom_color", color()),
                 several("custom_effects", with_icon_by_particles(effect)),
                 maybe("custom_name", {write_word, read_word})});
}

std::map<std::string_view, form> by_component() {
  const auto& types = tables::data_component_types;
  const auto number = whole<std::int32_t>();
  const auto dye =
      one_of({"white", "orange", "magenta", "light_blue", "yellow", "lime", "pink", "gray",
              "light_gray", "cyan", "purple", "blue", "brown", "green", "red", "black"});
  const auto explosion =
      record({{"shape", one_of({"small_ball", "large_ball", "star", "creeper", "burst"})},
              several("colors", color()),
              several("fade_colors", color()),
              flag("has_trail"),
              flag("has_twinkle")});

  std::map<std::string_view, form> all{
      {"map_id", number},
      {"ominous_bottle_amplifier", number},
      {"glider", record({})},
      {"tooltip_display", record({flag("hide_tooltip"),
                                  several("hidden_components", one_of({types.begin(), types.end()},
                                                                      default_namespace))})},
      {"map_color", color()},
      {"potion_contents", potion_contents()},
      {"writable_book_content", record({several("pages", filterable({write_word, read_word}))})},
      {"written_book_content", signed_book()},
      {"potion_duration_scale", fraction()},
      {"suspicious_stew_effects",
       list_of(record({{"id", id("mob_effect")}, {"duration", number, nbt::value{160}}}))},
      {"firework_explosion", explosion},
      {"fireworks", record({{"flight_duration", whole<std::int8_t>(), nbt::value{std::int8_t{0}}},
                            several("explosions", explosion)})},
      {"banner_patterns", list_of(record({{"pattern", holder("banner_pattern")}, {"color", dye}}))},
      {"pot_decorations", list_of(id("item"))},
      {"block_state", {write_properties, read_properties}},
      {"trim",
       record({{"material", holder("trim_material")}, {"pattern", holder("trim_pattern")}})},
      {"instrument", holder("instrument")},
      {"jukebox_playable", holder("jukebox_song")},
      {"painting/variant", holder("painting_variant")},
      {"villager/variant", id("villager_type")},
      {"axolotl/variant", one_of({"lucy", "wild", "gold", "cyan", "blue"})},
      {"salmon/size", one_of({"small", "medium", "large"})}};
  for (const auto* name :
       {"dye", "base_color", "tropical_fish/base_color", "tropical_fish/pattern_color",
        "wolf/collar", "cat/collar", "sheep/color", "shulker/color"})
    all.emplace(name, dye);
  return all;
}

} // namespace forms

} // namespace

const component_form* form_of_component(std::string_view name) {
  static const auto all = forms::by_component();
  const auto found = all.find(name);
  return found != all.end() ? &found->second : nullptr;
}

} // namespace apiary::syntax
