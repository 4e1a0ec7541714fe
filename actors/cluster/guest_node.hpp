#pragma once

#include "actors/cluster/node.hpp"

namespace apiary::cluster {

struct join_failure {
  std::string reason;
  /// Another attempt would fail in the same way.
  bool permanent = false;
};

/// A worker or a gateway. It makes one attempt to join: it says hello to the host, is welcomed,
/// and dials every node on the roster. Nodes that come later dial this one.
class guest_node final : public node {
public:
  using outcome = tl::expected<void, join_failure>;

  guest_node(caf::actor_system& system, credentials_ptr credentials, const join_options& options);

  std::future<outcome> join(std::vector<endpoint> host_addresses);

  void start(mesh_events events) override;
  void dismiss(node_number number) override;
  void stop(std::string reason, bool failed) override;

private:
  enum class stage : std::uint8_t { applying, linking, failed, admitted, started };

  void on_secured(const connection_ptr& line) override;
  void on_message(const connection_ptr& line, const control::message& content) override;
  void on_closed(const connection_ptr& line, const disconnection& cause) override;
  void peer_linked(peer& other) override;
  void peer_parted(peer& other) override;
  void told_to_shut_down(const control::shutdown& order) override;

  void say_hello(connection& line);
  void hear_host(peer& host, const control::message& content);
  void take_welcome(peer& host, const control::welcome& welcome);
  void take_news(const control::news& news);
  void meet(const connection_ptr& line, const control::introduction& newcomer);

  void dial(node_number number);
  /// Whether this node has yet to reach that one, before it may join.
  bool is_unreached(const peer& other) const;
  peer* unreached_peer();
  void finish_joining_if_linked();
  void give_up_linking();
  void fail_joining(join_failure cause);

  control::hello hello_;
  stage stage_ = stage::applying;
  std::promise<outcome> outcome_;
  std::map<node_number, std::string> dial_failures_;
};

} // namespace apiary::cluster
