#!/usr/bin/env bash
# Builds and runs the benchmarks, and prints their ratios. Arguments go to Google Benchmark.
# NOUGHTS_BENCH_EARLIER=COMMIT also builds the command of that commit, and times the two side by side.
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
if [[ -n ${NOUGHTS_BENCH_EARLIER:-} ]]; then
  commit=$(git -C "$root" rev-parse --verify "$NOUGHTS_BENCH_EARLIER^{commit}")
  earlier=$build/earlier/$commit
  mkdir -p "$earlier"
  git -C "$root" archive "$commit" | tar -x -C "$earlier"
  cmake -S "$earlier" -B "$earlier/build" -G Ninja -DCMAKE_BUILD_TYPE=Release >/dev/null
  cmake --build "$earlier/build" --target noughts
  export NOUGHTS_BENCH_EARLIER_COMMAND=$earlier/build/noughts
fi
exec "$build/noughts_bench" "$@"
