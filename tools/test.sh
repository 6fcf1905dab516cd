#!/usr/bin/env bash
# Builds every target in build/ and runs the tests. Arguments go to CMake.
set -euo pipefail
# shellcheck source=tools/build/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/build/setup.sh"

require "${command_needs[@]}" "${test_needs[@]}"
install "${bazel_needs[@]}" "${lint_needs[@]}" ||
  say "going on: only the Bazel build and tools/lint.sh need those"
configure -DNOUGHTS_TESTS=ON -DNOUGHTS_BENCHMARKS=ON "$@"
compile --target all
ctest --test-dir "$build" --output-on-failure --no-tests=error --parallel "$(cores)"
