#pragma once

#include "world/command/context.hpp"

namespace apiary {

struct command {
  /// The ways to write it; see `syntax::command_form`.
  std::vector<std::string_view> patterns;
  int permission = 0;
  std::function<outcome<>(const command_context&)> run;

  /// It may act on the entity that runs it.
  bool uses_source = false;
  /// It may change which columns are loaded or which entities are in them, so what later lines
  /// borrow must be borrowed afterwards.
  bool relocates = false;
  /// It reads the context's `survey`, or that and the state hash.
  bool needs_survey = false;
  bool needs_digest = false;
};

/// All the commands of a server.
class command_set {
public:
  /// A pattern that is malformed or clashes is a bug.
  void add(command added);
  void alias(std::string_view name, std::string_view target);

  const syntax::tree& grammar() const { return grammar_; }
  const command& find(const syntax::parsed_command& line) const { return commands_[line.id]; }

private:
  syntax::tree grammar_;
  std::vector<command> commands_;
};

/// What a server plays. Every node of a cluster has the same.
struct game_definition {
  std::vector<dimension_plugin> plugins;
  command_set commands;
};

} // namespace apiary
