#!/usr/bin/env bash
# Each block of code in these pages is, but for its indent, a run of lines of an example that CI runs.
set -euo pipefail
cd "$(dirname "$0")/../.."

examples=$'\n'$(sed 's/^ *//' examples/*/*.{cpp,c,cs,js,mjs,py} examples/*/CMakeLists.txt)$'\n'
found=0
# shellcheck disable=SC2016  # The backticks are Markdown's.
for page in docs/{c,csharp,desyncs,embedding,install,javascript,python}.md; do
  while IFS= read -r -d '' block; do
    if [[ $examples != *$'\n'"$block"* ]]; then
      printf 'error: %s has a block that is in no example:\n%s' "$page" "$block" >&2
      exit 1
    fi
    found=$((found + 1))
  done < <(sed --quiet --regexp-extended '/^```(cpp|cmake|c|csharp|js|python)$/,/^```$/ {/^```./d; s/^ *//; s/^```$/\x00/; p}' "$page" |
    sed --null-data 's/^\n//; /^$/d')
done
((found > 0))
