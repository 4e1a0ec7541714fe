#pragma once

// What a checkpoint holds beside vanilla's files.

#include "world/owner/data_files.hpp"
#include "world/storage/journal_entry.hpp"
#include "world/storage/staged_world.hpp"
#include "world/storage/store_options.hpp"

namespace apiary {

/// Ties a world's folder to its store. Zero if `level` has none, as after vanilla has saved it.
std::int64_t stamp_of(const nbt::value& level);
void set_stamp(nbt::value& level, std::int64_t stamp, std::chrono::milliseconds now);

/// These are in level.dat too, so that they go wherever the folder goes.
std::vector<lodger> lodgers_of(const nbt::value& level);
void set_lodgers(nbt::value& level, std::span<const lodger> lodgers);

/// The notes that any later version must be able to read.
struct lasting_notes {
  std::uint64_t covers = 0;
  provenance written_by;
  std::vector<operator_entry> operators;
};

result<lasting_notes> read_lasting_notes(staged_world& saved);
result<> write_lasting_notes(staged_world& saved, const lasting_notes& notes);

/// Whether ops.json has been given the store's operators, and so is what counts.
result<bool> are_operators_listed(staged_world& saved);
result<> note_operators_listed(staged_world& saved);

/// The notes that only a replay needs, and so only the build that wrote them.
result<> read_replay_notes(staged_world& saved, resume_point& into);
/// One of those notes.
result<> read_online_players(staged_world& saved, resume_point& into);
result<> write_replay_notes(staged_world& saved, const checkpoint& cut);

} // namespace apiary
