#!/usr/bin/env bash
# embed.sh OUTPUT HEADER FUNCTION FILE...: writes the C++ source of a function, declared in HEADER,
# that gives the text of each file by its name.
set -euo pipefail

{
  echo "#include \"$2\""
  echo "std::string_view noughts::internal::$3(std::string_view name) {"
  for file in "${@:4}"; do
    printf 'if (name == "%s") return R"embedded(' "$(basename "$file")"
    cat "$file"
    echo ')embedded";'
  done
  echo 'return {}; }'
} >"$1"
