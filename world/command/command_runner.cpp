#include "world/command/command_runner.hpp"

#include "world/command/selecting.hpp"

#include <algorithm>

namespace apiary {
namespace {

constexpr int console_permission = 4;
constexpr std::string_view spawn_cause = "command";

} // namespace

command_runner::command_runner(const rules& laws, const command_set& commands, console_log log)
    : participant{commands_address}, laws_{laws}, commands_{commands},
      players_{commands.grammar(), std::move(log)} {}

void command_runner::receive(message mail) {
  if (auto* answer = std::get_if<loan>(&mail.content)) {
    loan_ = std::move(*answer);
    loan_arrived_.resume();
    return;
  }
  ensure(running_.done(), "the commands of two frames run at once");
  when_ = mail.when;
  frame_ = std::get<run_lines>(std::move(mail.content));
  running_ = run_frame();
}

task command_runner::run_frame() {
  orders_ = {.pace = frame_.pace};
  world_.emplace(moment{frame_.tick, laws_.options.seed}, laws_.extent, spawn_cause, spawned_);
  if (const auto [ticks, milliseconds] = frame_.sprint; ticks > 0) {
    const double each = std::max(milliseconds, 1e-3F) / static_cast<double>(ticks);
    const auto report = tr("commands.tick.sprint.report", static_cast<std::int64_t>(1000 / each),
                           fmt::format("{:.2f}", each));
    players_.tell_console(report);
    for (const auto& listener : players_.online())
      if (players_.permission_of(listener.id) > 0)
        players_.tell(listener, report);
  }

  const auto events = events_in_order();
  for (std::size_t next = 0; next < events.size() && !orders_.stop; ++next) {
    const auto line = prepare(events[next]);
    if (!line) {
      handle_talk(events[next]);
      continue;
    }
    if (line->parsed)
      co_await provide_for(*line, std::span{events}.subspan(next + 1));
    run_line(*line);
  }

  borrow last;
  commit_into(last);
  if (!last.changes.empty() || !last.forced.empty())
    co_await exchange(last);
  for (auto& [connection, letter] : players_.take_notices()) {
    orders_.mailed.push_back(connection);
    send(connection, when_, std::move(letter));
  }
  send(clock_address, when_, std::move(orders_));
}

std::vector<command_runner::event> command_runner::events_in_order() const {
  std::vector<event> events;
  events.reserve(frame_.inputs.size() + frame_.players.lines.size());
  for (const auto& one : frame_.inputs)
    events.push_back({one.rank, &one});
  for (const auto& one : frame_.players.lines)
    events.push_back({one.rank, nullptr, &one});
  std::ranges::stable_sort(events, {}, &event::rank);
  return events;
}

void command_runner::handle_talk(const event& one) {
  if (one.spoken != nullptr) {
    if (const auto* speaker = players_.find(one.spoken->speaker))
      players_.tell_everyone(tr("chat.type.text", speaker->name, one.spoken->words));
  } else if (const auto& heard = *one.outside; heard.kind == input_kind::join) {
    const auto mode =
        std::ranges::find(frame_.players.joined, heard.player, &joined_player::id)->mode;
    players_.join({heard.player, heard.words, mode, heard.connection});
  } else {
    players_.leave(heard.player);
  }
}

std::optional<command_runner::prepared_line> command_runner::prepare(const event& one) const {
  command_source source{
      .name = "Server", .permission = console_permission, .position = laws_.spawn};
  std::string_view words;
  if (one.spoken != nullptr) {
    const auto& line = *one.spoken;
    const auto* speaker = players_.find(line.speaker);
    if (!line.is_command || speaker == nullptr)
      return std::nullopt;
    source = {speaker->id,   speaker->name, players_.permission_of(speaker->id),
              line.position, line.yaw,      line.pitch};
    words = line.words;
  } else if (one.outside->kind == input_kind::console) {
    words = one.outside->words;
    if (words.starts_with('/'))
      words.remove_prefix(1);
  } else {
    return std::nullopt;
  }
  auto parsed = commands_.grammar().parse(words, source.permission);
  return prepared_line{std::move(source), words, std::move(parsed)};
}

task command_runner::provide_for(const prepared_line& line, std::span<const event> later) {
  const auto& kind = commands_.find(*line.parsed);
  auto needs = needs_of(line);
  borrow request{.wants_survey = kind.needs_survey, .wants_digest = kind.needs_digest};
  const bool surveys = kind.needs_survey || kind.needs_digest;
  if (surveys || (relocated_ && !needs.empty()))
    commit_into(request);
  else if (world_->lacking(needs).empty())
    co_return;

  for (bool ends_loan = kind.relocates || surveys; !ends_loan && !later.empty();) {
    if (const auto next = prepare(later.front()); next && next->parsed) {
      const auto& next_kind = commands_.find(*next->parsed);
      ends_loan = next_kind.relocates || next_kind.needs_survey || next_kind.needs_digest;
      needs.add(needs_of(*next));
    }
    later = later.subspan(1);
  }
  request.wanted = world_->lacking(needs);
  const auto asked = request.wanted;
  co_await exchange(request);
  world_->add_loan(asked, loan_.lent);
  loan_.state = hash_of(loan_.state, spawned_);
}

selection command_runner::needs_of(const prepared_line& line) const {
  const auto& source = line.source;
  selection needs;
  if (source.player && commands_.find(*line.parsed).uses_source)
    needs.entities = {*source.player};
  for (const auto& [name, value] : line.parsed->arguments) {
    if (const auto* wanted = std::get_if<syntax::selector>(&value))
      needs.add(candidates_of(*wanted, source, players_));
    else if (const auto* block = std::get_if<syntax::block_position>(&value))
      needs.columns.push_back(
          column_of(syntax::resolve(*block, source.position, source.yaw, source.pitch)));
  }
  return needs;
}

void command_runner::run_line(const prepared_line& line) {
  const syntax::parsed_command nothing;
  const command_context context{line.parsed ? *line.parsed : nothing,
                                line.source,
                                laws_,
                                commands_.grammar(),
                                *world_,
                                players_,
                                frame_,
                                orders_,
                                loan_};
  if (!line.parsed) {
    for (const auto& part : syntax::describe(line.parsed.error(), line.words))
      context.reply(part);
    return;
  }
  const auto& kind = commands_.find(*line.parsed);
  if (const auto done = kind.run(context); !done)
    context.reply(done.error().with_color("red"));
  ensure(world_->missed().empty(), "a command has read what its arguments do not name");
  relocated_ = relocated_ || kind.relocates;
}

void command_runner::commit_into(borrow& request) {
  request.changes = world_->changes();
  request.forced = world_->forced();
  spawned_ = world_->spawned();
  world_.emplace(moment{frame_.tick, laws_.options.seed}, laws_.extent, spawn_cause, spawned_);
  relocated_ = false;
}

task command_runner::exchange(borrow& request) {
  send(dimension_address, when_, std::move(request));
  co_await loan_arrived_.wait();
}

} // namespace apiary
