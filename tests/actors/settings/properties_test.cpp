#include "actors/settings/properties.hpp"

#include <doctest/doctest.h>

using namespace apiary;
using namespace std::literals;

namespace {

/// The entries as `key>value|`, or the error.
std::string parsed(std::string_view content) {
  const auto properties = parse_properties(content, "file");
  if (!properties)
    return properties.error().message;
  std::string text;
  for (const auto& entry : *properties)
    text += fmt::format("{}>{}|", entry.key, entry.value);
  return text;
}

} // namespace

TEST_CASE("a key ends at an equals sign, a colon or a blank") {
  CHECK(parsed("a=1\n b = 2\nc:3\nd \t 4\ne\nf==:5 ") == "a>1|b>2|c>3|d>4|e>|f>=:5 |");
  CHECK(parsed(R"(a\=b\ c=d)") == "a=b c>d|");
}

TEST_CASE("comments fill a line and do not continue") {
  CHECK(parsed("# a=1\n  ! b=2 \\\nc=3 # kept\n\n") == "c>3 # kept|");
}

TEST_CASE("a lone backslash continues the line") {
  CHECK(parsed("a=one \\\r\n   two\\\n#three\nb=\\\\\nc=end\\") == "a>one two#three|b>\\|c>end|");
  CHECK(parsed("a=\\\n\nb=2") == "a>|b>2|");
}

TEST_CASE("escapes are Java's") {
  CHECK(parsed(R"(a=\u00A7a\n\t\:\\n\q\ )") == "a>§a\n\t:\\nq |");
  CHECK(parsed(R"(a=\ud83d\uDC1D)") == "a>🐝|");
  CHECK(parsed(R"(a=\ud83d)") == "a>\uFFFD|");
}

TEST_CASE("a broken escape is reported with its line") {
  CHECK(parsed("#\r\n\r\npath=C:\\users")
        == R"(file:3: in path=C:\users, \u needs four hex digits; write \\ for a backslash)");
  CHECK(parsed(R"(a=\u12)").starts_with("file:1: "));
}

TEST_CASE("every way that editors save the file reads the same") {
  for (const auto content :
       {"a=§\nb=2\n"sv, "a=§\r\nb=2"sv, "a=§\rb=2\r"sv, "\uFEFFa=§\nb=2"sv, "a=\xA7\nb=2"sv,
        "\xFF\xFE\x61\0=\0\xA7\0\n\0b\0=\0\x32\0"sv, "\xFE\xFF\0a\0=\0\xA7\0\n\0b\0=\0\x32"sv,
        "a\0=\0\xA7\0\n\0b\0=\0\x32\0"sv})
    CHECK(parsed(content) == "a>§|b>2|");
}

TEST_CASE("a binary file is refused") {
  CHECK(parsed("PK\3\4\0\0"sv).ends_with("save it as UTF-8"));
}

TEST_CASE("an override is taken literally") {
  const auto entry = parse_override(R"(motd=a=\n)");
  REQUIRE(entry);
  CHECK(entry->key == "motd");
  CHECK(entry->value == R"(a=\n)");
  CHECK(parse_override("motd").error().message == R"(--set takes KEY=VALUE, not "motd")");
  CHECK_FALSE(parse_override("=1"));
}
