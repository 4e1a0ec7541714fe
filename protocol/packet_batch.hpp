#pragma once

#include "protocol/bytes.hpp"
#include "protocol/writer.hpp"

#include <cstddef>
#include <utility>

namespace apiary::protocol {

/// Encoded packets in a row, each as a varint length, an id and a body, not compressed.
///
/// Two batches joined end to end are a batch, so bytes that are encoded once can be spliced into
/// what many clients get. `encode_frames` turns a batch into what goes on the wire.
class packet_batch {
public:
  /// Appends any packet that has an `encode` function.
  template <class Packet>
  void add(const Packet& packet) {
    const std::size_t start = begin_packet();
    writer out{bytes_};
    encode(out, packet);
    end_packet(start);
  }

  /// Appends the packets of another batch.
  void append(byte_view batch) { writer{bytes_}.raw(batch); }

  /// Makes room for so many more bytes.
  void expect(std::size_t more) { bytes_.reserve(bytes_.size() + more); }

  [[nodiscard]] bool empty() const { return bytes_.empty(); }
  [[nodiscard]] std::size_t size() const { return bytes_.size(); }

  /// Gives up the bytes and leaves the batch empty.
  [[nodiscard]] bytes take() { return std::exchange(bytes_, {}); }

private:
  std::size_t begin_packet();
  void end_packet(std::size_t start);

  bytes bytes_;
};

/// The batch of just these packets.
template <class... Packets>
bytes batch_of(const Packets&... packets) {
  packet_batch batch;
  (batch.add(packets), ...);
  return batch.take();
}

} // namespace apiary::protocol
