#include "tests/world/syntax/sample_commands.hpp"
#include "world/syntax/nbt_operations.hpp"

namespace apiary::syntax::test {
namespace {

nbt::value tag_of(std::string_view written) {
  return value_as<nbt::value>("nbt_tag", written);
}

nbt_path path_of(std::string_view written) {
  return value_as<nbt_path>("nbt_path", written);
}

TEST_CASE("SNBT is printed so that it reads back") {
  const auto* all = R"({a:[1b,2s,3,4L,0.5f,1.0E10d],b:[B;-1B],c:[L;1L],"d e":'say "x"\n'})";
  CHECK(to_snbt(tag_of(all)) == all);
  CHECK(to_snbt(tag_of("{b:1,a:x}")) == R"({a:"x",b:1})");
}

TEST_CASE("a pattern matches a value that has more") {
  CHECK(matches_nbt(tag_of("{a:[{b:1}]}"), tag_of("{c:0,a:[{},{b:1,d:2}]}")));
  CHECK_FALSE(matches_nbt(tag_of("{a:1b}"), tag_of("{a:1}")));
  CHECK_FALSE(matches_nbt(tag_of("[]"), tag_of("[1]")));
}

TEST_CASE("a path finds values") {
  const auto root = tag_of("{a:[{n:1,v:x},{n:2,v:y}],b:[I;4,5]}");
  CHECK(path_of("a[{n:2}].v").get(root).value() == nbt::list{tag_of("y")});
  CHECK(path_of("b[-1]").get(root).value() == nbt::list{tag_of("5")});
  CHECK(path_of("{b:[I;4,5]}.'a'[].n").count(root) == 2);
  CHECK(in_english(path_of("a[2].n").get(root).error()) == "Found no elements matching a[2]");
  CHECK(refusal_as("nbt_path", "a..b") == "arguments.nbtpath.node.invalid@4");
  CHECK(refusal_as("nbt_path", "a[0") == "parsing.expected@5");
}

TEST_CASE("a path changes values, and counts the changes") {
  auto root = tag_of("{i:[I;1,2]}");
  const nbt::list seven{tag_of("7")};
  CHECK(path_of("a.b[{n:1}].v").set(root, seven[0]) == 1);
  CHECK(path_of("a.b[{n:1}].v").set(root, seven[0]) == 0);
  CHECK(path_of("i[]").set(root, tag_of("2")) == 1);
  CHECK(path_of("i").insert(root, -1, seven) == 1);
  CHECK(path_of("l").insert(root, 0, seven) == 1);
  CHECK(path_of("{}").merge(root, nbt::list{tag_of("{a:{c:1}}")}) == 1);
  CHECK(to_snbt(root) == "{a:{b:[{n:1,v:7}],c:1},i:[I;2,2,7],l:[7]}");
  CHECK(path_of("a.b[{n:1}]").remove(root) == 1);
  CHECK(path_of("i[0]").remove(root) == 1);
  CHECK(path_of("l").remove(root) == 1);
  CHECK(in_english(path_of("new").insert(root, 3, seven).error()) == "Invalid list index: 3");
  CHECK(in_english(path_of("a.c").insert(root, 0, seven).error()) == "Expected a list: got 1");
  CHECK(in_english(path_of("a").merge(root, seven).error()) == "Expected an object: got 7");
  CHECK(to_snbt(root) == "{a:{b:[],c:1},i:[I;2,7]}");
}

TEST_CASE("an edit cannot nest data deeper than the network allows") {
  auto root = tag_of("{}");
  const auto deep = tag_of(std::string(511, '[') + std::string(511, ']'));
  CHECK(in_english(path_of("a.b").set(root, deep).error()) == "Resulting NBT too deeply nested");
}

} // namespace
} // namespace apiary::syntax::test
