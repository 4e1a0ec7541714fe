#include "actors/settings/settings_file.hpp"

#include "actors/settings/text_file.hpp"

#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

namespace apiary {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view default_content =
    R"(# Apiary's settings. The server reads this file when it starts. Only "whitelist on" and "whitelist off"
# change it, and they only that one line.

# Empty listens on all interfaces. With 127.0.0.1, only this machine can join.
server-ip=
server-port=25565

# Whether Mojang is asked who players are. With false, anyone can join under any name.
online-mode=true
# Whether only operators and those in whitelist.json may join, and whether others are kicked.
white-list=false
enforce-whitelist=false
# How many blocks around the spawn only operators may change.
spawn-protection=0
# The secret of a Velocity proxy with modern forwarding. It needs online-mode=false.
apiary.velocity-secret=
# The addresses of proxies that may send a PROXY header, such as 127.0.0.1, 10.0.0.0/8.
apiary.proxy-protocol-from=
accepts-transfers=false

# RCON is not encrypted: keep its port off the internet.
enable-rcon=false
rcon.port=25575
rcon.password=
enable-query=false
query.port=25565
# ADDR:PORT for /metrics, /health and a live map, such as 127.0.0.1:9225. It has no password.
apiary.http=
# The watchdog ends a server whose tick is stuck for so many milliseconds; -1 only warns.
max-tick-time=60000

resource-pack=
resource-pack-sha1=
resource-pack-prompt=
require-resource-pack=false

motd=An Apiary server
enable-status=true
max-players=20
# In chunks, from 2 to 32.
view-distance=10
simulation-distance=10
# Packets of at least this many bytes are compressed; -1 compresses none.
network-compression-threshold=256

# survival, creative, adventure or spectator
gamemode=creative
# peaceful, easy, normal or hard
difficulty=easy
op-permission-level=4
# How many block updates one change may cause. The rest are skipped.
max-chained-neighbor-updates=1000000

# The world's folder. The three settings below it count only when the world is made.
level-name=world
# normal, flat, large_biomes, amplified, or a plugin's chunk source such as "islands:sky".
level-type=normal
# The layers of the flat world, as JSON. Empty is grass on dirt on bedrock.
generator-settings=
# A number or any text. Empty picks one at random.
level-seed=

# 0 uses all cores. The world comes out the same on any number.
apiary.threads=0
# Ticks a second, from 1 to 10000.
apiary.tick-rate=20
apiary.start-frozen=false
# Whether mobs spawn and despawn by themselves.
apiary.natural-spawning=true
# Minecraft's jar or a folder with its data, for vanilla's terrain; or "built-in", for Apiary's.
# Empty takes the jar of "apiary fetch-data" or of a launcher, if there is one.
apiary.vanilla-data=
# How often the world's folder is written. A crash loses nothing in between.
apiary.autosave-seconds=300
# About the longest that a recovery spends on replaying. Less means more checkpoints.
apiary.replay-seconds=3

# These change only how fast the server runs.
# The width of a cell in chunks: 4, 8, 16, 32 or 64.
apiary.cell-size=16
# With fewer entities than this, a cell runs its systems on one thread.
apiary.parallel-threshold=1000
# Whether resting entities are skipped.
apiary.entity-sleep=true
# Whether all block work of a dimension runs on one thread.
apiary.serial-blocks=false

# ADDR:PORT at which workers and gateways join. Empty runs the server as one process.
apiary.cluster.listen=
# The folder that "apiary keygen" wrote.
apiary.cluster.keys=
# The game starts once so many workers have joined.
apiary.cluster.min-workers=0
)";

constexpr std::size_t max_mebibytes = 1;

result<std::string> read_settings(const fs::path& path) {
  return read_whole_file(path, max_mebibytes).map([](auto content) {
    return std::move(content).value_or("");
  });
}

} // namespace

result<std::vector<setting>> read_settings_file(const fs::path& dir) {
  std::error_code cause;
  if (fs::create_directories(dir, cause); cause)
    return fail("Cannot create the folder {:?}: {}", dir.string(), cause.message());

  const auto path = dir / "server.properties";
  return create_unless_present(path, default_content)
      .and_then([&] { return read_settings(path); })
      .and_then([&](const auto& content) { return parse_properties(content, path.string()); });
}

result<> save_setting(const fs::path& dir, std::string_view key, std::string_view value) {
  const auto path = dir / "server.properties";
  return read_settings(path)
      .and_then(
          [&](const auto& content) { return with_property(content, path.string(), key, value); })
      .and_then([&](const auto& content) { return rewrite_file(path, content); });
}

} // namespace apiary
