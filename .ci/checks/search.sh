#!/usr/bin/env bash
# The solver against the independent checker, within its memory, and the docs' tables against the results.
set -euo pipefail

python3 bench/tables.py
git diff --exit-code README.md docs/benchmarks.md

# Prints the peak memory of a command in bytes. A launcher as large as Python would hide a smaller peak.
peak() { /usr/bin/time -f %M "$@" 2>&1 >/dev/null | tail -1 | awk '{ print $1 * 1024 }'; }
if [[ ! -x /usr/bin/time ]]; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends time
fi
for megabytes in 16 40; do
    used=$(peak ./safari --memory "$megabytes" -t 2 puzzles/fiendish.data)
    echo "--memory $megabytes: $used bytes"
    ((used <= megabytes * 1000000))
done

shared=../shared
if [[ ! -d $shared ]]; then
    echo "NOT CHECKED: the independent checker, since $shared is missing" >&2
    exit
fi
python3 "$shared/check.py" ./safari "$shared"/outside/{cards,longest}.data puzzles/*.data -- -t 600
python3 "$shared/check.py" ./safari "$shared"/outside/{cards,longest}.data -- --algorithm ida -t 600
python3 "$shared/check.py" ./safari "$shared/outside/cards.data" -- --memory 16 -t 600
