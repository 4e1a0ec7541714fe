#include "world/storage/notes.hpp"

#include "world/storage/try.hpp"

namespace apiary {
namespace {

const nbt::value& own_tag(const nbt::value& level, std::string_view name) {
  return saved::at(saved::at(saved::at(level, "Data"), "apiary"), name);
}

void set_own_tag(nbt::value& level, std::string_view name, nbt::value content) {
  saved::put(saved::open(saved::open(level, "Data"), "apiary"), name, std::move(content));
}

template <class T>
result<> read_note(staged_world& saved, std::string_view name, T& into) {
  const auto data = saved.note(name);
  APIARY_TRY(data);
  decoder in{*data};
  into = in.read<T>();
  if (!data->empty() && !in.finished())
    return fail("the checkpoint's note \"{}\" is damaged", name);
  return {};
}

} // namespace

std::int64_t stamp_of(const nbt::value& level) {
  const auto* stamp = own_tag(level, "stamp").as<std::int64_t>();
  return stamp != nullptr ? *stamp : 0;
}

void set_stamp(nbt::value& level, std::int64_t stamp, std::chrono::milliseconds now) {
  saved::put(saved::open(level, "Data"), "LastPlayed", {std::int64_t{now.count()}});
  set_own_tag(level, "stamp", {stamp});
}

std::vector<lodger> lodgers_of(const nbt::value& level) {
  std::vector<lodger> lodgers;
  for (const auto& [name, dimension] : saved::fields_of(own_tag(level, "lodgers")))
    if (const auto id = parse_uuid(name))
      lodgers.push_back({*id, saved::string_of(dimension)});
  return lodgers;
}

void set_lodgers(nbt::value& level, std::span<const lodger> lodgers) {
  nbt::compound listed;
  for (const auto& [id, dimension] : lodgers)
    listed.push_back({to_string(id), {dimension}});
  set_own_tag(level, "lodgers", {std::move(listed)});
}

result<lasting_notes> read_lasting_notes(staged_world& saved) {
  lasting_notes notes;
  APIARY_TRY(read_note(saved, "covers", notes.covers));
  APIARY_TRY(read_note(saved, "written_by", notes.written_by));
  APIARY_TRY(read_note(saved, "operators", notes.operators));
  return notes;
}

result<> write_lasting_notes(staged_world& saved, const lasting_notes& notes) {
  APIARY_TRY(saved.put_note("covers", encoded(notes.covers)));
  APIARY_TRY(saved.put_note("written_by", encoded(notes.written_by)));
  return saved.put_note("operators", encoded(notes.operators));
}

result<bool> are_operators_listed(staged_world& saved) {
  bool listed = false;
  return read_note(saved, "operators_listed", listed).map([&] { return listed; });
}

result<> note_operators_listed(staged_world& saved) {
  return saved.put_note("operators_listed", encoded(true));
}

result<> read_online_players(staged_world& saved, resume_point& into) {
  return read_note(saved, "online", into.online);
}

result<> read_replay_notes(staged_world& saved, resume_point& into) {
  APIARY_TRY(read_note(saved, "hash", into.hash.emplace()));
  APIARY_TRY(read_online_players(saved, into));
  APIARY_TRY(read_note(saved, "looks_up_names", into.commands.looks_up_names));
  return saved.note("packs").map([&](bytes packs) {
    if (!packs.empty())
      into.commands.packs = std::make_shared<bytes>(std::move(packs));
  });
}

result<> write_replay_notes(staged_world& saved, const checkpoint& cut) {
  APIARY_TRY(saved.put_note("hash", encoded(cut.hash)));
  APIARY_TRY(saved.put_note("online", cut.online));
  APIARY_TRY(saved.put_note("looks_up_names", encoded(cut.commands.looks_up_names)));
  return saved.put_note("packs", cut.commands.packs ? *cut.commands.packs : byte_view{});
}

} // namespace apiary
