#pragma once

#include "protocol/uuid.hpp"
#include "world/ecs/component.hpp"

#include <array>
#include <span>

namespace apiary::ecs {

/// Names a row in one store, for as long as it lives there. Between stores, use its UUID.
struct entity {
  std::uint32_t index = 0;
  std::uint32_t generation = 0;

  friend auto operator<=>(const entity&, const entity&) = default;
};

class group;

/// The entities of one group that have the same components, as one array per component.
/// Rows that are awake come first, so that the others cost nothing to skip.
class table {
public:
  table(group& owner, const data_set& signature);

  group& owner() const { return *owner_; }
  const data_set& signature() const { return signature_; }
  bool has_all(const data_set& wanted) const { return (signature_ & wanted) == wanted; }

  template <class T>
  bool has() const {
    return signature_[component_id<T>()];
  }

  std::size_t size() const { return entities_.size(); }
  std::size_t awake() const { return awake_; }
  std::span<const entity> entities() const { return entities_; }
  std::span<const uuid> ids() const { return ids_; }

  /// Changes whenever a row comes or goes, even if it goes to where it was.
  std::uint64_t revision() const { return revision_; }

  /// The array of a component that the table has.
  template <class T>
  T* values() const {
    return static_cast<array_of<std::remove_const_t<T>>&>(array(component_id<T>())).values.data();
  }

  component_array& array(data_id id) const { return *arrays_[array_index_[id]].second; }

  /// Appends the canonical encoding of a row's components: their keys, then their values.
  void encode_row(bytes& out, std::size_t row) const;

  /// Calls `visit(name, digest)` for each of a row's hashed components.
  template <class Visit>
  void digest_row(std::size_t row, bytes& scratch, Visit&& visit) const {
    for (const auto& [id, values] : arrays_) {
      const auto& type = type_of(id);
      if (!type.hashed)
        continue;
      scratch.clear();
      values->encode_row(scratch, row);
      visit(type.name, digest_part(row, type, scratch));
    }
  }

  /// Does what `encode_row` does, and returns the sum of those digests at little more cost.
  digest encode_and_digest_row(bytes& out, std::size_t row) const;

private:
  friend class store;

  void encode_keys(bytes& out) const;
  digest digest_part(std::size_t row, const data_type& type, byte_view encoding) const {
    return digest_of(encoding, hash_of(ids_[row].high, ids_[row].low, type.key));
  }
  void swap_rows(std::size_t first, std::size_t second);
  /// Puts the last row in its place.
  void erase(std::size_t row);
  void prefetch(std::size_t row) const;
  /// The table of the group that differs from this one in having or lacking `component`.
  table& neighbour(data_id component);

  group* owner_;
  data_set signature_;
  /// In the order of the components' keys, which is the same in every process.
  std::vector<std::pair<data_id, std::unique_ptr<component_array>>> arrays_;
  std::array<std::uint8_t, max_data_types> array_index_{};
  std::vector<entity> entities_;
  std::vector<uuid> ids_;
  std::size_t awake_ = 0;
  std::uint64_t revision_ = 0;
  /// Those asked for so far. A group keeps its tables for as long as it lives.
  std::vector<std::pair<data_id, table*>> neighbours_;
};

/// Tables whose rows belong together, such as those of one tile.
class group {
public:
  std::span<const std::unique_ptr<table>> tables() const { return tables_; }
  table& table_for(const data_set& signature);

  std::size_t size() const;
  std::size_t awake() const;

  /// Changes whenever a row comes or goes.
  std::uint64_t revision() const;

private:
  std::vector<std::unique_ptr<table>> tables_;
};

} // namespace apiary::ecs
