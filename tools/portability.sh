#!/usr/bin/env bash
# Builds and tests with other tools, in build-portable/. Arguments choose among:
#   clang   clang, with the system's libraries
#   conda   conda-forge's Abseil and Highway, by CMake and by its Bazel 7 (needs micromamba)
#   neon    the vector kernels on 64-bit Arm, under qemu-user
set -euo pipefail
# shellcheck source=tools/build/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/build/setup.sh"

require "${command_needs[@]}" "${test_needs[@]}"
work=$root/build-portable
mkdir -p "$work"

# build_in NAME OPTION...
build_in() {
  build=$work/$1
  configure -DNOUGHTS_BENCHMARKS=OFF "${@:2}"
  compile --target "${targets[@]}"
}

check_clang() {
  require clang-19:program=clang++-19
  local targets=(all)
  build_in clang -DCMAKE_CXX_COMPILER=clang++-19 \
    -DCMAKE_CXX_FLAGS="-Werror -Wno-deprecated-declarations"  # Those are inside libstdc++ 12.
  run_tests
}

check_conda() {
  is_met program=micromamba || { say "this needs micromamba on the PATH" && exit 2; }
  local prefix=$work/prefix targets=(all)
  # Bazel has an environment of its own, so that it holds back no library.
  [[ -d $prefix ]] || micromamba create -y -q -p "$prefix" -c conda-forge libabseil libhwy zstd
  [[ -d $prefix-bazel ]] || micromamba create -y -q -p "$prefix-bazel" -c conda-forge 'bazel=7'
  local -x PKG_CONFIG_PATH=$prefix/lib/pkgconfig
  say "Abseil $(pkg-config --modversion absl_base), Highway $(pkg-config --modversion libhwy)"
  local link="-L$prefix/lib -Wl,-rpath,$prefix/lib"
  build_in conda -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_EXE_LINKER_FLAGS="$link"
  run_tests

  cd "$root"
  JAVA_HOME=$prefix-bazel/lib/jvm with_quick_python "$prefix-bazel/bin/bazel-real" --batch \
    --output_user_root="$prefix-bazel/share/bazel" test --symlink_prefix=/ --noshow_progress \
    --config=offline --linkopt="-Wl,-rpath,$prefix/lib" //...
}

check_neon() {
  require g++-aarch64-linux-gnu:program=aarch64-linux-gnu-g++ qemu-user:program=qemu-aarch64
  # Arm's libraries are unpacked here, and not installed.
  local sysroot=$work/arm64 targets=(engine_test census_test solve_test crosscheck_test)
  if [[ ! -d $sysroot/usr ]]; then
    mkdir -p "$sysroot/lists/partial" "$sysroot/cache"
    local apt=(apt-get -q -o APT::Architecture=arm64 -o APT::Architectures=arm64
      -o Dir::State::Lists="$sysroot/lists" -o Dir::Cache="$sysroot/cache"
      -o Dir::State::Status=/dev/null -o APT::Sandbox::User="$(id -un)")
    "${apt[@]}" update
    (cd "$sysroot/cache" && "${apt[@]}" download libabsl-dev '^libabsl2[0-9]+$' libhwy-dev \
      '^libhwy1(t64)?$' libzstd-dev libzstd1 libgtest-dev libgmock-dev \
      libicu-dev '^libicu[0-9]+$' libcli11-dev nlohmann-json3-dev libbenchmark-dev \
      '^libbenchmark1' '^libcpp-httplib' libssl-dev '^libssl3(t64)?$' zlib1g-dev zlib1g \
      libbrotli-dev libbrotli1)
    for package in "$sysroot"/cache/*.deb; do dpkg-deb -x "$package" "$sysroot"; done
    # Debian 12 has zlib under /lib.
    [[ ! -d $sysroot/lib ]] || cp -a "$sysroot/lib" "$sysroot/usr"
  fi
  local libraries=$sysroot/usr/lib/aarch64-linux-gnu
  local headers=$sysroot/usr/include/aarch64-linux-gnu
  local -x PKG_CONFIG_LIBDIR=$libraries/pkgconfig PKG_CONFIG_SYSROOT_DIR=$sysroot
  build_in neon -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DNOUGHTS_MPI=OFF \
    -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ -DCMAKE_PREFIX_PATH="$sysroot/usr" \
    -DCMAKE_CXX_FLAGS="-DHWY_COMPILE_ONLY_STATIC -march=armv8-a+crypto -isystem $headers" \
    -DCMAKE_EXE_LINKER_FLAGS="-Wl,-rpath-link,$libraries" \
    -DCMAKE_CROSSCOMPILING_EMULATOR="qemu-aarch64;-L;/usr/aarch64-linux-gnu;-E;LD_LIBRARY_PATH=$libraries"
  # The command refuses an instruction set that it lacks, so this shows that the code is NEON's.
  compile --target noughts
  NOUGHTS_ISA=NEON qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH="$libraries" \
    "$build/noughts" census --size 4 --method sweep,count | grep 'which agree'
  NOUGHTS_ISA=NEON qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH="$libraries" \
    "$build/noughts" solve --size 4x5 -k 4 --gravity --method sweep,hash | grep 'which agree'
  run_tests -R '^(engine|census|solve|crosscheck)$'
}

[[ $# -gt 0 ]] || set -- clang conda neon
for kind in "$@"; do
  say "checking: $kind"
  "check_$kind"
done
say "all pass: $*"
