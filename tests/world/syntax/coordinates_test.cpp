#include "tests/world/syntax/sample_commands.hpp"

namespace apiary::syntax::test {
namespace {

constexpr vec3 origin{10.25, 64, -20.5};

vec3 point(std::string_view written, float yaw = 0, float pitch = 0) {
  return resolve(value_as<position>("vec3", written), origin, yaw, pitch);
}

/// To within a few steps of the sine table.
bool is_offset_by(vec3 point, vec3 expected) {
  const vec3 miss = point - origin - expected;
  return std::abs(miss.x) + std::abs(miss.y) + std::abs(miss.z) < 0.002;
}

TEST_CASE("a whole x or z means the middle of the block") {
  CHECK(point("1 2 -3") == vec3{1.5, 2, -2.5});
  CHECK(point("1.0 2.5 -3.") == vec3{1, 2.5, -3});
}

TEST_CASE("a tilde is an offset from the source") {
  CHECK(point("~ ~1 ~-.5") == vec3{10.25, 65, -21});
  CHECK(point("~1 0 0") == vec3{11.25, 0, 0.5});
}

TEST_CASE("carets are left, up and forward of the source's view") {
  CHECK(is_offset_by(point("^1 ^2 ^3"), {1, 2, 3}));
  CHECK(is_offset_by(point("^1 ^2 ^3", 90, 0), {-3, 2, 1}));
  CHECK(is_offset_by(point("^1 ^2 ^3", 0, 90), {1, -3, 2}));
  CHECK(point("^ ^ ^", 12, 34) == origin);
}

TEST_CASE("a block position is the block that contains the point") {
  const auto block = [](std::string_view written) {
    return resolve(value_as<block_position>("block_pos", written), origin, 0, 0);
  };
  CHECK(block("1 2 -3") == block_pos{1, 2, -3});
  CHECK(block("~ ~-0.5 ~") == block_pos{10, 63, -21});
  CHECK(block("^ ^0.5 ^2") == block_pos{10, 64, -19});
  CHECK(block("~99999999999 0 0").x == 2147483647);
}

TEST_CASE("a column position is written in blocks") {
  CHECK(resolve(value_as<column_position>("column_pos", "-1 ~"), origin, 0, 0)
        == column_pos{-1, -2});
  CHECK(resolve(value_as<column_position>("column_pos", "~6 15"), origin, 0, 0)
        == column_pos{1, 0});
}

TEST_CASE("a rotation is a yaw and then a pitch") {
  CHECK(resolve(value_as<rotation>("rotation", "90 ~-5"), origin, 10, 20) == angles{90, 15});
}

TEST_CASE("wrong coordinates are refused") {
  CHECK(refusal_as("vec3", "1 2") == "argument.pos3d.incomplete@2");
  CHECK(refusal_as("vec3", "1 2 ") == "argument.pos.missing.double@6");
  CHECK(refusal_as("vec3", "1 ^ 3") == "argument.pos.mixed@4");
  CHECK(refusal_as("vec3", "^ ~ ^") == "argument.pos.mixed@2");
  CHECK(refusal_as("vec3", "1 ~x 3") == "parsing.double.expected@5");
  CHECK(refusal_as("block_pos", "1 2.5 3") == "parsing.int.invalid@4");
  CHECK(refusal_as("block_pos", "1 2 ") == "argument.pos.missing.int@6");
  CHECK(refusal_as("column_pos", "1") == "argument.pos2d.incomplete@2");
  CHECK(refusal_as("column_pos", "^ ^") == "argument.pos.mixed@2");
}

TEST_CASE("a number that could resolve to infinity is refused") {
  CHECK(refusal_as("vec3", "^ ^ ^" + std::string(308, '9')) == "parsing.double.invalid@7");
  CHECK(refusal_as("rotation", "0 " + std::string(39, '9')) == "parsing.double.invalid@4");
}

} // namespace
} // namespace apiary::syntax::test
