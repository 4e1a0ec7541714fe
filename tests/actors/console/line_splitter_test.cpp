#include "actors/console/line_splitter.hpp"

#include <doctest/doctest.h>

using namespace apiary;

namespace {

std::string split(std::initializer_list<std::string_view> pieces) {
  line_splitter splitter;
  std::string text;
  for (const auto piece : pieces)
    for (const auto& line : splitter.feed(piece))
      text += line.value_or("refused") + '|';
  return text;
}

} // namespace

TEST_CASE("lines are trimmed, and empty ones skipped") {
  CHECK(split({"\uFEFFlist\r\n\n \t\r\n  say a  b \n"}) == "list|say a  b|");
}

TEST_CASE("a line or a character may arrive in pieces") {
  CHECK(split({"say \xC2", "\xA7\nli", "st\nsto"}) == "say §|list|");
}

TEST_CASE("invalid UTF-8 is replaced") {
  CHECK(split({"say caf\xE9 \xED\xA0\x80\n"}) == "say caf\uFFFD \uFFFD\uFFFD\uFFFD|");
}

TEST_CASE("a line that is too long is refused whole") {
  std::string longest;
  for (int i = 0; i < 32767; ++i)
    longest += "€";
  CHECK((split({longest, "\r\n"}) == longest + '|'));
  CHECK(split({longest, "x\nlist\n"}) == "refused|list|");
  CHECK(split({"kill", std::string(1 << 20, ' '), "nobody\nlist\n"}) == "refused|list|");
}
