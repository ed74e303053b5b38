#!/bin/sh
# with-target.sh TARGET COMMAND...: runs the command with a Rust toolchain on the PATH that builds for TARGET.
#
# That is the usual toolchain if it has the target, or rustup can add it. Otherwise it is conda-forge's,
# which micromamba installs in CROSS_TOOLCHAIN (target/cross-toolchain by default). Nothing needs root.
set -eu
target=$1
shift
conda_rust=1.94.0
toolchain=${CROSS_TOOLCHAIN:-${CARGO_TARGET_DIR:-$(dirname "$0")/../target}/cross-toolchain}

has_target() {
    [ -d "$("$1" --print target-libdir --target "$target" 2>/dev/null)" ]
}

if has_target rustc; then exec "$@"; fi
if ! has_target "$toolchain/bin/rustc"; then
    if rustup target add "$target" >/dev/null 2>&1 && has_target rustc; then exec "$@"; fi
    if ! command -v micromamba >/dev/null; then
        echo "Rust's $target target is missing, and rustup could not add it." >&2
        echo "Install it with your package manager, or install micromamba so that it can come from conda-forge." >&2
        exit 1
    fi
    echo "Installing conda-forge's Rust $conda_rust for $target in $toolchain" >&2
    mkdir -p "$(dirname "$toolchain")"
    if [ -d "$toolchain/conda-meta" ]; then action=install; else action=create; fi
    micromamba $action --yes --quiet --prefix "$(cd "$(dirname "$toolchain")" && pwd)/$(basename "$toolchain")" \
        --override-channels --channel conda-forge "rust=$conda_rust" "rust-std-$target" >&2
fi
PATH=$(cd "$toolchain/bin" && pwd):$PATH
exec "$@"
