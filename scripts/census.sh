#!/usr/bin/env bash
# Runs a census in shards under GNU parallel, and prints it once it is whole. Run it again to resume.
#
#     scripts/census.sh FOLDER SHARDS WORKERS CENSUS-ARGUMENT...
#     scripts/census.sh run1 64 4/: --sample 100000 --seed 1 > census.txt
#
# WORKERS goes to parallel's --sshlogin, where `4/:` is four workers on this machine. Every machine
# must see the current folder at the same path. SAFARI names the program, ./safari by default.
set -euo pipefail

if (($# < 4)) || [[ ! $2 =~ ^[1-9][0-9]*$ ]]; then
    sed -n '2,8s/^# \{0,1\}//p' "$0" >&2
    exit 2
fi
folder=$1 shards=$2 workers=$3
shift 3

# The job log knows jobs only by number, so it must never meet another census.
mkdir -p -- "$folder"
request=$(printf '%q ' "$shards" "$@")
[[ -s $folder/request ]] || printf '%s\n' "$request" >"$folder/request"
if [[ $(<"$folder/request") != "$request" ]]; then
    echo "error: $folder holds another census, of shards and arguments $(<"$folder/request")" >&2
    exit 2
fi

if ! seq "$shards" | parallel --sshlogin "$workers" --workdir "$PWD" --joblog "$folder/jobs.log" --resume-failed \
    --quote "${SAFARI:-./safari}" census --jobs 1 --shard "{}/$shards" --output "$folder/shard-{}" "$@"; then
    echo "error: some shards failed, as $folder/jobs.log shows; the same command resumes them" >&2
    exit 1
fi

for shard in $(seq "$shards"); do
    cat -- "$folder/shard-$shard"
done
