#!/usr/bin/env bash
# Writes hot_functions.txt again, from the functions that run in the menu and in the first minute of a game.
# Run it before a release. It needs valgrind, and `script` from util-linux.
set -euo pipefail
cd "$(dirname "$0")"

cargo build --release
game=${CARGO_TARGET_DIR:-../target}/release/woodlands
home=$(mktemp -d)
trap 'rm -r "$home"' EXIT

# Waits for the game to start, presses each key in turn, and quits.
press() {
    sleep 10
    for key in "$@" '\x03'; do
        printf '%b' "$key"
        sleep 2
    done
}

# Plays once, and prints the functions that ran. The hashes in their names change from build to build, so they are left out.
profile() {
    local valgrind="valgrind --tool=callgrind --demangle=no --compress-strings=no --callgrind-out-file=$home/calls"
    WOODLANDS_HOME=$home COLORTERM=truecolor TERM=xterm-256color LC_ALL=C.UTF-8 \
        script --quiet --command "stty cols 120 rows 40; $valgrind $game --picture glyphs $*" /dev/null >/dev/null
    sed -nE 's/^fn=(_ZN.*17h)[0-9a-f]{16}E.*/\1/p; s/^fn=(_R[[:alnum:]_]+).*/\1/p' "$home/calls" |
        sed -E '/^_R/s/Cs[[:alnum:]]+_/Cs*_/g' |
        LC_ALL=C sort -u
}

# What runs soonest comes first, and each function is listed once.
{
    press '\e[B' | profile
    press x '\e[A' '\e[B' | profile play --seed 4242
    press x d | profile play statues
    press x o o o o o o o o o o o o o o o o o o o o | profile play night --seed 4343
} | awk '!seen[$0]++' >hot_functions.txt
