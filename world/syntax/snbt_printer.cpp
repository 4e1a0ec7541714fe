#include "world/syntax/nbt_operations.hpp"
#include "world/syntax/scanner.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace apiary::syntax {
namespace {

/// The shortest digits that read back the same, in Java's notation: `1.0`, `1.5E-7`.
std::string java_decimal(std::floating_point auto number) {
  const bool is_plain = number == 0 || (std::abs(number) >= 1e-3 && std::abs(number) < 1e7);
  std::array<char, 32> buffer{};
  const auto format = is_plain ? std::chars_format::fixed : std::chars_format::scientific;
  const std::string all{buffer.data(),
                        std::to_chars(buffer.begin(), buffer.end(), number, format).ptr};
  const auto mark = all.find('e');
  auto digits = all.substr(0, mark);
  if (digits.find('.') == std::string::npos)
    digits += ".0";
  return mark == std::string::npos ? digits
                                   : fmt::format("{}E{}", digits, std::stoi(all.substr(mark + 1)));
}

std::string snbt_quoted(std::string_view words) {
  const auto first_quote = words.find_first_of("\"'");
  const char quote =
      first_quote != std::string_view::npos && words[first_quote] == '"' ? '\'' : '"';
  std::string out{quote};
  for (const char c : words) {
    if (const auto known = std::string_view{"\b\t\n\f\r"}.find(c); known != std::string_view::npos)
      out += {'\\', std::string_view{"btnfr"}[known]};
    else if (static_cast<unsigned char>(c) < ' ')
      out += fmt::format("\\x{:02X}", static_cast<int>(c));
    else if (c == quote || c == '\\')
      out += {'\\', c};
    else
      out += c;
  }
  return out += quote;
}

struct snbt_printer {
  std::string out;

  void operator()(std::uint8_t number) {
    out += std::to_string(static_cast<std::int8_t>(number)) + 'B';
  }
  void operator()(std::int8_t number) { out += std::to_string(number) + 'b'; }
  void operator()(std::int16_t number) { out += std::to_string(number) + 's'; }
  void operator()(std::int32_t number) { out += std::to_string(number); }
  void operator()(std::int64_t number) { out += std::to_string(number) + 'L'; }
  void operator()(float number) { out += java_decimal(number) + 'f'; }
  void operator()(double number) { out += java_decimal(number) + 'd'; }
  void operator()(const std::string& words) { out += snbt_quoted(words); }
  void operator()(const bytes& numbers) { join("[B;", numbers, ']'); }
  void operator()(const std::vector<std::int32_t>& numbers) { join("[I;", numbers, ']'); }
  void operator()(const std::vector<std::int64_t>& numbers) { join("[L;", numbers, ']'); }
  void operator()(const nbt::list& elements) { join("[", elements, ']'); }
  void operator()(const nbt::compound& fields) { join("{", fields, '}'); }
  void operator()(const nbt::value& value) { std::visit(*this, value.data); }

  void operator()(const nbt::field& field) {
    const auto& key = field.name;
    const bool is_bare =
        !key.empty() && !is_digit(key.front()) && std::ranges::all_of(key, is_word_character);
    out += (is_bare ? key : snbt_quoted(key)) + ':';
    (*this)(field.content);
  }

  template <class Part>
  void join(std::string_view open, const std::vector<Part>& parts, char close) {
    out += open;
    for (const Part& part : parts) {
      if (&part != parts.data())
        out += ',';
      (*this)(part);
    }
    out += close;
  }
};

} // namespace

std::string to_snbt(const nbt::value& value) {
  snbt_printer print;
  print(sorted_nbt(value));
  return std::move(print.out);
}

} // namespace apiary::syntax
