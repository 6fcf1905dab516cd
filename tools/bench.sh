#!/usr/bin/env bash
# Builds and runs the benchmarks, and prints their ratios. Arguments go to Google Benchmark.
set -euo pipefail
# shellcheck source=tools/build/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/build/setup.sh"

require "${command_needs[@]}" "${test_needs[@]}"
configure -DNOUGHTS_BENCHMARKS=ON
compile --target noughts_bench
exec "$build/noughts_bench" "$@"
