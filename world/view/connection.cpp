#include "world/view/connection.hpp"

#include "protocol/clientbound_entity.hpp"
#include "protocol/clientbound_level.hpp"
#include "protocol/clientbound_player.hpp"
#include "world/data/language.hpp"

#include <algorithm>

namespace apiary {
namespace {

namespace cb = protocol::clientbound;
namespace sb = protocol::serverbound;

constexpr game_tick ticks_between_times = 20;

/// Columns and light can wait, so they do while the socket has this much to send.
constexpr std::size_t column_backlog_limit = std::size_t{1} << 20U;

template <class... Packets>
bool is_one_of(const sb::play_packet& packet) {
  return (std::holds_alternative<Packets>(packet) || ...);
}

/// A client also keeps a dimension's type while the name stays. So one that has been replaced under
/// its name is entered by way of another.
cb::spawn_info by_another_name(cb::spawn_info spawn) {
  spawn.dimension += "/anew";
  return spawn;
}

} // namespace

connection::connection(address self, const world_options& options,
                       std::shared_ptr<client_link> link,
                       const protocol::client_information& preferences)
    : participant{self}, options_{options}, link_{std::move(link)},
      wanted_distance_{preferences.view_distance}, columns_{options.view_distance} {}

void connection::receive(message mail) {
  if (auto* heard = std::get_if<input>(&mail.content))
    hear_client(std::move(*heard));
  else if (const auto* order = std::get_if<kick>(&mail.content))
    link_->kick(english(order->key) ? text::translate(order->key) : text::literal(order->key));
  else if (const auto* end = std::get_if<flush>(&mail.content))
    hear_flush(mail.when, *end);
  else if (mail.when.epoch >= epoch_)
    keep_letter(mail);

  while (!flushes_.empty() && finish_frame(flushes_.begin()->first, flushes_.begin()->second))
    flushes_.erase(flushes_.begin());
}

bool connection::only_relays(const sb::play_packet& packet) {
  return !is_one_of<sb::chunk_batch_received, sb::player_loaded, sb::client_information, sb::attack,
                    sb::interact>(packet);
}

void connection::hear_client(input heard) {
  ++inputs_heard_;
  if (heard.kind == input_kind::join)
    player_ = heard.player;
  if (heard.kind == input_kind::leave)
    retire();
  if (heard.kind == input_kind::packet) {
    const auto packet = sb::decode_play(heard.packet).value_or(sb::ignored{});
    if (const auto* receipt = std::get_if<sb::chunk_batch_received>(&packet)) {
      columns_.batch_received(receipt->chunks_per_tick);
      return;
    }
    // Plugins hear of this, and a client must not be able to repeat it.
    if (std::holds_alternative<sb::player_loaded>(packet) && !std::exchange(is_loading_, false))
      return;
    if (const auto* preferences = std::get_if<sb::client_information>(&packet))
      wanted_distance_ = preferences->view_distance;
    if (const auto* attack = std::get_if<sb::attack>(&packet); attack != nullptr && entities_)
      heard.target = entities_->uuid_of(attack->entity);
    if (const auto* touch = std::get_if<sb::interact>(&packet); touch != nullptr && entities_)
      heard.target = entities_->uuid_of(touch->entity);
  }
  heard.connection = self();
  heard.player = player_;
  send(clock_address, {}, std::move(heard));
}

void connection::hear_flush(stamp when, flush end) {
  // Not sooner: what it relays leaves only once `receive` has returned.
  link_->note_relayed(inputs_heard_);
  // After a recovery the views are sent afresh. What was said in finished frames is not said again,
  // so that is kept, even if a lost node still owes letters for them.
  if (std::exchange(epoch_, when.epoch) != when.epoch) {
    auto& current = letters_[when.frame];
    for (const auto& [frame, unfinished] : std::exchange(flushes_, {})) {
      for (auto& letter : letters_[frame]) {
        if (!std::holds_alternative<notice>(letter.content))
          continue;
        current.push_back(std::move(letter));
        ++end.letters;
      }
    }
    letters_.erase(letters_.begin(), letters_.find(when.frame));
  }
  flushes_.emplace(when.frame, end);
}

void connection::keep_letter(message& mail) {
  // A client usually sees into so many cells.
  constexpr std::size_t usual_letters = 4;
  auto& letters = letters_[mail.when.frame];
  letters.reserve(usual_letters);
  letters.push_back(std::move(mail));
}

bool connection::finish_frame(std::uint64_t frame, const flush& end) {
  if (end.letters > 0) {
    auto& letters = letters_[frame];
    if (letters.size() < end.letters)
      return false;
    read_letters(letters);
    letters_.erase(frame);
  }
  if (!centre_)
    return true;
  show_clock(end);
  columns_.look_from(out_, *centre_, wanted_distance_);
  if (link_->queued_bytes() < column_backlog_limit) {
    columns_.send_light(out_);
    columns_.send_batch(out_);
  }
  if (!out_.empty())
    link_->send(out_.take());
  if (farewell_)
    link_->kick(*std::exchange(farewell_, std::nullopt));
  return true;
}

void connection::read_letters(std::vector<message>& letters) {
  // Notices have no round, and come first: a player must be in the list before it can appear.
  std::ranges::sort(letters, {}, [](const message& letter) {
    return std::tuple{letter.when.round, letter.when.frame, letter.from};
  });
  bool entering = false;
  for (const auto& letter : letters) {
    if (const auto* seen = std::get_if<view>(&letter.content);
        seen && !seen->own.enters.key.empty()) {
      enter_level(seen->own);
      entering = true;
    }
  }

  auto next = letters.begin();
  for (; next != letters.end() && std::holds_alternative<notice>(next->content); ++next) {
    const auto& [packets, level, farewell] = std::get<notice>(next->content);
    if (level >= 0) {
      link_->note_permission(level);
      out_.add(cb::entity_event{
          entity_, static_cast<std::uint8_t>(cb::entity_event::permission_level + level)});
    }
    out_.append(*packets);
    if (!farewell.empty())
      farewell_ = decoder{farewell}.read<text>();
  }
  while (next != letters.end()) {
    const auto round_end = std::find_if(next, letters.end(), [&](const message& letter) {
      return letter.when.round != next->when.round;
    });
    show_round({next, round_end});
    next = round_end;
  }
  if (entering)
    out_.add(cb::game_event{cb::game_event::kind::level_chunks_load_start});
}

void connection::enter_level(const own_view& own) {
  const cb::spawn_info spawn{.dimension_type = own.enters.type,
                             .dimension = own.enters.key,
                             .mode = own.mode,
                             .flat = own.enters.flat,
                             .sea_level = own.enters.sea_level};
  if (std::exchange(entity_, own.network_id) == 0) {
    out_.add(cb::login{.entity = entity_,
                       .dimensions = {spawn.dimension},
                       .max_players = options_.max_players,
                       .view_distance = options_.view_distance,
                       .simulation_distance = options_.simulation_distance,
                       .spawn = spawn});
  } else {
    // A client keeps what it has unless the name changes, and the cells are about to send all
    // again.
    protocol::packet_batch removals;
    entities_->forget_all(removals);
    columns_.forget_all(removals);
    if (level_.key == own.enters.key && level_.type == own.enters.type)
      out_.append(removals.take());
    else if (level_.key == own.enters.key)
      out_.add(cb::respawn{by_another_name(spawn)});
    out_.add(cb::respawn{spawn});
  }
  level_ = own.enters;
  is_loading_ = true;
  entities_.emplace(entity_);
  centre_.reset();
  shown_pace_.reset();
}

void connection::show_round(std::span<message> letters) {
  own_view own;
  std::vector<tile_news> tiles;
  for (auto& letter : letters) {
    auto& seen = std::get<view>(letter.content);
    if (seen.own.network_id != 0)
      own = std::move(seen.own);
    move_append(tiles, seen.tiles);
  }

  std::size_t news_bytes = 0;
  for (const auto& news : tiles)
    news_bytes += news.packets ? news.packets->size() : 0;
  out_.expect(own.first.size() + news_bytes + own.last.size());
  out_.append(own.first);
  std::optional<area<tile_pos>> watched;
  if (own.network_id != 0 && std::exchange(centre_, own.centre) != own.centre) {
    watched = tiles_of(area<column_pos>::around(own.centre, options_.view_distance));
    columns_.look_from(out_, own.centre, wanted_distance_);
  }
  for (const auto& news : tiles) {
    show_blocks(news);
    take_light(news);
  }
  entities_->apply(out_, tiles, watched);
  out_.append(own.last);
}

void connection::show_blocks(const tile_news& news) {
  // Parts about blocks come first. A sound or a correction has one, though no column has changed.
  if (news.columns.empty() && (news.parts.empty() || news.parts.front().kind != part_kind::blocks))
    return;
  std::bitset<columns_per_tile> patched;
  news.for_each_part([&](const news_part& part, byte_view packets) {
    if (part.kind != part_kind::blocks)
      return;
    patched.set(static_cast<std::size_t>(part.subject));
    if (columns_.client_has(column_of(news.tile, part.subject)))
      out_.append(packets);
  });
  for (const auto& blocks : news.columns)
    columns_.offer(blocks, patched[slot_in_tile(blocks->pos())]);
}

void connection::take_light(const tile_news& news) {
  for (int slot = 0; slot < std::ssize(news.light); ++slot)
    if (news.light[slot])
      columns_.offer_light(column_of(news.tile, slot), column_light{news.light[slot]});
}

void connection::show_clock(const flush& end) {
  const auto before = std::exchange(shown_pace_, end.pace);
  if (!before || before->rate != end.pace.rate || before->frozen != end.pace.frozen)
    out_.add(cb::ticking_state{end.pace.rate, end.pace.frozen});
  // The client counts steps down by itself.
  const int expected_steps = before ? std::max(before->steps_left - 1, 0) : -1;
  if (end.pace.steps_left != expected_steps)
    out_.add(cb::ticking_step{end.pace.steps_left});

  const bool sprinting = end.pace.sprint_left > 0;
  if (end.tick - shown_tick_ >= ticks_between_times * (sprinting ? 50 : 1)) {
    out_.add(cb::set_time{end.tick});
    shown_tick_ = end.tick;
  }
}

} // namespace apiary
