#!/usr/bin/env bash
# Builds every target in build/ and runs the tests. Arguments go to CMake. It installs what the C++
# tests need, and names the other suites that it skips. With NOUGHTS_ALL_SUITES set, that fails.
set -euo pipefail
# shellcheck source=tools/build/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/build/setup.sh"

require "${command_needs[@]}" "${test_needs[@]}"

skipped=()
notes=()
# suite NAME NEED...
suite() {
  find_missing "${@:2}"
  [[ ${#missing[@]} -gt 0 ]] || return 0
  skipped+=("$1")
  notes+=("the suite '$1' is skipped; it needs ${missing[*]}")
}
suite mpi "${mpi_needs[@]}"
suite python "${python_needs[@]}"
suite manual "${python_needs[@]}"
suite page "${python_needs[@]}" "${browser_needs[@]}"
suite install "${python_needs[@]}" "${package_needs[@]}"
say_skipped() { for note in "${notes[@]}"; do say "$note"; done; }
if [[ -n ${NOUGHTS_ALL_SUITES:-} && ${#skipped[@]} -gt 0 ]]; then
  say_skipped
  exit 1
fi

configure -DNOUGHTS_TESTS=ON -DNOUGHTS_BENCHMARKS=ON -DPython_EXECUTABLE="$python" \
  -DNOUGHTS_PYTHON="$(on_if "${python_needs[@]}")" "$@"
compile --target all
trap say_skipped EXIT
run_tests --exclude-regex "^($(IFS='|' && echo "none|${skipped[*]}" | sed 's/|$//'))\$"
