#!/usr/bin/env bash
# Holds the shipped boards and the generator to the baseline.
source .ci/common.sh

rustc --edition 2024 -O -o "$scratch/safari_bfs" bench/baseline/safari_bfs.rs
for set in graded records; do
    "$scratch/safari_bfs" <"puzzles/$set.data" | cut -d' ' -f1-3 | diff - "puzzles/$set.lengths"
done
./safari generate --moves 4..42 --count 50 --seed 1 | diff - puzzles/graded.data

# The series has no stored pack, so the baseline confirms the lengths that it claims.
./safari generate --moves 10..40 --items 1..31 --minimal --json >"$scratch/series.jsonl"
./safari convert --to safari "$scratch/series.jsonl" | "$scratch/safari_bfs" | cut -d' ' -f2 |
    diff - <(grep -o '"length":[0-9]*' "$scratch/series.jsonl" | cut -d: -f2)

# The classic packs are what the docs say, and have the lengths that they claim.
rustc --edition 2024 -O -o "$scratch/classic_bfs" bench/baseline/classic_bfs.rs
./safari generate --size 6 --moves 4..40 --count 60 --minimal --least-difference 4 --json | diff - puzzles/classic.jsonl
for pack in puzzles/{classic,hardest}.jsonl; do
    ./safari convert --to fogleman "$pack" | "$scratch/classic_bfs" |
        diff - <(grep -o '"length":[0-9]*' "$pack" | cut -d: -f2)
done

# The enumeration lists what brute force does. Only the order of the lines and the cars' letters may differ.
rustc --edition 2024 -O -o "$scratch/classic_census" bench/baseline/classic_census.rs
without_letters() {
    awk '{ split("", seen); board = ""; cars = 0
        for (i = 1; i <= length($2); i++) {
            cell = substr($2, i, 1)
            if (cell !~ /[oxA]/ && !(cell in seen)) seen[cell] = ++cars
            board = board "," (cell in seen ? seen[cell] : cell)
        }
        print $1 + 0, board, $3 }' | sort
}
for case in 4:0 4:1 4:2 5:0 5:1; do
    diff <(./safari enumerate --size "${case%:*}" --walls "${case#*:}" | without_letters) \
        <("$scratch/classic_census" "${case%:*}" "${case#*:}" | without_letters)
done
