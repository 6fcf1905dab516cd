#!/usr/bin/env bash
# Fuzzes the readers of users' files and of our own, under the sanitizers, for five minutes each.
# Arguments go to libFuzzer.
set -euo pipefail
# shellcheck source=tools/build/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/build/setup.sh"

require "${command_needs[@]}" clang-19:program=clang++-19 \
  libclang-rt-19-dev:file=/usr/lib/llvm-19/lib/clang/19/lib/linux
cd "$root"
cmake --preset fuzz --log-level=WARNING
cmake --build build-fuzz --target reader_fuzz stored_fuzz --parallel "$(cores)"

corpus="build-fuzz/corpus"
mkdir -p "$corpus" "$corpus-stored"
seeds=('@XO./XO./X..\n' '@id,a,b,c,d,e,f,g,h,i,class\n1,x,o,b,x,o,b,x,b,b,positive\n'
  '@ X | O |\n-+-+-\n X | O |\n-+-+-\n X | |\n' '@{"a": [{"board": [[1,-1,0],[0,0,0],[0,0,0]]}]}'
  '@{"board": "X........"}\n{"board": ["XO ","   ","   "]}\n' 'Bgame,moves\n1,"1 4 2 5 3"\n'
  '@@attribute a {x}\n@data\n1 -1 0 0 0 0 0 0 0\n' 'B[[(0, 0), (1, 1)], [5]]' '@\xff\xfeX\0/\0O\0')
for i in "${!seeds[@]}"; do printf '%b' "${seeds[i]}" >"$corpus/seed$i"; done
options=(-max_total_time=300 -timeout=20 -artifact_prefix=build-fuzz/ "$@")
build-fuzz/stored_fuzz "${options[@]}" "$corpus-stored"
build-fuzz/reader_fuzz -max_len=1000 "${options[@]}" "$corpus"
