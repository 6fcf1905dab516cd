#!/usr/bin/env bash
# Builds the noughts command if need be, and runs it with the given arguments.
set -euo pipefail
# shellcheck source=tools/build/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/build/setup.sh"

build_command() {
  if [[ ! -f $build/build.ninja && ! -f $build/Makefile ]]; then
    configure -DNOUGHTS_TESTS=OFF -DNOUGHTS_BENCHMARKS=OFF || return
  fi
  compile --target noughts
}

require "${command_needs[@]}"
mkdir -p "$build"
{
  # Two of these in one pipeline must not build at once.
  if is_met program=flock; then flock 9; fi
  if [[ ! -x $build/noughts ]]; then
    say "building the command; this happens once"
    build_command || exit 2
  elif ! log=$(build_command 2>&1); then
    echo "$log" >&2
    exit 2
  fi
} 9>"$build/run.lock" </dev/null
exec "$build/noughts" "$@"
