#!/usr/bin/env bash
# Runs `unblock` with both the wheel and Debian's clingo, on the project's example and the shared levels.
set -euo pipefail

if [[ ! -x /usr/bin/clingo ]]; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends gringo
fi
make clingo-wheel
wheel=$(realpath "${CARGO_TARGET_DIR:-target}/clingo/clingo")
shared=../shared
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
    echo "unblock: $*" >&2
    exit 1
}

# expect_moves COUNT COMMAND...: the last plan that the command prints has that many moves.
expect_moves() {
    local moves
    moves=$({ "${@:2}" || true; } | grep '^move(' | tail -1 | wc -w) || true
    ((moves == $1)) || fail "$moves moves instead of $1 from: ${*:2}"
}

./unblock --encoding >"$scratch/unblock.lp"
./unblock-facts puzzles/example.unblock >"$scratch/facts.lp"
for clingo in "$wheel" /usr/bin/clingo; do
    CLINGO=$clingo cargo test --locked --quiet --package safari-rush-asp --lib
    CLINGO=$clingo cargo test --locked --quiet --workspace --test unblock
    expect_moves 12 "$clingo" "$scratch/unblock.lp" "$scratch/facts.lp"
done

# Only Python's module: an executable outside the checkout, and nothing but Python on the PATH.
mkdir "$scratch/bin"
cp unblock "$scratch"
ln -s "${wheel%/*}/python" "$scratch/bin/python3"
expect_moves 12 env -u CLINGO PATH="$scratch/bin" PYTHONPATH="${wheel%/*}/lib" \
    "$scratch/unblock" --engine clingo puzzles/example.unblock

# A set-up that fails must not fail the build.
ln -sf /bin/false "$scratch/bin/python3"
CLINGO=/nonexistent PATH=$scratch/bin:$PATH make clingo-if-possible PYTHON=python3 BUILD="$scratch/build" 2>"$scratch/warning"
grep -q 'built-in search' "$scratch/warning" || fail "no warning that the set-up failed"

[[ -d $shared ]] || exit 0

for file in "$shared"/typed/same/unblock-*; do
    expect_moves 12 ./unblock --engine clingo "$file"
done
for file in "$shared"/typed/refused/unblock-*; do
    status=0
    ./unblock "$file" >"$scratch/line" 2>"$scratch/error" || status=$?
    [[ $status == 1 && $(<"$scratch/line") == invalid && -s $scratch/error ]] || fail "$file was not refused"
done

# The limit is only there to end a run that hangs.
scripts/bench-unblock.py --limit 600 --clingo "$wheel" | tee "$scratch/table"
scripts/bench-unblock.py --limit 600 --clingo /usr/bin/clingo "$shared"/outside/unblock/{level,forty[01]}*.txt |
    tee -a "$scratch/table"
if grep -q timeout "$scratch/table"; then fail "a level was not solved"; fi
