#pragma once

#include "actors/simulation/seen_light.hpp"
#include "protocol/reader.hpp"
#include "world/view/connection.hpp"

#include <set>

namespace apiary::simulation {

/// What a client has made of the packets that it was sent.
struct sight {
  std::string dimension;
  std::size_t respawns = 0;
  float health = 0;
  /// How many it has had, by id.
  std::map<std::int32_t, std::size_t> packets;
  std::map<uuid, vec3> entities;
  /// The network id of each, and whom it last heard of as riding one.
  std::map<uuid, std::int32_t> numbers;
  std::map<uuid, std::size_t> riders;
  /// The id of the menu that it was last told to open or close.
  std::int32_t menu = 0;
  std::set<column_pos> columns;
  std::map<column_pos, seen_light> light;
  /// How often an entity has appeared, and how often the player itself was put somewhere.
  std::size_t spawns = 0;
  std::size_t teleports = 0;
  /// Of the latest teleport.
  std::int32_t teleport_id = 0;
  vec3 teleported_to;
  /// The reason's key.
  std::optional<std::string> kicked;
  text kick_reason;
  /// Packets that make no sense after those before them.
  std::vector<std::string> faults;

  std::size_t count_of(std::int32_t packet) const {
    return packets.contains(packet) ? packets.at(packet) : 0;
  }
};

/// The far end of a connection, which keeps track of entities and columns as a client would.
class simulated_client final : public client_link {
public:
  /// `reply` takes the packets that a client sends without its player's doing.
  explicit simulated_client(std::function<void(bytes)> reply) : reply_{std::move(reply)} {}

  const sight& seen() const { return seen_; }
  /// From now on `listener` gets the id and body of each packet as well.
  void tap(std::function<void(byte_view)> listener) { tap_ = std::move(listener); }

  /// So that a benchmark measures the server alone.
  void stop_reading() { reads_ = false; }

  void send(bytes packets) override;
  void kick(text reason) override;
  std::size_t queued_bytes() const override { return 0; }

private:
  void read_packet(protocol::reader& in);
  void enter(protocol::reader& in);
  void add_column(protocol::reader& in);
  void update_light(protocol::reader& in);
  void forget_column(protocol::reader& in);
  void add_entity(protocol::reader& in);
  void remove_entities(protocol::reader& in);
  /// Reads an entity's id. Null, and a fault, if that has not been spawned.
  vec3* position_of(protocol::reader& in);

  std::function<void(bytes)> reply_;
  std::function<void(byte_view)> tap_;
  sight seen_;
  bool reads_ = true;
  /// Known from the first respawn on.
  std::optional<std::int32_t> dimension_type_;
  std::map<std::int32_t, uuid> ids_;
};

} // namespace apiary::simulation
