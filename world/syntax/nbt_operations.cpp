#include "world/syntax/nbt_operations.hpp"

#include <algorithm>
#include <type_traits>

namespace apiary::syntax {

bool same_nbt(const nbt::value& a, const nbt::value& b) {
  return a.data.index() == b.data.index() && sorted_nbt(a) == sorted_nbt(b);
}

bool matches_nbt(const nbt::value& pattern, const nbt::value& value) {
  if (pattern.data.index() != value.data.index())
    return false;
  if (const auto* fields = pattern.as<nbt::compound>())
    return std::ranges::all_of(*fields, [&](const nbt::field& wanted) {
      const auto* found = value.find(wanted.name);
      return found != nullptr && matches_nbt(wanted.content, *found);
    });
  const auto* wanted = pattern.as<nbt::list>();
  if (wanted == nullptr || wanted->empty())
    return pattern == value;
  const auto& elements = std::get<nbt::list>(value.data);
  return wanted->size() <= elements.size() && std::ranges::all_of(*wanted, [&](const auto& part) {
           return std::ranges::any_of(elements,
                                      [&](const auto& each) { return matches_nbt(part, each); });
         });
}

void merge_nbt(nbt::compound& target, const nbt::compound& source) {
  for (const auto& [name, content] : source) {
    const auto old = std::ranges::find(target, name, &nbt::field::name);
    if (old == target.end())
      target.push_back({name, content});
    else if (old->content.as<nbt::compound>() != nullptr && content.as<nbt::compound>() != nullptr)
      merge_nbt(std::get<nbt::compound>(old->content.data), *content.as<nbt::compound>());
    else
      old->content = content;
  }
}

nbt::value sorted_nbt(nbt::value value) {
  if (auto* fields = std::get_if<nbt::compound>(&value.data)) {
    std::ranges::sort(*fields, {}, &nbt::field::name);
    for (auto& field : *fields)
      field.content = sorted_nbt(std::move(field.content));
  } else if (auto* elements = std::get_if<nbt::list>(&value.data)) {
    for (auto& element : *elements)
      element = sorted_nbt(std::move(element));
  }
  return value;
}

std::optional<double> number_of(const nbt::value& value) {
  return std::visit(
      []<class T>(const T& content) -> std::optional<double> {
        if constexpr (std::is_arithmetic_v<T>)
          return static_cast<double>(content);
        else
          return std::nullopt;
      },
      value.data);
}

std::optional<std::int32_t> integer_of(const nbt::value& value, std::int32_t low,
                                       std::int32_t high) {
  if (const auto number = number_of(value); number && *number >= low && *number <= high)
    return static_cast<std::int32_t>(*number);
  return std::nullopt;
}

std::optional<std::int32_t> rgb_of(const nbt::value& value) {
  const auto* channels = value.as<nbt::list>();
  if (channels == nullptr || channels->size() != 3)
    return integer_of(value);
  std::uint32_t argb = 0xFF;
  for (const auto& channel : *channels) {
    if (!integer_of(channel, 0, 1))
      return std::nullopt;
    argb = argb << 8U | static_cast<std::uint32_t>(number_of(channel).value_or(0) * 255);
  }
  return static_cast<std::int32_t>(argb);
}

} // namespace apiary::syntax
