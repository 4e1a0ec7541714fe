#include "actors/clock/frame_runner.hpp"

#include "world/entity/deed.hpp"

#include <algorithm>

namespace apiary {
namespace {

journal_entry still_frame(game_tick tick, std::vector<input> inputs = {}) {
  return {.tick = tick, .pace = {.frozen = true}, .inputs = std::move(inputs)};
}

} // namespace

frame_runner::frame_runner(correspondence& mail, membership& nodes, const rule_book& book,
                           const resume_point& start)
    : mail_{mail}, nodes_{nodes}, book_{book}, guests_{start.lodgers}, owners_{start.states},
      tick_{start.tick} {}

bool frame_runner::is_watched(const pacing& pace) const {
  return !online().empty() || !late_lines_.empty() || functions_are_due(pace);
}

bool frame_runner::has_pending_acts() const {
  return std::ranges::any_of(late_lines_, acts_by_itself, &spoken_line::kind);
}

task frame_runner::open(const journal_entry& entry, showing shown) {
  begin(entry, shown);
  auto inputs = entry.inputs;
  std::vector<traveller> returning;
  turn_away_unwelcome(inputs);
  co_await admit_players(inputs, returning);
  std::ranges::copy_if(inputs, std::back_inserter(lines_.inputs), [](const input& one) {
    return one.kind != input_kind::packet && one.kind != input_kind::land;
  });
  for (auto& one : inputs) {
    if (one.kind == input_kind::join)
      newcomers_[one.player] = herald::newcomer::joined;
    if (lines_.replayed)
      one.connection = nobody_address;
  }
  co_await open_dimensions(std::move(inputs), std::move(returning));
}

task frame_runner::finish() {
  const bool has_new_roll = std::ranges::any_of(
      lines_.inputs, [](const input& one) { return one.enters() || one.exits(); });
  if (lines_.replayed)
    audience_.clear();
  else if (has_new_roll || audience_.empty())
    audience_ = guests_.connections();
  co_await run_commands();
  const bool advances = orders_.pace.advances();
  auto requests =
      owners_.before_tick(tick_, advances, orders_.drafts, std::exchange(newcomers_, {}));
  co_await settle_owners(requests, phase::commands);

  std::vector<petition> petitions;
  co_await close_dimensions(petitions);
  tick_ += static_cast<game_tick>(advances);
  requests = owners_.after_tick(tick_, std::move(petitions));
  co_await settle_owners(requests, phase::publish);
}

task frame_runner::run(const journal_entry& entry, showing shown) {
  co_await open(entry, shown);
  co_await finish();
}

task frame_runner::run_still(std::vector<input> inputs, showing shown) {
  const auto entry = still_frame(tick_, std::move(inputs));
  co_await run(entry, shown);
}

task frame_runner::run_unseen_while(condition holds) {
  for (int count = 0; count < most_still_frames && (this->*holds)(); ++count) {
    std::vector<input> none;
    co_await run_still(std::move(none), showing::replayed);
  }
}

task frame_runner::reconnect() {
  begin(still_frame(tick_), showing::live);
  // Only their dimensions see them go and come back.
  std::vector<input> inputs;
  for (const auto& join : online()) {
    inputs.push_back({.kind = input_kind::suspend, .player = join.player});
    inputs.emplace_back(join).kind = input_kind::resume;
  }
  std::vector<traveller> nobody;
  co_await open_dimensions(std::move(inputs), std::move(nobody));
  co_await finish();
}

std::map<address, std::uint32_t> frame_runner::send_notices(bool everyone) {
  std::map<address, std::uint32_t> letters;
  if (everyone)
    for (const auto& [player, connection] : audience_)
      letters[connection] = 0;
  for (auto& [connection, packets] : owners_.take_packets()) {
    mail_.tell(connection, notice{std::make_shared<bytes>(std::move(packets))});
    ++letters[connection];
  }
  for (const auto connection : std::exchange(orders_.mailed, {}))
    ++letters[connection];
  return letters;
}

task frame_runner::take_stock(bool saves, checkpoint& cut) {
  atlas::requests requests;
  requests.emplace_back(commands_address, apiary::take_stock{tick_, saves});
  for (const auto& spec : dimensions_.specs())
    requests.emplace_back(address::of_dimension(spec.number), apiary::take_stock{tick_, saves});
  co_await mail_.ask(requests, phase::publish);

  // The commands' answer sorts first, and both it and the others are in the order of the numbers.
  auto& answers = mail_.answers();
  cut.commands = std::get<command_stock>(std::move(answers.front().content));
  auto state = cut.commands.state;
  for (std::size_t index = 0; index < cut.commands.dimensions.size(); ++index) {
    auto& taken =
        cut.dimensions.emplace_back(std::get<stock>(std::move(answers[index + 1].content)));
    taken.record.spawned_by_commands = cut.commands.dimensions[index].spawned_by_commands;
    cut.commands.dimensions[index] = taken.record;
    state += taken.state;
  }
  cut.tick = tick_;
  cut.hash = state_hash(tick_, state, owners_.shared());
  if (!saves)
    co_return;
  cut.states = owners_.owned();
  cut.erased.assign(erased_.begin(), erased_.end());
  erased_.clear();
  guests_.hand_in(cut);
  dimensions_.note_checkpoint();
}

void frame_runner::turn_away_unwelcome(std::vector<input>& inputs) {
  if (std::ranges::count(inputs, input_kind::join, &input::kind) == 0)
    return;
  const auto overworld = book_.reopen(dimensions_.spec_of(0));
  const auto& deeds = overworld->deeds;
  if (!deeds.vetoed.has(deed_kind::join))
    return;
  requests unused;
  const witness by{{tick_, book_.options.seed}, owners_.shared(), unused};
  std::erase_if(inputs, [&](const input& one) {
    if (one.kind != input_kind::join)
      return false;
    const auto reason =
        deeds.objection({.kind = deed_kind::join,
                         .who = doer{one.player, *find_entity_type("player"), one.words},
                         .from = {deeds.dimension}},
                        by);
    // In a replay, the connection's address may have become someone else's.
    if (reason && !lines_.replayed)
      mail_.tell(one.connection, kick{reason->empty() ? "You may not join this server" : *reason});
    return reason.has_value();
  });
}

task frame_runner::admit_players(std::vector<input>& inputs, std::vector<traveller>& returning) {
  atlas::requests request;
  if (auto strangers = guests_.strangers_in(inputs); !strangers.empty())
    request.emplace_back(store_address, find_players{std::move(strangers), dimensions_.specs()});
  co_await mail_.ask(request, phase::inputs);
  auto admitted = guests_.admit(inputs, request.empty() ? found_players{}
                                                        : std::get<found_players>(std::move(
                                                              mail_.answers().front().content)));
  returning = std::move(admitted.returning);
  for (const auto connection : admitted.refused)
    mail_.tell(connection, kick{"Your saved player cannot be read. The server's log says why"});
}

task frame_runner::open_dimensions(std::vector<input> inputs, std::vector<traveller> returning) {
  auto& spoken = lines_.players.lines;
  auto& arrivals = lines_.players.arrivals;
  move_append(spoken, late_lines_);
  // A second round delivers those who set out in the first, so commands find everyone.
  do {
    auto requests = dimensions_.open(tick_, std::exchange(inputs, {}), std::exchange(returning, {}),
                                     nodes_.take_changes(), owners_.shared());
    co_await mail_.ask(requests, phase::inputs);
    for (auto& answer : mail_.answers()) {
      auto& opened = std::get<frame_opened>(answer.content);
      move_append(spoken, opened.lines);
      move_append(arrivals, opened.arrivals);
      dimensions_.add_travellers(opened.travellers);
      for (auto& row : opened.departed)
        guests_.note_departure(dimensions_.spec_of(answer.from.dimension), std::move(row));
    }
  } while (dimensions_.has_travellers());

  for (const auto& one : arrivals)
    newcomers_.try_emplace(one.id, herald::newcomer::respawned);
}

task frame_runner::run_commands() {
  orders_ = {.pace = lines_.pace};
  const bool has_news = !lines_.inputs.empty() || !lines_.players.lines.empty()
                        || !lines_.players.arrivals.empty() || lines_.sprint.ticks != 0
                        || !lines_.saving.news.empty();
  if (std::exchange(is_founded_, true) && !lines_.starts && !has_news
      && !functions_are_due(lines_.pace))
    co_return;
  lines_.nodes = nodes_.list();
  lines_.states = owners_.shared().news_since(states_seen_by_commands_);
  const bool replayed = lines_.replayed;
  atlas::requests request;
  request.emplace_back(commands_address, std::move(lines_));
  co_await mail_.ask(request, phase::commands);

  orders_ = std::get<lines_done>(std::move(mail_.answers().front().content));
  if (replayed)
    orders_.moves.clear();
  if (orders_.operators)
    owners_.set_operators(orders_.operators);
  commands_due_ = orders_.next_due;
  for (auto& key : dimensions_.hear(orders_)) {
    guests_.note_removal(key);
    erased_.insert(std::move(key));
  }
  for (const auto& one : orders_.arrivals)
    newcomers_.try_emplace(one.id, herald::newcomer::respawned);
}

task frame_runner::close_dimensions(std::vector<petition>& petitions) {
  auto requests = dimensions_.close(tick_, orders_.pace, orders_.moves, owners_.shared());
  has_closed_dimensions_ = !requests.empty();
  has_stirred_ = has_stirred_ || has_closed_dimensions_;
  co_await mail_.ask(requests, phase::commands);
  for (auto& answer : mail_.answers()) {
    auto& closed = std::get<frame_closed>(answer.content);
    dimensions_.hear(answer.from.dimension, closed);
    move_append(orders_.mailed, closed.mailed);
    move_append(petitions, closed.petitions);
    move_append(late_lines_, closed.lines);
  }
}

task frame_runner::settle_owners(atlas::requests& requests, phase part) {
  has_stirred_ = has_stirred_ || !requests.empty();
  co_await mail_.ask(requests, part);
  for (const auto& answer : mail_.answers())
    owners_.hear(answer.from, std::get<settled>(answer.content), audience_, dimensions_);
}

void frame_runner::begin(const journal_entry& entry, showing shown) {
  ensure(entry.tick == tick_, "a frame is run at another tick than its entry's");
  if (shown == showing::live)
    mail_.next_frame();
  has_stirred_ = false;
  lines_ = {.tick = tick_,
            .pace = entry.pace,
            .times = entry.times,
            .sprint = entry.sprint,
            .saving = entry.saving,
            .starts = entry.starts,
            .replayed = shown == showing::replayed};
  for (const auto& reading : entry.packs)
    lines_.packs.push_back(std::make_shared<bytes>(reading));
}

bool frame_runner::functions_are_due(const pacing& pace) const {
  return pace.advances() && commands_due_ <= tick_ + 1;
}

} // namespace apiary
