#!/usr/bin/env bash
# embed.sh OUTPUT FILE...: writes the C++ source that builds the files into the command.
set -euo pipefail

output=$1
shift
{
  echo '#include "noughts/targets/embedded.h"'
  echo 'std::string_view noughts::internal::EmbeddedFile(std::string_view name) {'
  for file in "$@"; do
    printf 'if (name == "%s") return R"embedded(' "$(basename "$file")"
    cat "$file"
    echo ')embedded";'
  done
  echo 'return {}; }'
} >"$output"
