#pragma once

#include "world/ecs/archetype.hpp"

#include <span>

namespace apiary::ecs {

class group;

/// The entities of one group that have the same components, as one array per component.
/// Rows that are awake come first, so that the others cost nothing to skip.
class table {
public:
  table(group& owner, const data_set& signature);
  table(const table&) = delete;
  table& operator=(const table&) = delete;
  ~table();

  group& owner() const { return *owner_; }
  const data_set& signature() const { return shape_->signature; }
  bool has_all(const data_set& wanted) const { return (signature() & wanted) == wanted; }

  template <class T>
  bool has() const {
    return signature()[component_id<T>()];
  }

  std::size_t size() const { return size_; }
  std::size_t awake() const { return awake_; }
  std::span<const entity> entities() const { return {handles(), size_}; }
  std::span<const uuid> ids() const { return {uuids(), size_}; }

  /// Changes whenever a row comes or goes, even if it goes to where it was.
  std::uint64_t revision() const { return revision_; }

  /// The array of a component that the table has.
  template <class T>
  T* values() const {
    return array_at<T>(shape_->offsets[component_id<T>()]);
  }

  /// The same for a foreign component.
  component_array& foreign_values(data_id id) const { return *foreign_[shape_->offsets[id]]; }

  /// Hints that these rows are about to be used. Of many, it fetches only the first.
  void prefetch(std::size_t begin, std::size_t end) const;

  /// Appends the canonical encoding of one component of a row.
  void encode_value(bytes& out, data_id id, std::size_t row) const;
  /// Appends that of all of them: their keys, then their values.
  void encode_row(bytes& out, std::size_t row) const;

  /// Calls `visit(name, digest)` for each of a row's hashed components.
  template <class Visit>
  void digest_row(std::size_t row, bytes& scratch, Visit&& visit) const {
    for (const auto id : shape_->by_key) {
      const auto& type = type_of(id);
      if (!type.hashed)
        continue;
      scratch.clear();
      encode_value(scratch, id, row);
      visit(type.name, digest_part(row, type, scratch));
    }
  }

  /// Does what `encode_row` does, and returns the sum of those digests at little more cost.
  digest encode_and_digest_row(bytes& out, std::size_t row) const;

private:
  friend class store;

  /// Where a component's new value is to be moved from.
  struct source {
    component_array* values = nullptr;
    std::size_t index = 0;
  };

  template <class T>
  T* array_at(std::size_t offset) const {
    return reinterpret_cast<T*>(block_.get() + offset * capacity_);
  }
  uuid* uuids() const { return array_at<uuid>(archetype::ids_offset); }
  entity* handles() const { return array_at<entity>(archetype::entities_offset); }
  std::byte* value_at(std::size_t offset, std::size_t stride, std::size_t row) const {
    return array_at<std::byte>(offset) + row * stride;
  }
  std::byte* value_at(const archetype::field& one, std::size_t row) const {
    return value_at(one.offset, one.values.size, row);
  }

  digest digest_part(std::size_t row, const data_type& type, byte_view encoding) const {
    return digest_of(encoding, hash_of(ids()[row].high, ids()[row].low, type.key));
  }

  /// Adds a row at the end. Where `source_of(id)` has no value, it takes that of a row of `old`.
  template <class Sources>
  void push(entity added, uuid id, const Sources& source_of, const table* old, std::size_t row) {
    const auto last = push_blank(added, id);
    for (const auto& one : shape_->fields) {
      const source given = source_of(one.id);
      one.values.move_into(value_at(one, last),
                           given.values != nullptr
                               ? given.values->at(given.index)
                               : old->value_at(old->shape_->offsets[one.id], one.values.size, row),
                           1);
    }
    for (const auto component : shape_->foreign) {
      if (const source given = source_of(component); given.values != nullptr)
        foreign_values(component).push_from(*given.values, given.index);
      else
        foreign_values(component).push_from(old->foreign_values(component), row);
    }
  }
  void push_decoded(entity added, uuid id, decoder& in);
  /// The caller must give the new row its components.
  std::size_t push_blank(entity added, uuid id);
  void grow();

  void replace(std::size_t row, data_id component, source given);
  void swap_rows(std::size_t first, std::size_t second);
  /// Puts the last row in its place.
  void erase(std::size_t row);
  /// The table of the group that differs from this one in having or lacking `component`.
  table& neighbour(data_id component);

  const archetype* shape_;
  // NOLINTNEXTLINE(*-avoid-c-arrays): a vector would write to all of it.
  std::unique_ptr<std::byte[]> block_;
  std::uint32_t capacity_ = 0;
  std::uint32_t size_ = 0;
  std::uint32_t awake_ = 0;
  std::uint64_t revision_ = 0;
  group* owner_;
  std::vector<std::unique_ptr<component_array>> foreign_;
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
