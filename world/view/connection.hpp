#pragma once

#include "protocol/client_information.hpp"
#include "protocol/serverbound.hpp"
#include "protocol/text.hpp"
#include "world/cell/participant.hpp"
#include "world/cell/rules.hpp"
#include "world/view/column_stream.hpp"
#include "world/view/entity_tracker.hpp"

namespace apiary {

/// The way to one client. No call blocks.
class client_link {
public:
  virtual ~client_link() = default;
  virtual void send(bytes packets) = 0;
  virtual void kick(text reason) = 0;
  virtual std::size_t queued_bytes() const = 0;
  virtual void note_permission(int /*level*/) {}
  /// So many of the client's inputs are behind the connection: none can be overtaken any more.
  virtual void note_relayed(std::uint64_t /*inputs*/) {}
};

/// One client's side of the game. It holds no game state, only what the client has been told.
///
/// Its socket sends it `input`s, from `join` to `leave`, which it passes on to the clock. Cells,
/// the commands actor and the clock send it letters, which it turns into one write when the frame
/// is over.
class connection final : public participant {
public:
  connection(address self, const world_options& options, std::shared_ptr<client_link> link,
             const protocol::client_information& preferences);

  void receive(message mail) override;

  /// Whether it would only pass the packet on. Its socket may then do so itself, as long as that
  /// keeps the order.
  static bool only_relays(const protocol::serverbound::play_packet& packet);

private:
  void hear_client(input heard);
  void hear_flush(stamp when, flush end);
  void keep_letter(message& mail);
  /// Returns false while the frame still lacks letters.
  bool finish_frame(std::uint64_t frame, const flush& end);
  void read_letters(std::vector<message>& letters);
  void enter_level(const own_view& own);
  void show_round(std::span<message> letters);
  void show_blocks(const tile_news& news);
  void take_light(const tile_news& news);
  void show_clock(const flush& end);

  const world_options& options_;
  std::shared_ptr<client_link> link_;
  protocol::packet_batch out_;
  uuid player_;
  std::uint64_t inputs_heard_ = 0;
  int wanted_distance_;

  std::uint32_t epoch_ = 0;
  std::map<std::uint64_t, flush> flushes_;
  std::map<std::uint64_t, std::vector<message>> letters_;

  /// Zero until the client has been told that it is in the world.
  std::int32_t entity_ = 0;
  level_info level_;
  /// Whether the client has yet to say that it has loaded the level.
  bool is_loading_ = true;
  std::optional<column_pos> centre_;
  column_stream columns_;
  std::optional<entity_tracker> entities_;
  std::optional<pacing> shown_pace_;
  game_tick shown_tick_ = 0;
  std::optional<text> farewell_;
};

} // namespace apiary
