#pragma once

#include "protocol/assert.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

namespace apiary::test {

/// A valid, empty data pack folder that lasts as long as this object.
class temporary_pack {
public:
  temporary_pack() {
    auto name = (std::filesystem::temp_directory_path() / "apiary-pack-XXXXXX").string();
    ensure(mkdtemp(name.data()) != nullptr, "a temporary folder can be made");
    root_ = name;
    write("pack.mcmeta", R"({"pack": {"min_format": [101, 1], "max_format": 101}})");
  }
  temporary_pack(const temporary_pack&) = delete;
  temporary_pack& operator=(const temporary_pack&) = delete;
  ~temporary_pack() { std::filesystem::remove_all(root_); }

  const std::filesystem::path& root() const { return root_; }

  void write(const std::filesystem::path& path, std::string_view text) const {
    std::filesystem::create_directories((root_ / path).parent_path());
    std::ofstream{root_ / path, std::ios::binary} << text;
  }

  void write_fluid_tag(const std::string& name, std::string_view text) const {
    write("data/minecraft/tags/fluid/" + name + ".json", text);
  }

private:
  std::filesystem::path root_;
};

} // namespace apiary::test
