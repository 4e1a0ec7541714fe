#include "tests/world/storage/saving.hpp"
#include "world/disk/database.hpp"

namespace apiary::test {
namespace {

using simulation::recovered_state;

/// A cluster that has played since its last checkpoint.
struct played {
  played() {
    enter(cluster, "Ash");
    cluster.submit("give Ash diamond 5");
    cluster.submit("summon pig 0 -50 0");
    cluster.run("setblock 1 -60 1 stone");
    cluster.run_frames(39);
  }

  std::shared_ptr<memory_disk> killed() const { return cluster.disk()->after_kill(); }

  simulated_cluster cluster{vanilla(), small_cells(1, 1)};
};

TEST_CASE_FIXTURE(played, "after a kill, the world has all that anyone had seen") {
  const auto disk = killed();
  const auto truth = cluster.inspect("");
  CHECK(recovered_state(vanilla(), on(disk->after_kill())) == std::pair{truth.tick, truth.hash});

  simulated_cluster next{vanilla(), on(disk)};
  CHECK(says(next.log(), fmt::format("Recovered ticks 0 to {}", truth.tick)));
  CHECK(says(next.run("list"), "There are 0 of"));
  CHECK(block_at(next, "1 -60 1") == "stone");
  enter(next, "Ash");
  CHECK(count_of(next, "Ash") == 5);
}

TEST_CASE_FIXTURE(played, "players are seen out alike, whether or not a checkpoint has just come") {
  constexpr int first_of_hotbar = 36;
  cluster.send("Ash", packets::click(0, first_of_hotbar));
  cluster.run("tick freeze");
  cluster.settle();
  const auto with_journal = killed();
  cluster.run("save-all flush");
  cluster.settle();
  const auto without_journal = killed();

  simulated_cluster replayed{vanilla(), on(with_journal)};
  simulated_cluster restored{vanilla(), on(without_journal)};
  CHECK(says(replayed.log(), "Recovered"));
  CHECK_FALSE(says(restored.log(), "Recovered"));
  CHECK(restored.inspect("").hash == replayed.inspect("").hash);
  enter(restored, "Ash");
  CHECK(count_of(restored, "Ash") == 5);
}

TEST_CASE("a loss of power takes at most a second, even of a world that nobody watches") {
  for_each_seed([](auto seed) {
    simulated_cluster cluster{vanilla(), small_cells(seed)};
    cluster.run("summon pig 0 9000 0");
    for (auto left = 40 + 3 * seed; left > 0; --left) {
      cluster.run_frames();
      cluster.settle();
    }
    const std::shared_ptr disk = cluster.disk()->after_power_loss(seed);
    CHECK(recovered_state(vanilla(), on(disk)).first >= cluster.inspect("").tick - 20);
  });
}

TEST_CASE("a replay runs the data packs that were loaded then, not those that are there now") {
  auto setup = with_functions(small_cells(), {{"#minecraft:tick", "a:count"},
                                              {"a:count", "scoreboard players add Ash ticks 1"}});
  simulated_cluster cluster{vanilla(), setup};
  cluster.run("scoreboard objectives add ticks dummy");
  await(cluster, "save-all flush", "Saved the game");
  cluster.run_frames(5);
  cluster.functions().functions["a:count"].text = "scoreboard players add Ash ticks 100";
  cluster.run("reload");
  cluster.run_frames(5);
  const std::shared_ptr disk = cluster.disk()->after_kill();
  const auto truth = cluster.inspect("");
  CHECK(recovered_state(vanilla(), on(disk)) == std::pair{truth.tick, truth.hash});
}

TEST_CASE_FIXTURE(played, "a journal that cannot be replayed is kept, and the checkpoint boots") {
  auto setup = on(killed());
  std::string cause;
  SUBCASE("another build") {
    setup.build["the build"] = "newer";
    cause = "it was written with the build simulated, and now that is newer";
  }
  SUBCASE("two crashes") {
    REQUIRE(replace_file(*setup.disk, crash_tally_of("world"), bytes{'x', 'x'}));
    cause = "replaying it has crashed twice";
  }
  simulated_cluster next{vanilla(), setup};
  CHECK(next.log()
        == "The last 2.3 seconds of play are lost, because the journal cannot be replayed: " + cause
               + ". It is kept as world.store/journal.sqlite.set-aside-1\n");
  CHECK(setup.disk->exists("world.store/journal.sqlite.set-aside-1"));
  CHECK(block_at(next, "1 -60 1") == "air");
}

TEST_CASE("another build folds a checkpoint that a crash has left in the store") {
  auto setup = small_cells();
  setup.saving.replay = {};
  simulated_cluster cluster{vanilla(), setup};
  cluster.run("setblock 1 -60 1 stone");
  cluster.settle();
  cluster.run_frames();
  cluster.settle();
  setup.disk = cluster.disk()->after_kill();
  setup.build["the build"] = "newer";
  simulated_cluster next{vanilla(), setup};
  CHECK(block_at(next, "1 -60 1") == "stone");
}

TEST_CASE_FIXTURE(played, "a backup stands still, boots, and never gets a newer journal") {
  CHECK(says(cluster.run("save-off"), "Automatic saving is now disabled"));
  CHECK(says(cluster.run("save-off"), "Saving is already turned off"));
  await(cluster, "save-all flush", "Saved the game");
  const auto backup = killed();
  const auto files = files_in(*backup, "world");
  cluster.submit("give Ash diamond 5");
  cluster.run("setblock 1 -60 1 dirt");
  cluster.leave("Ash");
  cluster.run_frames(6100);
  cluster.settle();
  CHECK((files_in(*cluster.disk(), "world") == files));
  CHECK(says(cluster.run("save-on"), "Automatic saving is now enabled"));
  cluster.settle();
  cluster.run("setblock 1 -60 1 sand");

  const auto disk = killed();
  REQUIRE(disk->remove("world"));
  REQUIRE(copy_folder(*backup, "world", *disk, "world"));
  simulated_cluster restored{vanilla(), on(disk)};
  CHECK(says(restored.log(), "has saved the world. It is kept as world.store.set-aside-1"));
  CHECK(block_at(restored, "1 -60 1") == "stone");
  enter(restored, "Ash");
  CHECK(count_of(restored, "Ash") == 5);
}

TEST_CASE_FIXTURE(played, "autosave brings the folder up to date") {
  cluster.leave("Ash");
  cluster.run_frames(6000);
  cluster.settle();
  const auto disk = killed();
  REQUIRE(disk->remove("world.store"));
  simulated_cluster next{vanilla(), on(disk)};
  CHECK(block_at(next, "1 -60 1") == "stone");
}

TEST_CASE_FIXTURE(played, "a full or read-only disk is loud, keeps the last save, and catches up") {
  await(cluster, "save-all flush", "Saved the game");
  SUBCASE("full") {
    cluster.disk()->set_capacity(cluster.disk()->used());
  }
  SUBCASE("read-only") {
    cluster.disk()->set_read_only(true);
  }
  cluster.run("forceload add 300 300 500 500");
  cluster.run("setblock 400 -60 400 gold_block");
  cluster.run("forceload remove all");
  await(cluster, "save-all flush", "Unable to save the game");
  CHECK(says(cluster.log(), "THE WORLD CANNOT BE SAVED"));
  simulated_cluster meanwhile{vanilla(), on(killed())};
  CHECK(block_at(meanwhile, "1 -60 1") == "stone");

  // Neither what has been unloaded since nor a lost worker needs the disk.
  cluster.kill_node(1);
  cluster.run("forceload add 400 400");
  CHECK(block_at(cluster, "400 -60 400") == "gold_block");
  cluster.disk()->set_capacity(std::nullopt);
  cluster.disk()->set_read_only(false);
  for (int frame = 0; frame < 50; ++frame) {
    cluster.run_frames();
    cluster.settle();
  }
  CHECK(says(cluster.log(), "Saving works again"));
  const auto disk = killed();
  REQUIRE(disk->remove("world.store"));
  simulated_cluster later{vanilla(), on(disk)};
  CHECK(block_at(later, "400 -60 400") == "gold_block");
}

TEST_CASE_FIXTURE(played, "a stop that would lose play waits for room, unless it is said twice") {
  cluster.leave("Ash");
  cluster.disk()->set_read_only(true);
  cluster.run("setblock 1 -60 1 dirt");
  cluster.run("stop");
  cluster.run_frames(3);
  REQUIRE(!cluster.ending());
  CHECK(says(cluster.log(), "THE JOURNAL CANNOT BE WRITTEN"));
  CHECK(says(cluster.log(), "Stopping now would lose"));
  SUBCASE("room") {
    cluster.disk()->set_read_only(false);
    cluster.run_frames(2);
    CHECK(cluster.ending() == "stopped");
    simulated_cluster next{vanilla(), on(killed())};
    CHECK(block_at(next, "1 -60 1") == "dirt");
  }
  SUBCASE("twice") {
    cluster.run("stop");
    CHECK(says(cluster.ending().value_or(""), "is lost"));
  }
}

result<saved_world> open_on(memory_disk& disk) {
  return saved_world::open({.files = &disk,
                            .world = "world",
                            .log = [](severity, const std::string&) {},
                            .wall_clock = [] { return std::chrono::milliseconds{}; }});
}

TEST_CASE_FIXTURE(played, "a second server is kept off the world") {
  const auto second = open_on(*cluster.disk());
  REQUIRE(!second);
  CHECK(second.error().message == "another server has it open, and holds world/session.lock");
}

TEST_CASE_FIXTURE(played, "a start that is refused leaves the store alone") {
  const auto disk = killed();
  REQUIRE(disk->rename("world", "elsewhere"));
  REQUIRE(replace_file(*disk, "world/level.dat", bytes{1, 2, 3}));
  CHECK(!open_on(*disk));
  REQUIRE(disk->remove("world"));
  REQUIRE(disk->rename("elsewhere", "world"));
  simulated_cluster next{vanilla(), on(disk)};
  CHECK(block_at(next, "1 -60 1") == "stone");
}

TEST_CASE_FIXTURE(played, "a damaged level.dat costs nothing") {
  const auto disk = killed();
  REQUIRE(replace_file(*disk, "world/level.dat", bytes{1, 2, 3}));
  simulated_cluster next{vanilla(), on(disk)};
  CHECK(says(next.log(), "level.dat_old instead"));
  CHECK(block_at(next, "1 -60 1") == "stone");
}

TEST_CASE_FIXTURE(played, "a damaged store is refused with advice") {
  const auto disk = after_stop(cluster);
  REQUIRE(disk->remove("world.store"));
  REQUIRE(replace_file(*disk, "world.store/checkpoint.sqlite", bytes(5000, 7)));
  const auto opened = open_on(*disk);
  REQUIRE(!opened);
  CHECK(says(opened.error().message, "restore it or move world.store away"));
}

TEST_CASE_FIXTURE(played, "a store of a newer format is refused") {
  const auto disk = after_stop(cluster);
  REQUIRE(database::open(*disk, "world.store/checkpoint.sqlite", database::durability::each_commit)
              ->run("PRAGMA user_version = 2"));
  const auto files = files_in(*disk, "world");
  const auto opened = open_on(*disk);
  REQUIRE(!opened);
  CHECK(says(opened.error().message, "has format 2, and this version reads up to 1"));
  CHECK((files_in(*disk, "world") == files));
}

} // namespace
} // namespace apiary::test
