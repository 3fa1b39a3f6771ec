#!/usr/bin/env bash
# ci/include-order passes a copy of the tree, and names each wrong include that is put into it.
set -euo pipefail
cd "$(dirname "$0")/../.."
copy=$(mktemp --directory)
trap 'rm -rf "$copy"' EXIT
cp --recursive --parents ci lib cli bench examples tests/hosts tests/package "$copy"
cd "$copy"
mkdir lib/src/npc/nested
echo '#include "npc/nested/right.hpp"' | tee lib/src/npc/nested/right.cpp >lib/src/world/right.cpp
ci/include-order

mistakes=(
  'lib/src/math/wrong.cpp:#include "grid/grid.hpp"'
  'lib/src/grid/wrong.cpp:#include "npc/nested/right.hpp"'
  'lib/src/npc/nested/wrong.cpp:#include "world/hash.hpp"'
  'lib/src/rooms/wrong.cpp:#  include"world/hash.hpp"'
  'lib/src/grid/wrong.cpp:#include "../npc/npcs.hpp"'
  'lib/src/grid/wrong.cpp:#include "math/../npc/npcs.hpp"'
  'lib/src/grid/wrong.cpp:#include <npc/npcs.hpp>'
  'lib/src/world/wrong.cpp:#include <navsim/scenario.hpp>'
  'lib/src/world/wrong.cpp:#include <fmt/format.h>'
  'lib/src/world/wrong.cpp:#include <thread>'
  'lib/src/formats/wrong.cpp:#include "replay/files.hpp"'
  'lib/src/formats/wrong.cpp:#include <replay/files.hpp>'
  'lib/src/formats/wrong.cpp:#include <navsim/replay.hpp>'
  'lib/include/navsim/wrong.hpp:#include <glm/vec2.hpp>'
  'lib/include/navsim/world.hpp:#include <navsim/scenario.hpp>'
  'cli/wrong.cpp:#include "world/hash.hpp"'
  'cli/wrong.cpp:#include "lib/src/world/hash.hpp"'
  'cli/wrong.cpp:#include "./../lib/src/world/hash.hpp"'
  'cli/wrong.cpp:#include "viewer/page.hpp"'
  'lib/src/replay/wrong.cpp:#include <navsim_toolkit/text.hpp>'
  'lib/src/viewer/wrong.cpp:#include "world/hash.hpp"'
  'lib/src/viewer/wrong.cpp:#include "server/http.hpp"'
  'lib/include/navsim_toolkit/wrong.hpp:#include "display/style.hpp"'
  'bench/wrong.cpp:#include <math/angle.hpp>'
  'examples/wrong.cpp:#include "math/angle.hpp"'
)
for mistake in "${mistakes[@]}"; do
  echo "${mistake#*:}" >>"${mistake%%:*}"
done
mkdir lib/src/stray

if ci/include-order >report 2>&1; then
  echo "the mistakes passed"
  exit 1
fi
printf '%s\n' "${mistakes[@]}" | sort >expected
sed --quiet --regexp-extended 's/:[0-9]+:#/:#/p' report | sort --unique | diff expected -
grep --quiet 'lib/src/stray has no place' report
