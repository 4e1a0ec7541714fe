# The libraries that Apiary builds on. build.sh installs them.

find_package(Threads REQUIRED)
find_package(absl REQUIRED)
find_package(Boost 1.81 REQUIRED)
find_package(fmt REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(spdlog REQUIRED)
find_package(SQLite3 REQUIRED)
# Only its header: actors/fetch loads the library when it is needed.
find_package(CURL 7.85 REQUIRED)
if(PROJECT_IS_TOP_LEVEL)
  find_package(doctest REQUIRED)
endif()

# Makes the target NAME for a library that ships no CMake configuration.
function(apiary_import name library header)
  find_library(${library}_LIBRARY ${library} REQUIRED)
  find_path(${library}_INCLUDE_DIR ${header} REQUIRED)
  add_library(${name} UNKNOWN IMPORTED)
  set_target_properties(${name} PROPERTIES
    IMPORTED_LOCATION ${${library}_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${${library}_INCLUDE_DIR}
    INTERFACE_LINK_LIBRARIES Threads::Threads)
endfunction()

apiary_import(CAF::core caf_core caf/all.hpp)
apiary_import(CAF::io caf_io caf/io/middleman.hpp)
apiary_import(deflate::deflate deflate libdeflate.h)
apiary_import(edit::edit edit histedit.h)
apiary_import(hwy::hwy hwy hwy/highway.h)
apiary_import(lz4::lz4 lz4 lz4.h)
apiary_import(png::png png png.h)
apiary_import(prometheus::core prometheus-cpp-core prometheus/metric_family.h)
apiary_import(xxhash::xxhash xxhash xxhash.h)
apiary_import(zip::zip zip zip.h)

# For programs alone: a library leaves the choice of an allocator to its user. With many players,
# the C library's takes a quarter more CPU.
add_library(apiary_allocator INTERFACE)
if(PROJECT_IS_TOP_LEVEL AND NOT APIARY_SANITIZE)
  find_library(mimalloc_LIBRARY mimalloc REQUIRED)
  target_link_libraries(apiary_allocator INTERFACE ${mimalloc_LIBRARY})
endif()
