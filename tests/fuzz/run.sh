#!/usr/bin/env bash
# Usage: run.sh BUILD LIMIT NAME...
# Runs each BUILD/tests/fuzz/fuzz_NAME up to LIMIT, a libFuzzer flag. It starts from the files in
# tests/fuzz/NAME, or else from the project's scenes, and uses tests/fuzz/NAME.dict if there is one.
set -u
build=$1 limit=$2 passed=0 failed=0
shift 2

for name in "$@"; do
    corpus=$build/corpus/$name log=$build/$name.log seeds=(demos tests/scenes) flags=()
    [ ! -d "tests/fuzz/$name" ] || seeds=("tests/fuzz/$name")
    [ ! -f "tests/fuzz/$name.dict" ] || flags=("-dict=tests/fuzz/$name.dict")
    # A run of so many inputs is to be repeatable, so it keeps nothing from earlier ones.
    if [[ $limit = -runs=* ]]; then
        rm -rf "$corpus"
        flags+=(-seed=1)
    fi
    mkdir -p "$corpus"
    if "$build/tests/fuzz/fuzz_$name" "$limit" -timeout=60 -max_len=8192 "${flags[@]}" \
        "-artifact_prefix=$build/$name-" "$corpus" "${seeds[@]}" >"$log" 2>&1; then
        passed=$((passed + 1))
        echo "ok   fuzz_$name: $(tail -n 1 "$log")"
    else
        failed=$((failed + 1))
        echo "FAIL fuzz_$name"
        tail -n 60 "$log"
    fi
done
echo "$passed passed, $failed failed"
((failed == 0 && passed > 0))
