#include "actors/cluster/frames.hpp"
#include "tests/actors/cluster/test_cluster.hpp"

#include <doctest/doctest.h>

namespace apiary::cluster::test {

TEST_CASE("frames come apart the same wherever the stream is cut") {
  bytes wire;
  const auto append = [&](channel carried, const bytes& content) {
    std::ranges::copy(make_frame_header(carried, content.size()), std::back_inserter(wire));
    std::ranges::copy(content, std::back_inserter(wire));
  };
  append(channel::middleman, {1, 2, 3});
  append(channel::control, pattern(300, 1));
  append(channel::middleman, {});
  append(channel::middleman, {4});
  append(channel::control, {5});

  for (std::size_t cut = 0; cut <= wire.size(); ++cut) {
    frame_reader reader;
    bytes stream;
    std::vector<bytes> messages;
    for (const auto input : {byte_view{wire}.first(cut), byte_view{wire}.subspan(cut)}) {
      const auto found = reader.read(input);
      REQUIRE(found);
      for (const auto part : found->stream)
        std::ranges::copy(part, std::back_inserter(stream));
      std::ranges::copy(found->messages, std::back_inserter(messages));
    }
    REQUIRE(stream == bytes{1, 2, 3, 4});
    REQUIRE(messages == std::vector<bytes>{pattern(300, 1), {5}});
  }
}

} // namespace apiary::cluster::test
