#include "world/syntax/nbt_shape.hpp"

#include "world/syntax/nbt_operations.hpp"

#include <cmath>
#include <span>
#include <type_traits>

namespace apiary::syntax {
namespace {

template <class T>
concept number_array = std::is_same_v<T, bytes> || std::is_same_v<T, std::vector<std::int32_t>>
                       || std::is_same_v<T, std::vector<std::int64_t>>;

} // namespace

nbt_extent extent_of(const nbt::value& value) {
  nbt_extent total;
  std::visit(
      [&]<class T>(const T& content) {
        if constexpr (std::is_same_v<T, nbt::compound>) {
          for (const auto& field : content) {
            total.include(extent_of(field.content));
            total.size += field.name.size();
          }
        } else if constexpr (std::is_same_v<T, nbt::list>) {
          for (const auto& element : content)
            total.include(extent_of(element));
        } else if constexpr (!std::is_arithmetic_v<T>) {
          total.size += std::span{content}.size_bytes();
        }
      },
      value.data);
  return total;
}

std::optional<nbt::list> unpack_array(const nbt::value& value) {
  return std::visit(
      []<class T>(const T& content) -> std::optional<nbt::list> {
        if constexpr (number_array<T>) {
          nbt::list elements;
          for (const auto number : content)
            elements.push_back({static_cast<std::make_signed_t<typename T::value_type>>(number)});
          return elements;
        } else {
          return std::nullopt;
        }
      },
      value.data);
}

void pack_array(nbt::value& array, const nbt::list& elements) {
  std::visit(
      [&]<class T>(T& content) {
        if constexpr (number_array<T>) {
          content.clear();
          for (const auto& element : elements) {
            using number_type = typename T::value_type;
            if (const auto* exact = element.as<std::int64_t>())
              content.push_back(static_cast<number_type>(*exact));
            else if (const auto number = number_of(element); number && std::abs(*number) < 0x1p63)
              content.push_back(
                  static_cast<number_type>(static_cast<std::int64_t>(std::floor(*number))));
          }
        }
      },
      array.data);
}

} // namespace apiary::syntax
