#pragma once

#include "world/column/section.hpp"

#include <functional>
#include <mutex>

namespace apiary {

/// What a read yields where there is no column to read. It is no real state: test for it first.
inline constexpr block_state unloaded = 0xffff;

/// The vertical extent of a dimension, in whole sections.
struct build_height {
  std::int32_t min_y = -64;
  std::int32_t height = 384;

  bool contains(int y) const { return y >= min_y && y < min_y + height; }
  std::size_t sections() const { return static_cast<std::size_t>(height / 16); }
  /// Out of range for a height that is not contained, which a file may give as any number.
  std::size_t section_of(int y) const {
    return static_cast<std::size_t>((std::int64_t{y} - min_y) >> 4);
  }
};

struct column_details;
using details_ptr = std::shared_ptr<const column_details>;

class column_activity;
using activity_ptr = std::shared_ptr<const column_activity>;

class column;
using column_ptr = std::shared_ptr<const column>;

/// One version of the blocks of a column. An edit makes a new version, which shares the sections
/// that it leaves alone; so lending a column, or freezing it for a tick, copies one pointer.
class column {
public:
  struct header {
    column_pos pos;
    build_height extent;
    /// Of the whole column, unless its details have biomes.
    std::uint16_t biome = 0;
    /// Whether it has been edited since it was generated. If not, it can be made again.
    bool modified = false;
    bool has_sky = true;
    /// It stands in for a column that can be neither read nor made. To commands it is unloaded,
    /// to players and mobs it is solid, and it is never saved.
    bool absent = false;
  };

  column(const header& about, std::vector<section_ptr> sections, details_ptr details = nullptr,
         activity_ptr activity = nullptr);

  column_pos pos() const { return header_.pos; }
  const header& about() const { return header_; }
  std::span<const section_ptr> sections() const { return sections_; }
  /// What else its chunk held. Null if nothing, as for a column that was generated here.
  const details_ptr& details() const { return details_; }
  /// Null if nothing goes on in it.
  const activity_ptr& activity() const { return activity_; }
  digest content_digest() const { return digest_; }

  /// Null above and below the world.
  const section* section_at(int y) const {
    const auto index = header_.extent.section_of(y);
    return index < sections_.size() ? sections_[index].get() : nullptr;
  }

  /// Air above and below the world. Only the low four bits of x and z count.
  block_state block_at(block_pos pos) const {
    const auto* blocks = section_at(pos.y);
    return blocks != nullptr ? blocks->at(index_in_section(pos)) : air;
  }

  /// Above and below the world, that of the nearest block in it.
  std::uint16_t biome_at(block_pos pos) const;

  /// This version as clients get it. `make` runs once, for the first who asks, on any thread.
  const shared_bytes& client_form(const std::function<bytes(const column&)>& make) const;

private:
  header header_;
  std::vector<section_ptr> sections_;
  details_ptr details_;
  activity_ptr activity_;
  digest digest_;
  mutable std::once_flag client_form_made_;
  mutable shared_bytes client_form_;
};

} // namespace apiary
