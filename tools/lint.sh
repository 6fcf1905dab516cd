#!/usr/bin/env bash
# Runs clang-format, shellcheck and clang-tidy on the whole project. Any finding fails.
set -euo pipefail
# shellcheck source=tools/build/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/build/setup.sh"

require "${command_needs[@]}" "${test_needs[@]}" "${lint_needs[@]}"
cd "$root"
find lib tools tests bench \( -name '*.cc' -o -name '*.h' \) -print0 |
  xargs -0 clang-format-19 --dry-run --Werror
shellcheck --external-sources .ci/run tools/*.sh tools/build/*.sh

# Most of clang-tidy's time goes to library headers, so it takes each folder as one unit, as the
# builds do. The static analyser follows such includes only from a file named UnifiedSource*.
units=$root/build-lint
rm -rf "$units"
mkdir "$units"
while read -r folder; do
  for source in "$folder"/*.cc; do
    echo "#include \"$source\"  // NOLINT(bugprone-suspicious-include)"
  done | grep -v _simd.cc >"$units/UnifiedSource-${folder//\//-}.cc"
done < <(find lib tools tests bench -name '*.cc' -exec dirname {} + | sort -u)

read -ra flags < <(pkg-config --cflags absl_statusor libhwy CLI11 nlohmann_json gmock benchmark)
tidy() {
  xargs -P "$(cores)" -I {} clang-tidy-19 --quiet "$@" {} -- -std=c++20 -Wall -Wextra \
    -Wno-unknown-pragmas -Wno-deprecated-declarations -fno-caret-diagnostics -I. -Ilib "${flags[@]}"
}
# In tests and benchmarks the analyser would spend its time inside the frameworks' macros.
find lib "$units" -name '*_simd.cc' -o -name '*Source-lib-*' -o -name '*Source-tools-*' | tidy
find "$units" -name '*Source-tests-*' -o -name '*Source-bench*' | tidy '--checks=-clang-analyzer-*'
