#!/usr/bin/env bash
# unblock-facts must build with plain rustc, from the puzzle crate and the standard library alone.
set -euo pipefail
build=$(mktemp -d)
trap 'rm -rf "$build"' EXIT

rustc --edition 2024 --crate-type lib --crate-name safari_rush_puzzle crates/puzzle/src/lib.rs --out-dir "$build"
rustc --edition 2024 --extern safari_rush_puzzle="$build/libsafari_rush_puzzle.rlib" \
    src/bin/unblock-facts.rs -o "$build/unblock-facts"
"$build/unblock-facts" tests/fixtures/typed/same/unblock-clean.txt | grep -x 'goal(b,4)\.'
