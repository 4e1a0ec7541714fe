#include "protocol/deflate.hpp"

#include "protocol/assert.hpp"
#include "protocol/writer.hpp"

#include <libdeflate.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <random>
#include <utility>

namespace apiary::protocol {
namespace {

/// Speed counts for more than size.
constexpr int compression_level = 4;
/// An id, and the place of a column.
constexpr std::size_t head_bytes = 9;
/// Those that are shorter are seldom sent twice.
constexpr std::size_t least_remembered = 512;
constexpr std::size_t bytes_per_generation = std::size_t{4} << 20U;
/// What an entry takes beside its content.
constexpr std::size_t entry_bytes = 96;

class deflater {
public:
  deflater() {
    ensure(state_ != nullptr, "there is memory for a compressor");
    std::ranges::generate(secret_, std::mt19937{std::random_device{}()});
  }

  bytes whole(byte_view packet) const {
    bytes out(libdeflate_zlib_compress_bound(state_.get(), packet.size()));
    out.resize(libdeflate_zlib_compress(state_.get(), packet.data(), packet.size(), out.data(),
                                        out.size()));
    return out;
  }

  /// The blocks alone, valid until the next call.
  byte_view blocks_of(byte_view content) {
    const auto [low, high] =
        XXH3_128bits_withSecret(content.data(), content.size(), secret_.data(), sizeof secret_);
    const key wanted{low, high};
    if (const auto found = young_.find(wanted); found != young_.end())
      return found->second;
    auto older = old_.extract(wanted);
    auto blocks = older ? std::move(older.mapped()) : compress(content);
    young_bytes_ += blocks.size() + entry_bytes;
    if (young_bytes_ > bytes_per_generation) {
      old_ = std::exchange(young_, {});
      young_bytes_ = blocks.size();
    }
    return young_.emplace(wanted, std::move(blocks)).first->second;
  }

private:
  using key = std::pair<std::uint64_t, std::uint64_t>;

  bytes compress(byte_view content) const {
    bytes out(libdeflate_deflate_compress_bound(state_.get(), content.size()));
    out.resize(libdeflate_deflate_compress(state_.get(), content.data(), content.size(), out.data(),
                                           out.size()));
    out.shrink_to_fit();
    return out;
  }

  std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> state_{
      libdeflate_alloc_compressor(compression_level), libdeflate_free_compressor};
  /// Players write much of what is sent, and must not be able to make two packets look alike.
  std::array<std::uint32_t, 48> secret_{};
  std::map<key, bytes> young_;
  std::map<key, bytes> old_;
  std::size_t young_bytes_ = 0;
};

} // namespace

bytes deflate(byte_view packet) {
  // libdeflate's state is large and keeps nothing between calls, so a thread's connections share
  // it.
  thread_local deflater shared;
  if (packet.size() < least_remembered)
    return shared.whole(packet);

  // zlib's header, then that of a stored block which is not the last.
  constexpr std::array<std::uint8_t, 7> opening{0x78, 0x5E, 0, head_bytes, 0, 0xFF - head_bytes,
                                                0xFF};
  const auto blocks = shared.blocks_of(packet.subspan(head_bytes));
  bytes stream;
  stream.reserve(opening.size() + head_bytes + blocks.size() + sizeof(std::uint32_t));
  writer out{stream};
  out.raw(opening);
  out.raw(packet.first(head_bytes));
  out.raw(blocks);
  out.i32(static_cast<std::int32_t>(libdeflate_adler32(1, packet.data(), packet.size())));
  return stream;
}

} // namespace apiary::protocol
