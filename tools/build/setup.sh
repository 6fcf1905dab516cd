# shellcheck shell=bash
# What run.sh, test.sh, bench.sh and lint.sh share. Source it. It prints only to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=$root/build
# The system's own Python, since that is the one that its packages serve.
python=${PYTHON:-/usr/bin/python3}

# Each need is "Debian package:how to tell that it is there".
# shellcheck disable=SC2034  # The scripts that source this one use them.
{
  command_needs=(g++:compiler cmake:program=cmake ninja-build:program=ninja
    pkg-config:program=pkg-config libabsl-dev:library=absl_statusor libhwy-dev:library=libhwy
    libzstd-dev:library=libzstd libcli11-dev:library=CLI11 nlohmann-json3-dev:library=nlohmann_json
    libicu-dev:library=icu-uc libcpp-httplib-dev:library=cpp-httplib
    libbenchmark-dev:library=benchmark)
  test_needs=(libgtest-dev:library=gtest libgmock-dev:library=gmock
    python3:program=python3 nodejs:program=node
    binutils:program=readelf esbuild:program=esbuild node-jsdom:file=/usr/share/nodejs/jsdom
    default-jdk-headless:program=javac bubblewrap:program=bwrap)
  python_needs=(python3-dev:file=/usr/bin/python3-config pybind11-dev:file=/usr/include/pybind11
    python3-numpy:module=numpy python3-pytest:module=pytest)
  browser_needs=(chromium:program=chromium chromium-driver:program=chromedriver
    python3-selenium:module=selenium poppler-utils:program=pdftotext graphviz:program=gc
    python3-networkx:module=networkx)
  package_needs=(dpkg-dev:program=dpkg-shlibdeps file:program=file)
  mpi_needs=(libopenmpi-dev:library=ompi-c openmpi-bin:program=mpirun)
  network_needs=(iproute2:program=ip)
  bazel_needs=(bazel-bootstrap:program=bazel)
  lint_needs=(clang-format-22:program=clang-format-22 clang-tidy-22:program=clang-tidy-22
    shellcheck:program=shellcheck flake8:program=flake8 mypy:program=mypy eslint:program=eslint
    node-typescript:program=tsc)
}

say() { echo "noughts: $*" >&2; }

is_met() {
  case $1 in
    compiler) command -v "${CXX:-c++}" ;;
    program=*) command -v "${1#*=}" ;;
    module=*) "$python" -c "import ${1#*=}" ;;
    file=*) test -e "${1#*=}" ;;
    library=*) pkg-config --exists "${1#*=}" ;;
  esac >/dev/null 2>&1
}

# Sets `missing` to the packages of the needs that are not met.
find_missing() {
  local need
  missing=()
  for need in "$@"; do
    is_met "${need#*:}" || missing+=("${need%%:*}")
  done
}

# Prints ON if all the needs are met, and otherwise OFF.
on_if() {
  find_missing "$@"
  if [[ ${#missing[@]} -eq 0 ]]; then echo ON; else echo OFF; fi
}

as_root() {
  if [[ $EUID -eq 0 ]]; then "$@"; else sudo "$@"; fi
}

apt_get() {
  as_root env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=120 "$@" \
    </dev/null >&2
}

# Installs what is missing, or names it and fails.
install() {
  find_missing "$@"
  [[ ${#missing[@]} -gt 0 ]] || return 0
  if ! is_met program=apt-get || { [[ $EUID -ne 0 ]] && ! is_met program=sudo; }; then
    say "missing, by their Debian names: ${missing[*]}"
    return 1
  fi
  say "installing with apt-get: ${missing[*]}"
  apt_get update || say "could not refresh the package lists; trying with those at hand"
  apt_get install -y --no-install-recommends "${missing[@]}" || true
  find_missing "$@"
  [[ ${#missing[@]} -gt 0 ]] || return 0
  say "could not install: ${missing[*]}"
  return 1
}

require() {
  install "$@" && return 0
  say "install that, and run this again"
  exit 2
}

cores() { nproc 2>/dev/null || getconf _NPROCESSORS_ONLN; }

# Configures build/ with the given options. A folder that is already there keeps its generator.
configure() {
  local generator=()
  [[ -f $build/CMakeCache.txt ]] || generator=(-G Ninja)
  cmake -S "$root" -B "$build" "${generator[@]}" --log-level=WARNING "$@" >&2
}

compile() { cmake --build "$build" --parallel "$(cores)" "$@" >&2; }

# The tests start Python a thousand times, and a version manager's stand-in for it is slow.
with_quick_python() { PATH=$(dirname "$python"):$PATH "$@"; }

# shellcheck disable=SC2120  # Arguments go to CTest.
run_tests() {
  with_quick_python ctest --test-dir "$build" --output-on-failure --no-tests=error --timeout 900 \
    --parallel "$(cores)" "$@"
}
