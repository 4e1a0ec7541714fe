#include "tests/world/disk/both_disks.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace apiary::test {
namespace {

using name_list = std::vector<std::string>;

TEST_CASE("a file is written, read and resized") {
  on_both_disks([](disk& files, const file_path& root) {
    CHECK(must(files.open_to_read(root / "a/b/c")) == nullptr);
    const auto opened = must(files.open_to_write(root / "a/b/c"));
    must(opened->write(2, bytes_in("hello")));
    CHECK(must(opened->size()) == 7);
    CHECK(must(opened->read(1, SIZE_MAX)) == bytes{0, 'h', 'e', 'l', 'l', 'o'});
    CHECK(must(opened->read(99, 1)).empty());
    must(opened->truncate(3));
    must(opened->truncate(4));
    must(opened->sync());
    must(files.open_to_write(root / "a/b/c"));
    const auto reader = must(files.open_to_read(root / "a/./b/../b/c"));
    CHECK(must(reader->read(2, 9)) == bytes{'h', 0});
    CHECK(!reader->write(0, bytes{1}));
  });
}

TEST_CASE("folders are listed, renamed and removed") {
  on_both_disks([](disk& files, const file_path& root) {
    for (const char* name : {"a/z", "a/b/c", "a/m"}) {
      must(replace_file(files, root / name, bytes_in(name)));
    }
    CHECK(must(files.list(root / "a/")) == name_list{"b", "m", "z"});
    CHECK(must(files.list(root / "none")).empty());
    must(files.rename(root / "a/z", root / "a/m"));
    must(files.rename(root / "a", root / "x/y"));
    CHECK(text_at(files, root / "x/y/m") == "a/z");
    CHECK(files.is_folder(root / "x/y/b"));
    CHECK(!files.is_folder(root / "x/y/m"));
    CHECK(!files.exists(root / "a"));
    must(files.remove(root / "x"));
    must(files.remove(root / "x"));
    CHECK(must(files.list(root)).empty());
  });
}

TEST_CASE("errors name the path and the cause") {
  on_both_disks([](disk& files, const file_path& root) {
    const auto says = [&](const auto& outcome, const char* name, const char* cause) {
      CHECK(error_of(outcome).ends_with(fmt::format("{}: {}", (root / name).string(), cause)));
    };
    must(replace_file(files, root / "a/f", bytes_in("12345")));
    must(replace_file(files, root / "b/f", {}));
    says(files.open_to_read(root / "a"), "a", "Is a directory");
    says(files.open_to_write(root / "a"), "a", "Is a directory");
    says(files.open_to_read(root / "a/f/g"), "a/f/g", "Not a directory");
    says(files.open_to_write(root / "a/f/g"), "a/f/g", "Not a directory");
    says(files.list(root / "a/f"), "a/f", "Not a directory");
    says(files.rename(root / "none", root / "c"), "c", "No such file or directory");
    says(files.rename(root / "a", root / "b"), "b", "Directory not empty");
    says(files.rename(root / "a", root / "a/in"), "a/in", "Invalid argument");
    says(files.sync_folder(root / "none"), "none", "No such file or directory");
    says(replace_file(files, root / "a", {}), "a", "Is a directory");
    CHECK(must(files.list(root)) == name_list{"a", "b"});
    CHECK(read_file(files, root / "a/f", 5));
    CHECK(error_of(read_file(files, root / "a/f", 4)).ends_with("5 bytes, and the limit is 4"));
  });
}

TEST_CASE("a lock has one holder") {
  on_both_disks([](disk& files, const file_path& root) {
    auto held = must(files.lock(root / "session.lock"));
    CHECK(held != nullptr);
    CHECK(must(files.lock(root / "session.lock")) == nullptr);
    CHECK(must(files.lock(root / "session.lock")) == nullptr);
    held.reset();
    CHECK(must(files.lock(root / "session.lock")) != nullptr);
  });
}

TEST_CASE("a lock conflicts with the kind that Java takes") {
  const scratch_folder folder;
  const file_path path = folder.path() / "session.lock";
  auto held = must(real_disk().lock(path));
  CHECK(text_at(real_disk(), path) == "☃");
  const int descriptor = ::open(path.c_str(), O_RDWR);
  struct flock whole_file = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
  CHECK(::fcntl(descriptor, F_SETLK, &whole_file) < 0);
  held.reset();
  CHECK(::fcntl(descriptor, F_SETLK, &whole_file) == 0);
  CHECK(must(real_disk().lock(path)) == nullptr);
  ::close(descriptor);
}

TEST_CASE("a FIFO is refused without waiting") {
  const scratch_folder folder;
  const file_path path = folder.path() / "level.dat";
  REQUIRE(::mkfifo(path.c_str(), 0600) == 0);
  CHECK(error_of(real_disk().open_to_read(path)).ends_with("not a regular file"));
  CHECK(error_of(real_disk().open_to_write(path)).ends_with("not a regular file"));
  CHECK(!real_disk().sync_folder(path));
}

TEST_CASE("a replaced file is old or new, whenever the power goes") {
  memory_disk files;
  std::string old = "(missing)";
  for (const std::string& next : {std::string(2000, 'a'), std::string(1500, 'b')}) {
    const auto replace = [&] {
      must(replace_file(files, "world/players/a.dat", bytes_in(next)));
      old = next;
    };
    lose_power_throughout(files, replace, [&](disk& left) {
      const std::string found = text_at(left, "world/players/a.dat");
      CHECK((found == old || found == next));
    });
  }
}

TEST_CASE("a replacement that does not fit leaves the old file alone") {
  memory_disk files;
  must(replace_file(files, "a", bytes_in("old")));
  files.set_capacity(5);
  CHECK(error_of(replace_file(files, "a", bytes_in("new"))).ends_with("No space left on device"));
  CHECK(text_at(files, "a") == "old");
  CHECK(must(files.list("")) == name_list{"a"});
}

TEST_CASE("a folder is copied durably") {
  on_both_disks([](disk& files, const file_path& root) {
    const std::string large = std::string(1 << 20, 'x').append("end");
    must(replace_file(files, root / "w/region/r", bytes_in(large)));
    must(replace_file(files, root / "w/level.dat", {}));
    memory_disk target;
    must(replace_file(target, "copy/level.dat", bytes_in("stale")));
    must(copy_folder(files, root / "w", target, "copy"));
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
      const auto left = target.after_power_loss(seed);
      CHECK((text_at(*left, "copy/region/r") == large));
      CHECK(text_at(*left, "copy/level.dat").empty());
    }
    CHECK(!copy_folder(files, root / "w", files, root / "w/backup"));
    CHECK(!copy_folder(files, root / "w", files, root / "w/"));
    CHECK(!copy_folder(files, root / "none", target, "copy"));
    CHECK(copy_folder(files, root / "w", files, root / "w2"));
  });
}

} // namespace
} // namespace apiary::test
