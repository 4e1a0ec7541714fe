#include "tests/world/data/temporary_pack.hpp"
#include "world/data/function_library.hpp"

#include <doctest/doctest.h>

namespace apiary::test {
namespace {

using function_ids = std::vector<std::string>;

/// A folder with the packs "a" and "b", beside a stray file.
struct datapacks : temporary_pack {
  datapacks() {
    write("a/pack.mcmeta", R"({"pack": {"min_format": 101, "max_format": 101}})");
    write("b/pack.mcmeta", R"({"pack": {"pack_format": 48}})");
  }

  void check_refusal(const std::string& file, std::string_view cause) const {
    const auto library = load_functions(root());
    REQUIRE(!library);
    const std::string& message = library.error().message;
    CAPTURE(message);
    CHECK(message.starts_with((root() / file).string()));
    CHECK(message.find(cause) != std::string::npos);
  }
};

TEST_CASE_FIXTURE(datapacks, "a missing folder has no functions") {
  CHECK(load_functions(root() / "none").value().packs.empty());
}

TEST_CASE_FIXTURE(datapacks, "a later pack overrides a function") {
  write("a/data/x/function/deep/f.mcfunction", "say a");
  write("b/data/x/function/deep/f.mcfunction", "\xEF\xBB\xBFsay b\r\nsay c\r\n");
  write("b/data/x/function/notes.txt", "");
  const auto library = load_functions(root()).value();
  CHECK(library.packs == function_ids{"a", "b"});
  REQUIRE(library.functions.size() == 1);
  CHECK(library.functions.at("x:deep/f").pack == "b");
  CHECK(library.functions.at("x:deep/f").text == "say b\nsay c\n");
}

TEST_CASE_FIXTURE(datapacks, "function tags are merged, replaced and flattened") {
  write("a/data/minecraft/function/f.mcfunction", "");
  write("b/data/x/function/g.mcfunction", "");
  write("a/data/minecraft/tags/function/tick.json", R"({"values": ["x:g", "#x:inner"]})");
  write("b/data/minecraft/tags/function/tick.json",
        R"({"values": ["x:g", {"id": "x:absent", "required": false}]})");
  write("a/data/x/tags/function/inner.json", R"({"values": ["x:absent"]})");
  write("b/data/x/tags/function/inner.json", R"({"replace": true, "values": ["f"]})");
  CHECK(load_functions(root()).value().tags.at("minecraft:tick")
        == function_ids{"x:g", "minecraft:f"});
}

TEST_CASE_FIXTURE(datapacks, "a broken pack is named with its file and the cause") {
  const std::string tag_file = "a/data/x/tags/function/t.json";
  const auto refuses = [&](const std::string& file, std::string_view text, std::string_view cause) {
    write(file, text);
    check_refusal(file, cause);
    std::filesystem::remove(root() / file);
  };
  refuses(tag_file, "{", "bad JSON");
  refuses(tag_file, R"({"values": ["x:f"]})", R"(unknown function "x:f")");
  refuses(tag_file, R"({"values": ["#x:t"]})", "cycle");
  refuses("a/data/x/function/Big.mcfunction", "", "may hold only");
  refuses("a/data/x/function/big.mcfunction", std::string((16 << 20) + 1, '#'), "16 MiB");
  refuses("c.zip", "", "unpack");
  refuses("b/pack.mcmeta", "{}", "must be an object");
  check_refusal("b/pack.mcmeta", "No such file");
}

} // namespace
} // namespace apiary::test
