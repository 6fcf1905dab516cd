#!/usr/bin/env bash
# Builds every target in build/ and runs the tests. Arguments go to CMake.
set -euo pipefail
# shellcheck source=tools/build/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/build/setup.sh"

require "${command_needs[@]}" "${test_needs[@]}"
install "${language_needs[@]}" "${python_needs[@]}" "${browser_needs[@]}" "${package_needs[@]}" "${bazel_needs[@]}" \
  "${mpi_needs[@]}" "${lint_needs[@]}" || say "going on without the parts that need those"
configure -DNOUGHTS_TESTS=ON -DNOUGHTS_BENCHMARKS=ON -DPython_EXECUTABLE="$python" \
  -DNOUGHTS_PYTHON="$(on_if "${python_needs[@]}")" "$@"
compile --target all
run_tests
