#!/usr/bin/env bash
# embed.sh OUTPUT HEADER FUNCTION FILE...: writes the C++ source of a function, declared in HEADER,
# that gives a map from the name of each file to its text.
set -euo pipefail

{
  echo "#include \"$2\""
  echo "std::map<std::string, std::string_view> noughts::internal::$3() { return {"
  for file in "${@:4}"; do
    printf '{"%s", R"embedded(' "$(basename "$file")"
    cat "$file"
    echo ')embedded"},'
  done
  echo '}; }'
} >"$1"
