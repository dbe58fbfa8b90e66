#!/usr/bin/env bash
# How fast `plummet test` judges a folder of classic demos, each 100 frames with one snapshot.
set -eu
export LC_ALL=C
PLUMMET=${PLUMMET:-$PWD/build/plummet}
DEMOS=(gravity acceleration projectile bounce newton)
COPIES=400

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

for demo in "${DEMOS[@]}"; do
    mkdir "$demo"
    { "$PLUMMET" show "$demo" && echo 'at 100 snapshot'; } >first.scene
    "$PLUMMET" test --update --force first.scene >/dev/null
    mapfile -t names < <(seq -f "$demo/%g" $COPIES)
    tee "${names[@]/%/.scene}" <first.scene >/dev/null
    tee "${names[@]/%/.snap}" <first.snap >/dev/null
done
rm first.*

# measure LABEL SCENES PATH: the best of three runs, by user and system time.
measure() {
    local TIMEFORMAT='%U %S'
    : >seconds
    for _ in 1 2 3; do
        { time "$PLUMMET" test "$3" >/dev/null; } 2>>seconds
    done
    awk -v label="$1" -v scenes="$2" '
        scenes / ($1 + $2) > best { best = scenes / ($1 + $2) }
        END { printf "%-14s %6d scenes a second (goal 2000)\n", label, best }' seconds
}

for demo in "${DEMOS[@]}"; do
    measure "$demo" $COPIES "$demo"
done
measure 'all five' $((COPIES * ${#DEMOS[@]})) .
