#include "world/cell/cold_storage.hpp"

namespace apiary {

column_ptr cold_storage::take_column(column_pos pos) {
  auto kept = columns_.extract(pos);
  return kept ? std::move(kept.mapped()) : nullptr;
}

std::vector<packed_row> cold_storage::take_rows(column_pos pos) {
  auto kept = rows_.extract(pos);
  return kept ? std::move(kept.mapped()) : std::vector<packed_row>{};
}

std::optional<packed_row> cold_storage::take_player(uuid id) {
  auto kept = players_.extract(id);
  return kept ? std::optional{std::move(kept.mapped())} : std::nullopt;
}

std::vector<packed_row> cold_storage::take_players() {
  std::vector<packed_row> rows;
  for (auto& [id, row] : std::exchange(players_, {}))
    rows.push_back(std::move(row));
  return rows;
}

void cold_storage::lend_all(parcel& lent) const {
  for (const auto& [pos, blocks] : columns_)
    lent.columns.push_back(blocks);
  for (const auto& [pos, rows] : rows_)
    lent.rows.insert(lent.rows.end(), rows.begin(), rows.end());
}

digest cold_storage::state_digest() const {
  digest sum = 0;
  for (const auto& [pos, blocks] : columns_)
    sum += blocks->content_digest();
  for (const auto& [pos, rows] : rows_)
    for (const auto& row : rows)
      sum += digest_row(row);
  for (const auto& [id, row] : players_)
    sum += digest_row(row);
  return sum;
}

} // namespace apiary
