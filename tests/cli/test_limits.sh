#!/usr/bin/env bash
# Past a limit the refusal is quick and clear, under caps on memory and processor time.
# shellcheck source=../harness.sh
. "$(dirname "$0")/../harness.sh"

# capped MEGABYTES ARGUMENT...
capped() (
    ulimit -v $(($1 * 1024)) -t 30
    exec "$PLUMMET" "${@:2}"
)

test_an_endless_or_huge_file() {
    skip_if_sanitized
    refuses 'limit of 128 MB' capped 600 frame /dev/zero
    refuses 'limit of 128 MB' capped 600 frame - < <(yes '# more')
    refuses 'limit of 128 MB' capped 600 frame gravity --script /dev/zero
    truncate -s 100G huge.scene
    refuses 'limit of 128 MB' capped 32 test huge.scene
    echo 'ball a' >a.scene
    truncate -s 100G a.snap
    refuses 'limit of 128 MB' capped 32 test a.scene
}

test_a_long_line_and_too_many_bodies() {
    skip_if_sanitized
    printf 'note %0100000d\n' 0 >long.scene
    refuses 'long.scene:1:' capped 64 frame long.scene
    echo 'ball b count=1000000000' >many.scene
    refuses 'many.scene:1:' capped 64 frame many.scene
}

test_flags() {
    skip_if_sanitized
    refuses '1000x1000' capped 32 frame gravity --size 100000x100000
    refuses '2000000000' capped 32 trace gravity --frames 2000000001
    refuses 'limit of 100000 frames' capped 32 record bounce --frames 100001 -o b.svg
    refuses 'limit of 100000 values' capped 32 sweep gravity --vary moon.x=0..1e9 --step 1 --at 1 \
        --measure time
}

test_too_many_snapshot_cells() {
    skip_if_sanitized
    { echo 'view size=1000x1000' && seq -f 'at %g snapshot' 1000; } >a.scene
    refuses 'limit of 10000000 cells' capped 400 test a.scene
}

test_real_use_fits_well_within_them() {
    skip_if_sanitized
    awk 'BEGIN {
        print "world width=5000 height=5000"
        for (i = 0; i < 200000; i++)
            printf "ball b%d x=%d y=%d radius=2 # %0300d\n", i, i % 450 * 11 + 9, int(i / 450) * 11 + 9, 0
    }' >big.scene
    (($(wc -c <big.scene) > 64 << 20))
    exits 0 capped 1500 trace big.scene --frames 1 --body b199999
    has out '1,0.05,b199999,'
    exits 0 capped 200 frame bounce --at 60 --size 1000x1000
}

test_a_long_trace_needs_no_more_memory_than_a_short_one() {
    skip_if_sanitized
    equal "$(capped 24 trace gravity --frames 300000 | wc -l)" 900004
}

test_running_out_of_memory_is_an_error() {
    skip_if_sanitized
    echo 'ball b count=900000 x=0..300' >many.scene
    refuses 'memory' capped 40 frame many.scene
}

run_tests "$@"
