#include "actors/server/front_door.hpp"

#include "actors/server/pace_watch.hpp"
#include "world/command/access.hpp"
#include "world/data/language.hpp"
#include "world/view/connection.hpp"

#include <spdlog/spdlog.h>

namespace apiary {
namespace {

using shared_count = std::shared_ptr<std::atomic<std::uint64_t>>;

class socket_link final : public client_link {
public:
  socket_link(std::shared_ptr<net::client> socket, shared_count relayed)
      : socket_{std::move(socket)}, relayed_{std::move(relayed)} {}

  void send(bytes packets) override {
    socket_->send({std::make_shared<const bytes>(std::move(packets))});
  }
  void kick(text reason) override { socket_->kick(std::move(reason)); }
  std::size_t queued_bytes() const override { return socket_->queued_bytes(); }
  void note_permission(int level) override { socket_->set_operator(level > 0); }
  void note_relayed(std::uint64_t inputs) override { *relayed_ = inputs; }

private:
  std::shared_ptr<net::client> socket_;
  shared_count relayed_;
};

/// Turns what a socket hears into mail for its connection actor, or for the clock if that actor
/// would only pass it on.
class socket_listener final : public net::play_handler {
public:
  socket_listener(post_office& office, address actor, const profile& player, shared_count relayed)
      : office_{office}, actor_{actor}, player_{player.id}, name_{player.name},
        relayed_{std::move(relayed)} {}

  void pass_on(input heard) {
    ++passed_on_;
    office_.post(message{outside_address(actor_.node), actor_, {}, std::move(heard)});
  }

  void on_packet(protocol::serverbound::play_packet decoded, bytes raw) override {
    input heard{.kind = input_kind::packet, .packet = std::move(raw)};
    pace_.note(decoded, pace_watch::clock::now(), heard);
    if (!connection::only_relays(decoded) || *relayed_ != passed_on_)
      return pass_on(std::move(heard));
    heard.connection = actor_;
    heard.player = player_;
    office_.post(message{actor_, clock_address, {}, std::move(heard)});
  }

  void on_close(text reason) override {
    spdlog::info("{} lost connection: {}", name_, to_english(reason));
    pass_on({.kind = input_kind::leave});
  }

private:
  post_office& office_;
  address actor_;
  uuid player_;
  std::string name_;
  std::uint64_t passed_on_ = 0;
  shared_count relayed_;
  pace_watch pace_;
};

/// Passes on to the sockets what the host says.
class porter final : public participant {
public:
  porter(node_number node, std::shared_ptr<net::server> door)
      : participant{address::of_porter(node)}, door_{std::move(door)} {}

  void receive(message mail) override {
    if (const auto* answer = std::get_if<admission>(&mail.content))
      hear(*answer);
    else
      hear(std::get<headcount>(mail.content));
  }

private:
  void hear(const admission& answer) const {
    if (answer.refusal.empty())
      door_->answer(answer.ticket,
                    net::guest{decoder{answer.player}.read<profile>(), answer.bypasses_limit});
    else
      door_->answer(answer.ticket, tl::unexpected{decoder{answer.refusal}.read<text>()});
  }

  void hear(const headcount& present) const {
    std::vector<profile> sample;
    for (std::size_t index = 0; index < std::min(present.ids.size(), present.names.size()); ++index)
      sample.push_back({present.ids[index], present.names[index]});
    door_->show_players(present.online, std::move(sample));
  }

  std::shared_ptr<net::server> door_;
};

} // namespace

result<std::shared_ptr<net::server>> open_front_door(const net::options& options,
                                                     post_office& office) {
  const auto admit = [&office, count = std::make_shared<std::atomic<std::int32_t>>()](
                         std::shared_ptr<net::client> socket, net::guest player,
                         const protocol::client_information& preferences) {
    const address actor{role::connection, office.node(), ++*count};
    const auto relayed = std::make_shared<std::atomic<std::uint64_t>>();
    office.add(std::make_unique<connection>(
        actor, office.book().options, std::make_shared<socket_link>(std::move(socket), relayed),
        preferences));
    auto listener = std::make_unique<socket_listener>(office, actor, player, relayed);
    listener->pass_on(
        {.kind = input_kind::join,
         .player = player.id,
         .words = std::move(player.name),
         .packet = encoded(join_details{std::move(player.properties), player.bypasses_limit}),
         .skin_parts = preferences.skin_parts,
         .left_handed = preferences.main_hand == protocol::arm::left});
    return listener;
  };
  const auto ask_doorman = [&office](std::uint64_t ticket, net::applicant asking) {
    office.post(message{outside_address(office.node()),
                        doorman_address,
                        {},
                        knock{ticket, encoded(asking.player), std::move(asking.peer.ip),
                              asking.peer.port, std::move(asking.session_hash)}});
  };
  return net::server::bind(options, office.book().data).map([&](std::shared_ptr<net::server> door) {
    office.add(std::make_unique<porter>(office.node(), door));
    office.post(message{outside_address(office.node()), doorman_address, {}, headcount{}});
    door->start(ask_doorman, admit);
    return door;
  });
}

} // namespace apiary
