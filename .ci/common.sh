# shellcheck shell=bash
# What every check starts with: strict mode, a scratch folder, and a few helpers.
set -euo pipefail
root=$PWD
build=$(realpath --canonicalize-missing "${CARGO_TARGET_DIR:-$root/target}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
    echo "$(basename "$0" .sh): $*" >&2
    exit 1
}

# Says so now, and has .ci/run say so again in its summary.
not_checked() {
    echo "NOT CHECKED: $*" | tee -a "${NOT_CHECKED_LIST:-/dev/null}" >&2
}

# needs COMMAND PACKAGE...: installs Debian's packages if the command is missing.
needs() {
    command -v "$1" >/dev/null && return
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${@:2}"
}

# For builds that only show that everything is there. They share their dependencies in a folder of their own.
build_unoptimised() {
    # A flag, since it overrides the levels that Cargo.toml gives to single crates.
    export RUSTFLAGS='-C opt-level=0' CARGO_TARGET_DIR=$build/unoptimised
}
