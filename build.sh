#!/usr/bin/env bash
# Builds, runs or tests Apiary, installing what is missing. See docs/building.md.
set -euo pipefail

usage="usage: build.sh              build the server, build/apiary, and its library
       build.sh run [ARGS]   build it and start it in run/
       build.sh package      build it as a Debian package, in build/
       build.sh test [ARGS]  build everything and run the tests; ARGS go to ctest"

packages=(
  g++ cmake ninja-build ccache mold
  libcaf-dev libboost1.81-dev libflatbuffers-dev flatbuffers-compiler libspdlog-dev libfmt-dev
  doctest-dev libdeflate-dev libxxhash-dev libssl-dev libcli11-dev libabsl-dev libexpected-dev
  libsqlite3-dev liblz4-dev libzip-dev libhwy-dev libpng-dev libcurl4-openssl-dev
  libedit-dev libmimalloc-dev prometheus-cpp-dev ca-certificates
)

packaging_packages=(dpkg-dev file)
test_packages=(chromium)

root=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
source "$root/.ci/install.sh"

# Reads nothing from stdin: what is piped to `run` is for the server's console.
build() {
  install_packages "${packages[@]}" $(node_packages)
  [[ -f $root/build/build.ninja ]] || cmake -S "$root" --preset release
  # Ninja's default is two more jobs than cores, which only costs memory.
  cmake --build "$root/build" --target "$@" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
} </dev/null

case ${1-} in
"")
  build apiary apiary_shared
  ;;
run)
  build apiary >&2
  exec "$root/build/apiary" --dir "$root/run" "${@:2}"
  ;;
package)
  build apiary apiary_shared
  install_packages "${packaging_packages[@]}"
  cpack --config "$root/build/CPackConfig.cmake" -B "$root/build"
  ;;
test)
  build all
  install_packages "${packaging_packages[@]}" "${test_packages[@]}"
  install_node_modules "$root/tests/e2e"
  # Installed, this package would start a server.
  unpack_program prometheus promtool "$root/build"
  ctest --test-dir "$root/build" --output-on-failure --no-tests=error \
    --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" "${@:2}"
  ;;
-h | --help)
  echo "$usage"
  ;;
*)
  echo "$usage" >&2
  exit 2
  ;;
esac
