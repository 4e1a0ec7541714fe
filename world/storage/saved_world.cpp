#include "world/storage/saved_world.hpp"

#include "world/anvil/level.hpp"
#include "world/anvil/nbt_file.hpp"
#include "world/anvil/world_folder.hpp"
#include "world/data/names.hpp"
#include "world/gen/base/presets.hpp"
#include "world/storage/notes.hpp"
#include "world/storage/scribe.hpp"
#include "world/storage/try.hpp"

namespace apiary {
namespace {

constexpr std::size_t largest_level_file = std::size_t{64} << 20U;
constexpr std::uint64_t max_replay_crashes = 2;

result<std::int64_t> stamp_on_disk(disk& files, const file_path& world) {
  for (const auto* name : {"level.dat", "level.dat_old"}) {
    const auto stored = read_file(files, world / name, largest_level_file);
    APIARY_TRY(stored);
    if (const auto level = unpack_nbt_file(stored->value_or(bytes{})))
      return stamp_of(*level);
  }
  return 0;
}

result<std::map<std::uint64_t, bytes>> entries_after(disk& files, const file_path& world,
                                                     const lasting_notes& notes) {
  return journal_file::open(files, journal_of(world)).and_then([&](journal_file journal) {
    return journal.read_from(notes.covers);
  });
}

result<std::vector<journal_entry>> decode_entries(const std::map<std::uint64_t, bytes>& stored,
                                                  std::uint64_t first) {
  std::vector<journal_entry> entries;
  for (const auto& [number, data] : stored) {
    decoder in{data};
    entries.push_back(in.read<journal_entry>());
    if (!in.finished() || number != first++)
      return fail("its entry {} is damaged", first - 1);
  }
  return entries;
}

/// Empty if the two are alike.
std::string difference_between(const provenance& then, const provenance& now) {
  for (const auto& [what, value] : now)
    if (const auto old = then.find(what); old == then.end() || old->second != value)
      return fmt::format("it was written with {} {}, and now that is {}", what,
                         old != then.end() ? old->second : "unknown", value);
  return {};
}

void find_dimension_folders(disk& files, const file_path& world, const file_path& folder,
                            std::set<file_path>& found) {
  for (const auto& name : files.list(world / folder).value_or(std::vector<std::string>{})) {
    if (name == chunk_folder::blocks || name == chunk_folder::entities)
      found.insert(folder);
    else if (files.is_folder(world / folder / name))
      find_dimension_folders(files, world, folder / name, found);
  }
}

/// The first field of an entry is its tick, whichever version wrote it.
double seconds_covered(const std::map<std::uint64_t, bytes>& entries, game_tick since) {
  constexpr double ticks_per_second = 20;
  const auto last = decoder{entries.rbegin()->second}.read<game_tick>();
  return static_cast<double>(std::max<game_tick>(last + 1 - since, 0)) / ticks_per_second;
}

} // namespace

result<saved_world> saved_world::open(store_options options) {
  saved_world made{std::move(options)};
  const auto lock_file = made.world() / "session.lock";
  const bool had_lock_file = made.files().exists(lock_file);
  auto lock = made.files().lock(lock_file);
  APIARY_TRY(lock);
  if (!*lock)
    return fail("another server has it open, and holds {}", lock_file.string());
  made.terms_.lock = std::move(*lock);
  const auto prepared = made.prepare();
  if (!prepared && !had_lock_file)
    std::ignore = made.files().remove(lock_file);
  APIARY_TRY(prepared);
  return made;
}

result<> saved_world::prepare() {
  if (files().exists(store_of(world())))
    APIARY_TRY(catch_up());
  APIARY_TRY(upgrade_layout(files(), world(), [this](const std::string& line) {
    terms_.options.log(severity::info, line);
  }));
  std::vector<std::string> warnings;
  auto read = read_data_files(files(), world(), warnings);
  warn(warnings);
  APIARY_TRY(read);
  files_ = std::move(*read);
  if (files_.empty())
    return {};
  return seed_of(files_).map([this](std::int64_t seed) { seed_ = seed; });
}

result<> saved_world::catch_up() {
  const auto stamp = stamp_on_disk(files(), world());
  APIARY_TRY(stamp);
  auto saved = staged_world::open(files(), world());
  APIARY_TRY(saved);
  const auto belongs = saved->has_stamp(*stamp);
  const auto folded = saved->is_folded();
  APIARY_TRY(belongs);
  APIARY_TRY(folded);
  if (*belongs && !files().exists(journal_of(world())))
    terms_.options.log(severity::warning, journal_of(world()).string()
                                              + " is missing, and with it any play since the last "
                                                "checkpoint");
  if (*belongs)
    return *folded ? result<>{}
                   : saved->fold(static_cast<std::uint32_t>(terms_.options.wall_clock()
                                                            / std::chrono::seconds{1}));
  auto notes = read_lasting_notes(*saved);
  APIARY_TRY(notes);
  const auto entries = entries_after(files(), world(), *notes);
  APIARY_TRY(entries);
  const auto listed = are_operators_listed(*saved);
  APIARY_TRY(listed);
  if (*listed)
    notes->operators.clear();
  stranger_ = {std::move(notes->operators), !*folded || !entries->empty()};
  return {};
}

result<> saved_world::make_store(std::int64_t stamp) {
  if (stranger_ && stranger_->holds_play)
    APIARY_TRY(set_aside(store_of(world()),
                         "The store was written for another state of the world. One of the two has "
                         "been restored or removed, or another program has saved the world"));
  else if (stranger_)
    APIARY_TRY(files().remove(store_of(world())));
  else if (stamp != 0)
    terms_.options.log(severity::info, fmt::format("There is no {}, so the world goes on from when "
                                                   "its folder was last written",
                                                   store_of(world()).string()));
  auto made = staged_world::open(files(), world());
  APIARY_TRY(made);
  return made->transact([&]() -> result<> {
    APIARY_TRY(made->add_stamp(stamp));
    return write_lasting_notes(*made, {.operators = stranger_.value_or(other_store{}).operators});
  });
}

std::optional<provenance> writer_of_unreplayed_journal(disk& files, const file_path& world) {
  if (!files.exists(journal_of(world)))
    return std::nullopt;
  const auto notes = staged_world::open(files, world).and_then([](staged_world saved) {
    return read_lasting_notes(saved);
  });
  if (!notes
      || entries_after(files, world, *notes).value_or(std::map<std::uint64_t, bytes>{}).empty())
    return std::nullopt;
  return notes->written_by;
}

result<opened_world> saved_world::resume(const rule_book& book,
                                         std::span<const owner_definition> owners,
                                         worker_pool& pool, provenance writer,
                                         bool trusts_journal) && {
  terms_.written_by = std::move(writer);
  auto start = read_start(book, owners);
  APIARY_TRY(start);
  // Only now is it sure that the world opens, so only now may a store be replaced.
  if (stranger_ || !files().exists(store_of(world())))
    APIARY_TRY(make_store(start->is_new ? 0 : stamp_of(files_.at("level.dat"))));
  auto to_write = staged_world::open(files(), world());
  APIARY_TRY(to_write);
  APIARY_TRY(read_journal(*to_write, *start, trusts_journal));
  APIARY_TRY(list_operators(*to_write, start->commands.operators));

  auto to_read = staged_world::open(files(), world());
  auto to_append = journal_file::open(files(), journal_of(world()));
  auto to_sync = journal_file::open(files(), journal_of(world()));
  APIARY_TRY(to_read);
  APIARY_TRY(to_append);
  APIARY_TRY(to_sync);
  opened_world opened{.may_create_dimension = key_check(*start)};
  opened.start = std::move(*start);
  const auto terms = std::make_shared<const store_terms>(std::move(terms_));
  opened.actors.push_back(
      std::make_unique<store>(terms, std::move(*to_append), std::move(*to_read), book, pool));
  opened.actors.push_back(
      std::make_unique<scribe>(terms, std::move(*to_write), std::move(files_), book, owners));
  opened.actors.push_back(std::make_unique<syncer>(terms, std::move(*to_sync)));
  return opened;
}

result<resume_point> saved_world::read_start(const rule_book& book,
                                             std::span<const owner_definition> owners) {
  resume_point start{.is_new = files_.empty()};
  if (start.is_new) {
    const auto& type = terms_.options.overworld_source;
    for (auto& spec : book.built_in_dimensions()) {
      // Vanilla's types are presets for all three dimensions.
      if (type.starts_with(default_namespace))
        APIARY_TRY(gen::apply_preset(book.data, type, spec));
      else if (!type.empty() && spec.is_overworld())
        spec.source = type;
      start.commands.dimensions.push_back({std::move(spec)});
    }
  } else {
    std::vector<std::string> warnings;
    auto state = read_world_state(files_, book, owners, warnings);
    warn(warnings);
    APIARY_TRY(state);
    start.tick = state->tick;
    start.commands = {.dimensions = std::move(state->dimensions), .draws = state->draws};
    start.states = std::move(state->states);
    start.lodgers = lodgers_of(files_.at("level.dat"));
  }
  for (const auto& record : start.commands.dimensions) {
    const auto laws = book.open(record.spec);
    APIARY_TRY(laws);
    if (start.is_new && record.spec.is_overworld())
      for (const auto& definition : owners)
        start.states.push_back(definition.initial(**laws));
  }
  return start;
}

result<> saved_world::read_journal(staged_world& saved, resume_point& start, bool trusts_journal) {
  auto notes = read_lasting_notes(saved);
  APIARY_TRY(notes);
  start.first_entry = notes->covers;
  start.commands.operators = notes->operators;
  const auto stored = entries_after(files(), world(), *notes);
  APIARY_TRY(stored);

  auto obstacle = difference_between(notes->written_by, terms_.written_by);
  if (trusts_journal && !obstacle.empty() && !stored->empty())
    terms_.options.log(severity::warning,
                       "The journal may replay differently: " + std::exchange(obstacle, {}));
  if (const auto tally = read_file(files(), crash_tally_of(world()), largest_level_file);
      tally && *tally && (*tally)->size() >= max_replay_crashes && !trusts_journal)
    obstacle = "replaying it has crashed twice";
  // A crash may come right after a checkpoint. Its players are then seen out as after any other.
  if (stored->empty())
    return obstacle.empty() ? read_online_players(saved, start)
                            : files().remove(crash_tally_of(world()));
  auto entries = decode_entries(*stored, notes->covers);
  if (obstacle.empty() && entries) {
    start.journal = std::move(*entries);
    return read_replay_notes(saved, start);
  }
  if (obstacle.empty())
    obstacle = entries.error().message;
  if (trusts_journal)
    return fail("its journal cannot be read: {}", obstacle);
  APIARY_TRY(files().remove(crash_tally_of(world())));
  return set_aside(journal_of(world()),
                   fmt::format("The last {:.1f} seconds of play are lost, because the journal "
                               "cannot be replayed: {}",
                               seconds_covered(*stored, start.tick), obstacle));
}

result<> saved_world::list_operators(staged_world& saved,
                                     std::span<const operator_entry> operators) const {
  const auto listed = are_operators_listed(saved);
  APIARY_TRY(listed);
  if (*listed || !terms_.options.list_operators)
    return {};
  APIARY_TRY(terms_.options.list_operators(operators));
  return note_operators_listed(saved);
}

result<> saved_world::set_aside(const file_path& what, const std::string& why) {
  file_path target;
  for (int number = 1; target.empty() || files().exists(target); ++number)
    target = fmt::format("{}.set-aside-{}", what.string(), number);
  APIARY_TRY(files().rename(what, target));
  APIARY_TRY(files().sync_folder(what.parent_path()));
  terms_.options.log(severity::warning, fmt::format("{}. It is kept as {}", why, target.string()));
  return {};
}

std::function<result<>(const std::string&)>
saved_world::key_check(const resume_point& start) const {
  std::set<file_path> foreign;
  find_dimension_folders(files(), world(), "dimensions", foreign);
  for (const auto& record : start.commands.dimensions)
    foreign.erase(*folder_of_dimension(record.spec.key));
  return [foreign = std::move(foreign)](const std::string& key) -> result<> {
    const auto folder = folder_of_dimension(key);
    if (!folder)
      return fail("{} cannot be the name of a dimension's folder", key);
    if (foreign.contains(*folder))
      return fail("The world has a dimension called {} already, which this server cannot open",
                  key);
    return {};
  };
}

void saved_world::warn(std::span<const std::string> warnings) const {
  for (const auto& line : warnings)
    terms_.options.log(severity::warning, line);
}

} // namespace apiary
