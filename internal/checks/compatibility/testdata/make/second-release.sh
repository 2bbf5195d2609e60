#!/usr/bin/env bash
# Made ../second-release, with the genie of this checkout. It needs python3.
set -euo pipefail
cd "$(dirname "$0")"
mkdir ../second-release # fails if it is there, since samples are never regenerated
programs=$(mktemp -d)
trap 'rm -rf "$programs"' EXIT
go build -buildvcs=false -o "$programs" ../../../../../cmd/genie ./person
PATH=$programs:$PATH
cp -r inputs/. ../second-release
cd ../second-release
cp ../first-release/typed/{yard.level,soldier.yaml} typed

# verdict allows the exit codes of a missed and an inconclusive target.
verdict() { "$@" || [[ $? = [13] ]]; }

verdict genie run typed --win-rate 50% --out goal
verdict genie tune typed --win-rate 50% --tolerance 10% --at-most damage=200 --budget 100 --out tune
genie play typed --population tune --emotions bold=1 --set player.tree=typed/player.yaml --tables --episodes 4 --out play
verdict genie balance typed --vary health --win-rate 50% --budget 300 --out balance
genie balance typed --vary health,player.health --budget 300 --out survey
genie exploit typed --budget 600 --out exploit
genie suggest typed --for easier --min-variety 10% --budget 3000 --out suggest
genie playtest typed --study --scripted --budget 3 --out study
person typed played
genie play outside --episodes 1 --trace outside/trace.json
for language in gdscript typescript cpp; do
  genie export tune --to $language --out $language
done
# A limit on the size of files stops a search, and tears the end of its journal.
(ulimit -f 8 && genie balance typed --vary health --win-rate 50% --budget 300 --workers 1 --out interrupted) || [ $? = 4 ]

# Pictures, pages and some files that repeat others are left out, to keep the samples small.
find . -regex '.*\.\(html\|png\|svg\|pdf\|lock\)' -delete
rm -rf gdscript/internal suggest/[2-9] cpp/*.h goal/behaviour.json {survey,exploit,suggest,tune}/.finished-* survey/*.{yaml,level}
find . -type d -empty -delete
