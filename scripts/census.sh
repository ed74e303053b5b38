#!/usr/bin/env bash
# Runs a census or an enumeration in shards under GNU parallel, and prints it once it is whole. Run it again to resume.
#
#     scripts/census.sh FOLDER SHARDS WORKERS [enumerate] ARGUMENT...
#     scripts/census.sh run1 64 4/: --sample 100000 --seed 1 > census.txt
#     scripts/census.sh run2 64 4/: enumerate --size 6 > puzzles.txt
#
# WORKERS goes to parallel's --sshlogin, where `4/:` is four workers on this machine. Every machine
# must see the current folder at the same path. SAFARI names the program, ./safari by default.
set -euo pipefail

if (($# < 4)) || [[ ! $2 =~ ^[1-9][0-9]*$ ]]; then
    sed -n '2,9s/^# \{0,1\}//p' "$0" >&2
    exit 2
fi
folder=$1 shards=$2 workers=$3 safari=${SAFARI:-./safari}
shift 3
subcommand=census
if [[ $1 == enumerate ]]; then
    subcommand=$1
    shift
fi
# The bash 3.2 of macOS takes an empty array for unset, so this one never is.
arguments=(--jobs 1 "$@")
[[ $folder == /* ]] || folder=./$folder

fail() {
    echo "error: $2" >&2
    exit "$1"
}

# Sets `census` to the command that does a shard.
command_for() {
    census=("$safari" "$subcommand" --shard "$1/$shards" --output "$folder/shard-$1" "${arguments[@]}")
}

# Succeeds if a shard's file holds exactly its lines, and sets `complaint` if not. Only the files
# are trusted, since one may have been lost or cut, or the input changed, since its job ended.
is_whole() {
    local status=0
    command_for "$1"
    complaint=$("${census[@]:0:2}" --check "${census[@]:2}" 2>&1 </dev/null) || status=$?
    if ((status > 1)); then
        echo "$complaint" >&2
        fail 2 "shard $1 cannot be resumed with these shards, arguments and input; correct them, or use a new folder"
    fi
    ((status == 0))
}

# Quotes words for any POSIX shell, since a worker's need not be bash.
quoted() {
    # Versions of bash disagree about quotes and backslashes in a replacement, but not about a plain variable.
    local word quote="'" escaped="'\"'\"'"
    for word in "$@"; do
        word=${word//$quote/$escaped}
        printf "'%s' " "$word"
    done
}

# Each job is a whole command line, so that parallel takes nothing in a path for a replacement string.
print_jobs() {
    for shard; do
        command_for "$shard"
        printf 'cd %s&& %s\0' "$(quoted "$PWD")" "$(quoted "${census[@]}")"
    done
}

command -v -- "$safari" >/dev/null || fail 2 "$safari is not there; run make, or name the program in SAFARI"
mkdir -p -- "$folder"
unfinished=()
for ((shard = 1; shard <= shards; shard++)); do
    is_whole "$shard" || unfinished+=("$shard")
done

if ((${#unfinished[@]} > 0)); then
    [[ $(parallel --version 2>/dev/null) == "GNU parallel"* ]] || fail 2 "GNU parallel is not installed"
    # Whether the jobs did their work is for the files to show.
    print_jobs "${unfinished[@]}" | parallel --null --sshlogin "$workers" --joblog "$folder/jobs.log" >&2 || true
    failures=0
    for shard in "${unfinished[@]}"; do
        if ! is_whole "$shard"; then
            echo "$complaint" >&2
            failures=$((failures + 1))
        fi
    done
    ((failures == 0)) || fail 1 "$failures of $shards shards are not whole; the same command resumes them"
fi

for ((shard = 1; shard <= shards; shard++)); do
    cat -- "$folder/shard-$shard"
done
