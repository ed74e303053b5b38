#!/usr/bin/env bash
# A puzzle keeps its length in every format, and a general planner finds that length from our PDDL.
source .ci/common.sh

lengths() { ./safari "$@" | awk '$1 == "solution" { print $4 }'; }

./safari generate --size 6 --moves 3..20 --count 30 --seed 1 >"$scratch/pack"
lengths "$scratch/pack" >"$scratch/expected"
test "$(wc -l <"$scratch/expected")" -eq 30
for format in unblock fogleman grid amsterdam itb princeton json; do
    ./safari convert --to "$format" "$scratch/pack" -o "$scratch/$format-6x6"
    diff "$scratch/expected" <(lengths --metric slides "$scratch/$format-6x6")
done

python3 -m pip install --quiet --no-deps --target "$scratch/planner" up-fast-downward==1.0.0
for puzzle in tests/fixtures/typed/same/{safari,unblock}-clean.txt; do
    ./safari convert --to pddl -o "$scratch/pddl" "$puzzle"
    problem=$(find "$scratch/pddl" -type f ! -name domain.pddl)
    (cd "$scratch" && python3 planner/up_fast_downward/downward/fast-downward.py pddl/domain.pddl "$problem" \
        --search 'astar(lmcut())' >/dev/null)
    diff <(grep -c '^(' "$scratch/sas_plan") <(lengths "$puzzle")
    rm -r "$scratch/pddl" "$scratch/sas_plan"
done
