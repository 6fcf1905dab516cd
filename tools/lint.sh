#!/usr/bin/env bash
# Runs every formatter, linter and type checker on the whole project. Any finding fails.
set -euo pipefail
# shellcheck source=tools/build/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/build/setup.sh"

require "${command_needs[@]}" "${test_needs[@]}" "${python_needs[@]}" "${mpi_needs[@]}" \
  "${lint_needs[@]}"
cd "$root"
find lib tools tests bench \( -name '*.cc' -o -name '*.h' -o -name '*.js' -o -name '*.java' \) \
  -print0 | xargs -0 clang-format-22 --dry-run --Werror
shellcheck --external-sources .ci/run tools/*.sh tools/build/*.sh tests/mpi/*.sh
adapters=lib/noughts/foreign/adapters
sources=("$adapters/python" tools/python/noughts tools/examples bench/*.py setup.py)
flake8 "${sources[@]}" tests
mypy --strict --python-executable "$python" --cache-dir /dev/null "${sources[@]}"
# Debian's ESLint finds its modules only with Debian's Node.js, unless it is told where they are.
export NODE_PATH=/usr/share/nodejs
pages=lib/noughts/report
eslint --format unix "$adapters/javascript" "$pages"
tsc --project "$pages/explore"
tsc --project "$pages/page"

# clang-tidy takes the sources as a few large units, so that it parses library headers only a few
# times. lib is cut in two to keep two cores busy.
# The static analyser follows such includes only from a file named UnifiedSource*.
units=$root/build-lint
rm -rf "$units"
mkdir "$units"
javac -Xlint:all -Werror -proc:none -d "$units" "$adapters"/java/*.java
# unit NAME FOLDER... [TEST...]
unit() {
  find "${@:2}" -name '*.cc' ! -name main.cc ! -name driver.cc ! -name check_proof.cc \
    ! -path '*/examples/*' | sort |
    sed "s|.*|#include \"$root/&\"  // NOLINT(bugprone-suspicious-include)|" >"$units/$1.cc"
  echo "$units/$1.cc"
}

read -ra flags < <(pkg-config --cflags absl_statusor libhwy CLI11 nlohmann_json gmock benchmark \
  cpp-httplib)
for folder in $(pkg-config --cflags-only-I ompi-c); do flags+=(-isystem "${folder#-I}"); done
flags+=(-isystem "$("$python" -c 'import sysconfig; print(sysconfig.get_path("include"))')")
# The analyser's default depth would take ten times as long. One instruction set shows all the code.
flags+=(-Xclang -analyzer-config -Xclang "mode=shallow,max-nodes=10000" -DHWY_COMPILE_ONLY_STATIC
  -DOMPI_SKIP_MPICXX)
{
  unit UnifiedSource-foreign lib/noughts/foreign ! -name '*_simd.cc'
  unit UnifiedSource-lib lib ! -name '*_simd.cc' ! -path 'lib/noughts/foreign/*'
  unit UnifiedSource-tools tools bench
  # In tests the analyser would spend its time inside the framework's macros.
  unit tests tests ! -name stored_fuzz.cc
  echo tests/fuzz/stored_fuzz.cc
  unit UnifiedSource-simd lib -name '*_simd.cc'
  find lib tools bench -name main.cc -o -name driver.cc -o -name check_proof.cc \
    -o -path '*/examples/*.cc'
} | xargs -P "$(cores)" -I {} clang-tidy-22 --quiet {} -- -std=c++20 -Wall -Wextra \
  -Wno-unknown-pragmas -Wno-deprecated-declarations -fno-caret-diagnostics -I. -Ilib "${flags[@]}"
