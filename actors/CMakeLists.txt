file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/project_version.hpp CONTENT [[
#pragma once
namespace apiary { inline constexpr char project_version[] = "@PROJECT_VERSION@"; }
]] @ONLY)

apiary_module(settings settings apiary_protocol absl::strings)
apiary_module(console console apiary_protocol absl::strings spdlog::spdlog)
apiary_module(net net apiary_data spdlog::spdlog)
apiary_module(cluster cluster apiary_protocol apiary_schema_cluster absl::strings CAF::io CAF::core
              OpenSSL::SSL spdlog::spdlog)
set_target_properties(apiary_cluster PROPERTIES UNITY_BUILD OFF)
