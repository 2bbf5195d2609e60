#!/usr/bin/env bash
# Made ../first-release-commands. Its argument is the full path of a genie built from commit c0edb92. It needs jq.
set -euo pipefail
cd "$(dirname "$0")/.."
genie=$1 samples=$PWD/first-release-commands work=$(mktemp -d)
mkdir "$samples" # fails if it is there, since samples are never regenerated
trap 'rm -rf "$work"' EXIT
cp -r first-release/. make/game "$work"
cd "$work"

for command in $("$genie" help | sed -n '/^COMMANDS/,/^$/s/^   \([a-z]*\) .*/\1/p'); do
  echo "$command" $("$genie" help "$command" | sed -n 's/^   \(--[a-z-]*\).*/\1/p')
done >"$samples/flags.txt"

# Each command line is followed by its exit code, and the keys that it printed.
while read -ra words; do
  code=0
  "$genie" "${words[@]}" --json >answer.json || code=$?
  printf -- '-- %s --\n%d\n' "${words[*]}" "$code"
  jq -r '[paths | map(strings | "/" + .) | add | values] | unique | .[]' answer.json
done >"$samples/answers.txtar" <<'LINES'
init stealth init
check typed
describe fps
map typed --out map
tree typed --episodes 2 --out tree
run run --resume
run sweep --resume
play typed --episodes 20 --out play
play typed --episodes 20 --set rules.health=1 --out weak
compare play weak
compare baseline.json play
report sweep/run-000 sweep/run-001 --out both
replay run --out run.html
replay trace.json --tick 30
probe typed --episodes 30
tune typed --win-rate 60% --budget 200 --out tuned
calibrate typed typed/playtests.csv --episodes 1000
adapt typed --win-rate 70% --ladder tune --scenario steady --playthroughs 2 --encounters 10 --out adapted
export tune --to csharp --out csharp
play game --episodes 1
village --founders 6 --years 3 --out hamlet
LINES

rm -r init/*.schema.json map/map.{png,svg,pdf} csharp/Internal
cp -r game init map play csharp "$samples"
