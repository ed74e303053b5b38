#!/usr/bin/env bash
# Prints the folder that holds GNU parallel. Where it is missing, unpacks Debian's package into FOLDER, without root.
#
#     scripts/find-parallel.sh FOLDER
set -euo pipefail

is_gnu() {
    [[ $("$1" --version 2>/dev/null) == "GNU parallel"* ]]
}

if is_gnu parallel; then
    dirname "$(command -v parallel)"
    exit
fi

mkdir -p "$1"/{lists/partial,cache}
cd "$1"
if ! is_gnu usr/bin/parallel; then
    private=(-qq -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD/cache" -o Acquire::Retries=0)
    apt-get "${private[@]}" update >&2
    apt-get "${private[@]}" download parallel >&2
    dpkg-deb --extract parallel_*.deb .
    is_gnu usr/bin/parallel
fi
echo "$PWD/usr/bin"
