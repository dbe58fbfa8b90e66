#!/usr/bin/env bash
# Commands, flags, help, and what is said about a bad one.
# shellcheck source=../harness.sh
. "$(dirname "$0")/../harness.sh"

test_version() {
    exits 0 plummet --version
    grep -qE '^plummet [0-9]+\.[0-9]+\.[0-9]+' out
}

test_help_for_each_command_fits_and_its_example_runs() {
    exits 0 plummet --help
    local commands example
    commands=$(sed -n '/^Commands:/,/^$/s/^  \([a-z]*\).*/\1/p' out)
    mkdir scenes
    printf 'ball a\nat 0 expect a.mass=1\n' >scenes/a.scene
    for command in $commands; do
        plummet help "$command" >topic
        same_files topic <(plummet help "$command" --help)
        equal "$(awk 'length > 80' topic out)" ''
        example=$(sed -n '/^Example:/{n;p}' topic)
        [[ $example == '  plummet '* ]]
        [ "$command" = play ] || [ "$command" = doctor ] || eval "$example" >/dev/null
    done
    exits 0 plummet sweep --help
    has out 'Usage: plummet sweep SCENE'
}

test_the_scene_in_the_help_is_true() {
    plummet help test | sed '1,/^A scene is/d' >sample.scene
    exits 0 plummet test --update sample.scene
    has out '1 passed, 0 failed, 1 updated'
}

test_list_and_show() {
    exits 0 plummet list
    grep -qE '^gravity +Gravity' out
    plummet show gravity >shown
    same_files shown "$ROOT/demos/gravity.scene"
    refuses 'did you mean gravity?' plummet show gravty
}

test_a_demo_wins_over_a_file_unless_it_is_a_path() {
    echo 'ball mine' >gravity
    exits 0 plummet trace gravity --frames 0
    has out earth
    exits 0 plummet trace ./gravity --frames 0
    has out mine
    exits 0 plummet trace - --frames 0 <gravity
    has out mine
}

test_set_and_script_repeat_and_may_stand_anywhere() {
    echo 'at 1 set earth.x=7' >one
    echo 'at 1 set moon.x=8' >two
    POSIXLY_CORRECT=1 plummet --set earth.y=30 trace --script one gravity --frames=1 \
        --set moon.y=40 --script two >out
    has out '1,0.05,earth,7,34.9,0,4.9'
    has out '1,0.05,moon,8,40.8,0,0.8'
}

test_bad_flags() {
    refuses 'did you mean --frames?' plummet trace gravity --frmaes 3
    refuses "unknown option '-x'" plummet -x
    refuses '--frames needs a value' plummet trace gravity --frames
    refuses '--frames needs a value' plummet trace gravity --frames=
    refuses 'trace needs --frames' plummet trace gravity
    refuses '--tap takes no value' plummet test . --tap=yes
    refuses 'trace does not take --tap' plummet trace gravity --frames 1 --tap
    refuses 'csv or jsonl' plummet trace gravity --frames 1 --format xml
    refuses 'ascii, blocks or braille' plummet frame gravity --glyphs emoji
    for value in -1 1.5 abc 1e99 99999999999999999999 0.01s; do
        refuses '--frames' plummet trace gravity --frames "$value"
        refuses '--at' plummet frame gravity --at "$value"
    done
    for value in 0 -1 2x 99999999999999999999; do
        refuses '--every must be' plummet trace gravity --frames 1 --every "$value"
    done
    for value in 80 80x 0x24 80x-1 80x24x1 1001x24 99999999999999999999x1; do
        refuses '--size must be' plummet frame gravity --size "$value"
    done
    refuses 'gravity' plummet frame gravity --set moon.gravty=1
}

test_bad_operands() {
    refuses 'frame needs a SCENE' plummet frame
    refuses 'test needs a PATH' plummet test
    refuses "'bounce' is one word too many" plummet frame gravity bounce
    refuses 'did you mean trace?' plummet tarce gravity --frames 1
    refuses 'did you mean gravity?' plummet frame gravty
    refuses 'did you mean list?' plummet lsit
    refuses 'did you mean sweep?' plummet help swep
    refuses 'cannot read lost.scene: No such file' plummet frame lost.scene
    refuses 'cannot read .: Is a directory' plummet frame .
    refuses 'cannot read lost' plummet frame gravity --script lost
    refuses 'only once' plummet frame - --script -
    refuses 'bash, zsh or fish' plummet completions csh
}

test_playing_without_a_terminal_points_to_frame() {
    refuses 'plummet frame' plummet gravity
}

test_a_message_carries_no_escape_sequence() {
    refuses 'cannot read' plummet frame $'\e[31m.scene'
    lacks err $'\e'
    refuses 'unknown option' plummet $'--\e]0;x\a'
    lacks err $'\e'
}

test_a_closed_pipe_ends_quietly_even_if_its_signal_was_ignored() {
    trap '' PIPE
    { plummet trace bounce --frames 2000000000 2>err || true; } | head -n 1 >out
    has out frame,t,body
    equal "$(cat err)" ''
}

test_output_to_a_full_disk_is_an_error() {
    for command in list --help 'show gravity' 'frame gravity' 'trace bounce --frames 2000000000'; do
        refuses 'No space left' sh -c "\"\$0\" $command >/dev/full" "$PLUMMET"
    done
}

test_the_manual_has_every_command_and_option() {
    local manual=$ROOT/docs/commands.md
    plummet completions fish >table
    sed -n 's/.*__fish_use_subcommand -a \([a-z]*\).*/\1/p' table >commands
    sed -n 's/.* -l \([a-z-]*\) .*/--\1/p' table | sort -u >options
    has commands sweep
    while read -r command; do has "$manual" "\`plummet $command"; done <commands
    grep -oE -e '--[a-z][a-z-]*' "$manual" | sort -u >documented
    same_files options documented
}

run_tests "$@"
