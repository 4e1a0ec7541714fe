#include "world/command/command_set.hpp"

namespace apiary {
namespace {

void require(const result<>& done) {
  if (!done)
    broken_invariant(done.error().message);
}

} // namespace

void command_set::add(command added) {
  for (const auto pattern : added.patterns)
    require(grammar_.add({pattern, added.permission, commands_.size()}));
  commands_.push_back(std::move(added));
}

void command_set::alias(std::string_view name, std::string_view target) {
  require(grammar_.alias(name, target));
}

} // namespace apiary
