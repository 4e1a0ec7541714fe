#pragma once

#include "actors/cluster/node.hpp"

namespace apiary::cluster {

/// Admits newcomers, and tells every node what becomes of the others.
class host_node final : public node {
public:
  host_node(caf::actor_system& system, credentials_ptr credentials, host_options options);

  result<> open(const endpoint& where, mesh_events events);

  void start(mesh_events events) override;
  void dismiss(node_number number) override;
  void stop(std::string reason, bool failed) override;

private:
  void on_secured(const connection_ptr&) override {}
  void on_message(const connection_ptr& line, const control::message& content) override;
  void peer_parted(peer& other) override;

  void consider(const connection_ptr& line, const control::hello& newcomer);
  void welcome_in(const connection_ptr& line, node_info newcomer, endpoint address);
  void make_member(peer& newcomer);
  void announce(const peer& subject, control::change change);

  identity identity_;
  shared_bytes welcome_data_;
  node_number last_number_ = host_number;
};

} // namespace apiary::cluster
