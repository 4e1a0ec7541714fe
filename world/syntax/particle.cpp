#include "world/syntax/particle.hpp"

#include "protocol/writer.hpp"
#include "world/data/blocks.hpp"
#include "world/data/names.hpp"
#include "world/syntax/item_input.hpp"
#include "world/syntax/nbt_operations.hpp"
#include "world/syntax/registry_names.hpp"
#include "world/syntax/snbt.hpp"

namespace apiary::syntax {
namespace {

constexpr auto block_particles = std::to_array<std::string_view>(
    {"block", "block_marker", "falling_dust", "dust_pillar", "block_crumble"});

/// They have options too, and a client that is sent none disconnects.
constexpr auto unsupported_particles = std::to_array<std::string_view>(
    {"dragon_breath", "effect", "entity_effect", "flash", "instant_effect", "sculk_charge",
     "shriek", "tinted_leaves", "trail", "vibration"});

/// A missing option is an empty list, which no option accepts.
nbt::value option_of(const nbt::value& source, std::string_view key) {
  const auto* found = source.find(key);
  return found != nullptr ? *found : nbt::value{nbt::list{}};
}

/// From a block's name, or `{Name,Properties}`.
result<block_state> state_from_nbt(const nbt::value& source) {
  const auto name = source.as<std::string>() != nullptr ? source : option_of(source, "Name");
  const auto block =
      name.as<std::string>() != nullptr ? find_block(*name.as<std::string>()) : std::nullopt;
  if (!block)
    return fail("block_state must name a block");
  result<block_state> state = *block;
  if (const auto wanted = option_of(source, "Properties");
      const auto* fields = wanted.as<nbt::compound>())
    for (const auto& [key, value] : *fields)
      if (state)
        state = with_property(*state, key,
                              value.as<std::string>() != nullptr ? *value.as<std::string>()
                                                                 : to_snbt(value));
  return state;
}

result<> write_item_particle(protocol::writer& out, const nbt::value& item) {
  const auto stack = stack_from_nbt(
      item.as<std::string>() != nullptr ? nbt::value{nbt::compound{{"id", item}}} : item);
  if (!stack || stack->count == 0)
    return fail("{}", stack ? "the item is empty" : stack.error().message);
  // Unlike a slot, this cannot be empty, and so the item comes before the count.
  out.varint(stack->item);
  out.varint(stack->count);
  out.raw(stack->components.empty() ? bytes{0, 0} : stack->components);
  return {};
}

result<> write_dust(protocol::writer& out, const nbt::value& source,
                    std::initializer_list<std::string_view> color_keys) {
  for (const auto key : color_keys) {
    const auto color = rgb_of(option_of(source, key));
    if (!color)
      return fail("{} must be a color", key);
    out.i32(*color);
  }
  const auto scale =
      static_cast<float>(std::clamp(number_of(option_of(source, "scale")).value_or(0), 0.0, 5.0));
  if (scale < 0.01F || scale > 4)
    return fail("scale must be from 0.01 to 4");
  out.f32(scale);
  return {};
}

result<> write_particle_options(protocol::writer& out, std::string_view name,
                                const nbt::value& source) {
  if (std::ranges::count(block_particles, name) > 0)
    return state_from_nbt(option_of(source, "block_state")).map([&](block_state state) {
      out.varint(state);
    });
  if (name == "item")
    return write_item_particle(out, option_of(source, "item"));
  if (name == "dust")
    return write_dust(out, source, {"color"});
  if (name == "dust_color_transition")
    return write_dust(out, source, {"from_color", "to_color"});
  return {};
}

} // namespace

parsed<particle_input> read_particle(scanner& in) {
  const auto start = in.cursor();
  auto name = in.read_identifier();
  if (!name)
    return error_of(name);
  const auto* found = std::ranges::find(particle_names, short_name(*name));
  if (found == particle_names.end())
    return error_at(in.cursor(), "particle.notFound", {*name});
  if (std::ranges::count(unsupported_particles, *found) > 0)
    return refusal_at(start, fmt::format("the particle '{}' is not supported", *found));
  auto fields = in.peek() == '{' ? read_snbt_compound(in) : nbt::compound{};
  if (!fields)
    return error_of(fields);
  particle_input particle{*name, static_cast<std::int32_t>(found - particle_names.begin())};
  protocol::writer out{particle.options};
  if (const auto written = write_particle_options(out, *found, {std::move(*fields)}); !written)
    return error_at(in.cursor(), "particle.invalidOptions", {written.error().message});
  return particle;
}

} // namespace apiary::syntax
