#pragma once

#include "protocol/result.hpp"

#include <filesystem>

namespace apiary::cluster {

/// The files in a folder of credentials. Every node of a cluster gets a copy of the same folder.
inline constexpr char authority_file[] = "ca.pem";
inline constexpr char certificate_file[] = "node.pem";
inline constexpr char key_file[] = "node.key";

/// Writes the credentials of a new cluster into `folder`, which is made if need be. Fails rather
/// than overwrite a file.
result<> generate_keys(const std::filesystem::path& folder);

} // namespace apiary::cluster
