#pragma once

// The bounds of what plugins may order. docs/running-plugins.md lists them.

#include <cstddef>
#include <cstdint>

namespace apiary::plugins::limits {

inline constexpr std::size_t name_bytes = 256;
inline constexpr std::size_t value_bytes = std::size_t{1} << 20U;
/// A frame that changes any of it copies it all.
inline constexpr std::size_t data_bytes = std::size_t{16} << 20U;
/// Each change sends them all to the cells.
inline constexpr std::size_t resource_bytes = std::size_t{4} << 20U;

inline constexpr std::int64_t filled_blocks = 32768;
/// These two hold for all fills of one handler.
inline constexpr std::int64_t filled_blocks_in_all = std::int64_t{1} << 20U;
inline constexpr std::size_t filled_columns = 1024;

inline constexpr std::size_t sidebar_lines = 15;
inline constexpr std::size_t boss_bars = 16;
inline constexpr std::int32_t particles = 16384;

} // namespace apiary::plugins::limits
