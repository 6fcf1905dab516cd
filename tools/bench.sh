#!/usr/bin/env bash
# Builds and runs the benchmarks, and prints their ratios. Arguments go to Google Benchmark.
set -euo pipefail
# shellcheck source=tools/build/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/build/setup.sh"

require "${command_needs[@]}" "${test_needs[@]}"
with_python=$(on_if "${python_needs[@]}")
configure -DNOUGHTS_BENCHMARKS=ON -DNOUGHTS_PYTHON="$with_python" -DPython_EXECUTABLE="$python"
compile --target noughts_bench
if [[ $with_python == ON ]]; then
  compile --target noughts_python
  export NOUGHTS_PYTHON=$python NOUGHTS_PYTHON_BENCH=$root/bench
  export PYTHONPATH=$build/python
fi
exec "$build/noughts_bench" "$@"
