#pragma once

#include "world/entity/rows.hpp"

#include <map>

namespace apiary {

/// The state that no cell holds: edited columns that are not loaded, the entities that stand in or
/// wait for such columns, and players who are away. It is kept in memory.
class cold_storage {
public:
  void keep(column_ptr edited) { columns_[edited->pos()] = std::move(edited); }
  void keep(packed_row row) { rows_[row.column].push_back(std::move(row)); }
  void keep_player(packed_row row) { players_[row.id] = std::move(row); }

  /// Null if the column is still as it was generated.
  column_ptr take_column(column_pos pos);
  std::vector<packed_row> take_rows(column_pos pos);
  std::optional<packed_row> take_player(uuid id);
  std::vector<packed_row> take_players();

  /// Adds copies of all but the players.
  void lend_all(parcel& lent) const;

  digest state_digest() const;

private:
  std::map<column_pos, column_ptr> columns_;
  std::map<column_pos, std::vector<packed_row>> rows_;
  std::map<uuid, packed_row> players_;
};

} // namespace apiary
