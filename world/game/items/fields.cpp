#include "world/game/items/fields.hpp"

#include "world/syntax/nbt_operations.hpp"

#include <cmath>

namespace apiary::game {
namespace {

std::optional<double> finite_number_of(const nbt::value& value) {
  const auto number = syntax::number_of(value);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

} // namespace

std::optional<double> field_reader::number(std::string_view name) {
  const auto* given = data_->find(name);
  if (given == nullptr)
    return std::nullopt;
  const auto read = finite_number_of(*given);
  if (!read && verdict_)
    verdict_ = fail("{} must be a finite number", name);
  return read;
}

std::optional<bool> field_reader::flag(std::string_view name) {
  const auto read = number(name);
  return read ? std::optional{*read != 0} : std::nullopt;
}

std::optional<std::vector<double>> field_reader::numbers(std::string_view name, std::size_t count) {
  const auto* given = data_->find(name);
  if (given == nullptr)
    return std::nullopt;
  std::vector<double> read;
  if (const auto* elements = given->as<nbt::list>();
      elements != nullptr && elements->size() == count)
    for (const auto& element : *elements)
      if (const auto one = finite_number_of(element))
        read.push_back(*one);
  if (read.size() == count)
    return read;
  if (verdict_)
    verdict_ = fail("{} must be a list of {} finite numbers", name, count);
  return std::nullopt;
}

} // namespace apiary::game
