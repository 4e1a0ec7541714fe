// Logins and names.

#include "actors/access/gatehouse.hpp"

#include "actors/access/accounts.hpp"
#include "world/command/outcome.hpp"

#include <absl/time/clock.h>
#include <spdlog/spdlog.h>

namespace apiary {
namespace {

admission refusal(const knock& visitor, const text& reason) {
  return {.ticket = visitor.ticket, .refusal = encoded(reason)};
}

text service_down() {
  return tr("multiplayer.disconnect.authservers_down");
}

} // namespace

result<std::unique_ptr<gatehouse>>
gatehouse::open(const settings& chosen, const std::filesystem::path& dir, input_sink submit) {
  std::unique_ptr<gatehouse> made{new gatehouse{chosen, dir, std::move(submit)}};
  return made->load_lists().map([&] {
    for (const auto& list : made->lists_)
      list.create_if_missing();
    return std::move(made);
  });
}

gatehouse::gatehouse(const settings& chosen, const std::filesystem::path& dir, input_sink submit)
    : chosen_{chosen}, dir_{dir}, submit_{std::move(submit)},
      uses_whitelist_{chosen.uses_whitelist}, users_{dir} {
  using enum access_list;
  for (const auto list : {operators, whitelist, banned_players, banned_ips})
    lists_.emplace_back(dir, list, !looks_up_names());
}

void gatehouse::close() {
  account_checks_.close();
  name_look_ups_.close();
}

void gatehouse::admit(const knock& visitor, std::function<void(admission)> answer) {
  if (visitor.session_hash.empty())
    answer(decide(visitor, decoder{visitor.player}.read<profile>()));
  else if (!account_checks_.push(visitor.ip, [this, visitor, answer, now = absl::Now()] {
             answer(check_account(visitor, now));
           }))
    answer(refusal(visitor, service_down()));
}

admission gatehouse::check_account(const knock& visitor, absl::Time knocked_at) {
  if (account_checks_.is_closed()
      || absl::Now() - knocked_at > absl::FromChrono(limits::login_time))
    return refusal(visitor, service_down());
  const auto name = decoder{visitor.player}.read<profile>().name;
  const auto found = ask_who_joins(chosen_.accounts, name, visitor.session_hash, visitor.ip,
                                   [this] { return account_checks_.is_closed(); });
  if (!found) {
    spdlog::warn("Cannot check the account of {}: {}", name, found.error().message);
    return refusal(visitor, service_down());
  }
  if (!*found)
    return refusal(visitor, tr("multiplayer.disconnect.unverified_username"));
  spdlog::info("UUID of player {} is {}", (*found)->name, to_string((*found)->id));
  return decide(visitor, **found);
}

admission gatehouse::decide(const knock& visitor, const profile& player) {
  const named_player who{player.id, player.name};
  admission made{.ticket = visitor.ticket, .player = encoded(player)};
  {
    const lock held{mutex_};
    if (const auto reason = refusal_of(who, visitor.ip, true))
      return refusal(visitor, *reason);
    auto& operators = list_of(access_list::operators);
    if (operators.find(who) != nullptr) {
      auto before = operator_levels();
      operators.learn_name(who);
      report_operators(std::move(before));
    }
    const auto* powers = operators.find(who);
    made.bypasses_limit = powers != nullptr && powers->bypasses_limit;

    const auto now = absl::Now();
    std::erase_if(visits_, [&](const auto& entry) {
      return entry.second.network_id == 0
             && now - entry.second.since > absl::FromChrono(2 * limits::resource_pack_time);
    });
    auto& latest = visits_[who.id];
    latest.last_login = {visitor.ip, visitor.port};
    latest.since = now;
  }
  const lock held{users_mutex_};
  users_.remember(who);
  return made;
}

void gatehouse::call_roll(std::span<const input> online) {
  const lock held{mutex_};
  std::map<uuid, std::int32_t> before;
  for (auto& [id, one] : visits_)
    if (one.network_id != 0)
      before[id] = std::exchange(one.network_id, 0);
  for (const auto& join : online) {
    auto& one = visits_[join.player];
    one.network_id = join.network_id;
    if (before[join.player] == join.network_id)
      continue;
    one.from = one.last_login;
    spdlog::info("{}[/{}] logged in with entity id {}", join.words,
                 chosen_.policy.shown(to_string(one.from)), join.network_id);
  }
}

std::optional<std::string> gatehouse::ip_of(uuid player) {
  const lock held{mutex_};
  const auto found = visits_.find(player);
  if (found == visits_.end() || found->second.current().ip.empty())
    return std::nullopt;
  return found->second.current().ip;
}

void gatehouse::look_up(std::string name, std::optional<access_list> known_from, std::string line,
                        line_origin origin) {
  const auto resubmit = [this, line, origin](const tl::expected<named_player, text>& answer) {
    auto answered = origin;
    if (answer)
      answered.found = *answer;
    else
      answered.failure = answer.error();
    submit_({.kind = input_kind::console, .words = line, .packet = encoded(answered)});
  };
  const auto call = [this, name = std::move(name), known_from, line = std::move(line), resubmit] {
    const auto answer = resolve(name, known_from);
    if (name_look_ups_.is_closed())
      spdlog::warn("\"{}\" has not run, as the server stopped while it looked up the name", line);
    else
      resubmit(answer);
  };
  if (!name_look_ups_.push(origin.speaker_name, call))
    resubmit(refuse(words("Too many names wait to be looked up")));
}

tl::expected<named_player, text> gatehouse::resolve(const std::string& name,
                                                    std::optional<access_list> known_from) {
  if (known_from) {
    const lock held{mutex_};
    if (const auto* listed = list_of(*known_from).find({.name = name}))
      return listed->who;
  }
  if (const lock held{users_mutex_}; const auto cached = users_.find(name))
    return *cached;
  // Behind a proxy, the server asks nobody.
  if (!chosen_.policy.checks_accounts || name_look_ups_.is_closed())
    return named_player{.name = name};

  const auto found =
      ask_whose_name(chosen_.accounts, name, [this] { return name_look_ups_.is_closed(); });
  if (!found)
    return refuse(words("Cannot look up {}: {}", name, found.error().message));
  if (!*found)
    return refuse(tr("argument.player.unknown"));
  named_player who{(*found)->id, (*found)->name};
  const lock held{users_mutex_};
  users_.remember(who);
  return who;
}

} // namespace apiary
