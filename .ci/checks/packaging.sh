#!/usr/bin/env bash
# The ways of getting the programs other than `make` in a checkout: the archive, cargo install and cargo package.
set -euo pipefail
root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# One folder for the archive's build and the installed one, so that the dependencies are compiled once.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$root/target}

solves() { (cd "$scratch" && "$1" <"$root/puzzles/easy.data" | grep -c '^solution .* xr[0-9]$' | grep -qx 3); }

make dist
tar -xzf safari-rush-*.tar.gz -C "$scratch"
test -s "$scratch"/safari-rush-*/report/report.pdf
make -C "$scratch"/safari-rush-*/
solves "$scratch"/safari-rush-*/safari

cargo install --locked --git "file://$root" --rev "$(git rev-parse HEAD)" --root "$scratch/installed"
solves "$scratch/installed/bin/safari"
"$scratch/installed/bin/safari" render -o "$scratch/board.png" --id J1 puzzles/easy.data
test -s "$scratch/board.png"

# Cargo caches the packaged crates by version and build folder, so a folder used before would verify stale code.
cargo package --workspace --exclude safari-rush-testkit --locked --allow-dirty --target-dir "$scratch/package"
