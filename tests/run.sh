#!/usr/bin/env bash
# Usage: run.sh TEST...
# Runs cmocka programs and shell tests from the project's root, JOBS at a time, and adds up their
# TAP. One that crashes, hangs or reports nothing counts as a failure.
set -u
logs=$(mktemp -d)
trap 'rm -rf "$logs"' EXIT
export logs CMOCKA_MESSAGE_OUTPUT=TAP

run_file() {
    local log=$logs/${1//\//_} command=("$1") status=0 passed failed skipped
    [[ $1 != *.sh ]] || command=(bash "$1")
    timeout --foreground --kill-after=10 1200 "${command[@]}" >"$log" 2>&1 </dev/null || status=$?
    skipped=$(grep -aciE '^(not )?ok .*# SKIP' "$log")
    passed=$(grep -a '^ok ' "$log" | grep -acvi '# SKIP')
    failed=$(grep -a '^not ok ' "$log" | grep -acvi '# SKIP')
    if ((failed == 0 && (status != 0 || passed + skipped == 0))); then failed=1; fi
    echo "$passed $failed $skipped" >"$log.counts"
    if ((failed > 0)); then
        printf 'FAIL %s (exit status %d)\n%s\n' "$1" "$status" "$(grep -av '^ok ' "$log")"
    else
        printf 'ok   %s (%d in %d s)\n' "${1##*tests/}" "$passed" "$SECONDS"
        grep -ai '# SKIP' "$log" | sed 's/^/     /'
    fi
}
export -f run_file

printf '%s\0' "$@" | xargs -0 -n 1 -P "${JOBS:-2}" bash -c 'run_file "$@"' run_file
cat "$logs"/*.counts | awk -v files=$# '
    { passed += $1; failed += $2; skipped += $3 }
    END {
        failed += files - NR
        if (skipped) print skipped " skipped"
        print passed + 0 " passed, " failed " failed"
        exit failed > 0 || passed == 0
    }'
