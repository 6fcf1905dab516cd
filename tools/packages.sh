#!/usr/bin/env bash
# Builds each kind of package from the last commit, and uses it outside the checkout.
# Arguments choose among: deb wheel git bazel.
set -euo pipefail
# shellcheck source=tools/build/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/build/setup.sh"

require "${command_needs[@]}" "${python_needs[@]}" "${package_needs[@]}" "${bazel_needs[@]}" \
  git:program=git python3-venv:module=ensurepip python3-wheel:module=wheel \
  python3-setuptools:module=setuptools
work=$(mktemp -d)
trap 'chmod -R u+w "$work"; rm -rf "$work"' EXIT
cd "$work"
git clone -q "$root" source

solves() {
  "$1" census --size 4 -k 3 | grep -m1 '6,036,001'
  "$1" solve --size 4 -k 3 | grep 'With perfect play, X wins'
  "$1" bench --game connect4 --min-time 0.01 | grep 'perft/'
  timeout --preserve-status 2 "$1" explore --no-open | {
    read -r address
    "$python" -c 'import sys, urllib.request as r; print(r.urlopen(sys.argv[1]).read())' "$address"
  } | grep -o 'Take it away'
}

pip_install() {
  "$python" -m venv --system-site-packages "$1"
  "$1/bin/pip" install -q --no-index --no-build-isolation "$2"
  solves "$1/bin/noughts"
  "$1/bin/python" -c 'import noughts, sys
assert noughts.__file__.startswith(sys.prefix)
assert noughts.solve(4, k=3)["value"] == "X wins" and noughts.verify(noughts.gameState)'
}

check_deb() {
  cmake -S source -B deb -G Ninja -DNOUGHTS_TESTS=OFF -DNOUGHTS_BENCHMARKS=OFF
  cmake --build deb --target package
  dpkg-deb -x deb/noughts_*.deb unpacked
  solves unpacked/usr/bin/noughts
}

check_wheel() {
  "$python" -m pip wheel -q --no-index --no-build-isolation -w wheels ./source
  pip_install from-wheel wheels/noughts-*.whl
}

check_git() { pip_install from-git "git+file://$work/source"; }

# example LANGUAGE PAGE prints that block of the manual.
example() { sed -n "/^\`\`\`$1/,/^\`\`\`/{/^\`/d;p}" "source/docs/$2.md"; }

check_bazel() {
  mkdir mine
  example starlark installing | sed 's|path/to/noughts|../source|' |
    sed -n '/^local_repository/,$ p' >mine/WORKSPACE
  example cpp library >mine/main.cc
  echo 'cc_binary(name = "mine", srcs = ["main.cc"], copts = ["-std=c++20"],
    deps = ["@noughts//:noughts_library"])' >mine/BUILD
  (cd mine && bazel --batch --output_user_root="$work/bazel" run --noshow_progress :mine) |
    grep '41750 positions'
}

[[ $# -gt 0 ]] || set -- deb wheel git bazel
for kind in "$@"; do
  say "checking: $kind"
  "check_$kind"
done
say "all work: $*"
