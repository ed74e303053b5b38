#!/usr/bin/env bash
# Boards in the other formats get their published lengths, and their solutions pass `safari verify`.
set -euo pipefail
outside=../shared/outside
if [ ! -d "$outside" ]; then
    echo "no $outside here, so the published boards are not checked"
    exit 0
fi
answers=$(mktemp)
trap 'rm -f "$answers"' EXIT

lengths() { awk '$1 == "solution" { print $4 }'; }

./safari --notation "$outside/rush_18k.txt" >"$answers"
diff <(lengths <"$answers") <(awk '{ print $1 + 0 }' "$outside/rush_18k.txt")
./safari verify "$outside/rush_18k.txt" "$answers" >/dev/null

# Each line of the list $1 names a file beside it, without the extension $2, and gives its length.
check_listed() {
    local name length folder
    folder=$(dirname "$1")
    while read -r name length _; do
        diff <(./safari "$folder/$name.$2" | lengths) <(echo "$length")
    done <"$1"
}
check_listed "$outside/amsterdam/slides.lengths" csv
check_listed "$outside/unblock/steps.lengths" txt
