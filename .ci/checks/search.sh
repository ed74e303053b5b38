#!/usr/bin/env bash
# The solver against the known lengths, and within its memory and its one thread.
# Time limits here only decide how far a search gets: no check depends on the machine's speed.
source .ci/common.sh
needs /usr/bin/time time

python3 -m bench.tables --check
python3 -m bench --results "$scratch/results.json" sets:deep,blocked breadth_first:deep

# stays_within MEGABYTES ARGUMENT...: safari ends well, on one thread, in that memory and the marker's address space.
stays_within() {
    local launcher threads peak
    # shellcheck disable=SC2016 # The inner shell notes its own id, which safari then takes over.
    /usr/bin/time -f %M -o "$scratch/peak" sh -c 'ulimit -v 195000; echo $$ >"$0"; exec "$@"' "$scratch/pid" \
        ./safari --memory "$@" >/dev/null &
    launcher=$!
    local most_threads=0
    while kill -0 "$launcher" 2>/dev/null; do
        threads=$(awk '$1 == "Threads:" { print $2 }' "/proc/$(cat "$scratch/pid" 2>/dev/null)/status" 2>/dev/null || true)
        ((${threads:-0} <= most_threads)) || most_threads=$threads
        sleep 0.02
    done
    wait "$launcher" || fail "safari --memory $* failed"
    rm "$scratch/pid"
    peak=$(($(<"$scratch/peak") * 1024))
    echo "--memory $*: $peak bytes"
    ((peak <= $1 * 1000000)) || fail "that is over the limit"
    ((most_threads <= 1)) || fail "it ran $most_threads threads"
}
hardest_large=(puzzles/large/{14x14_2,16x16_5}.csv)
for megabytes in 16 40; do
    stays_within "$megabytes" -t 1 puzzles/fiendish.data
    for algorithm in auto sat astar; do
        stays_within "$megabytes" -t 2 --algorithm "$algorithm" "${hardest_large[@]}"
    done
done
# A batch in which every board fills the memory several times leaves the most holes in the heap.
stays_within 20 -t 10 puzzles/fiendish.data
stays_within 18 -t 0.3 puzzles/crowded.jsonl
stays_within 22 -t 2 puzzles/mixed.jsonl
for algorithm in plain-astar plain-ida sat; do
    stays_within 16 -t 0.5 --algorithm "$algorithm" puzzles/tight.data
done
stays_within 200 -t 10 "${hardest_large[@]}"
stays_within 200 -t 3 --algorithm sat "${hardest_large[@]}" puzzles/tight.data
stays_within 200 -t 3 --algorithm plain-astar puzzles/tight.data

# Each large board's length, or after a timeout its bounds, must fit the known one.
python3 - <<'END'
from bench.inputs import ROOT, large_boards, walled_boards
from bench.solving import solve

for board in large_boards():
    solve(ROOT / "safari", board, "-t2")
    solve(ROOT / "safari", board, "-t0.5", "--algorithm=sat")
assert solve(ROOT / "safari", walled_boards(), "-t60").figures()["timeouts"] == 0, "a walled board was not refuted"
END
