#!/usr/bin/env bash
# The ways of getting the programs other than `make` in a checkout: the archive, cargo install and cargo package.
source .ci/common.sh
build_unoptimised
largest_archive=16000000

works() {
    (cd "$scratch" && "$1" <"$root/puzzles/easy.data" | grep -c '^solution .* xr[0-9]$' | grep -x 3 >/dev/null)
    "$1" render -o "$scratch/board.png" --id J1 puzzles/easy.data
    test -s "$scratch/board.png"
    rm "$scratch/board.png"
}

make dist
archive=safari-rush-$(./safari --version | cut -d' ' -f2).tar.gz
(($(wc -c <"$archive") <= largest_archive)) || fail "$archive has grown too large"
tar -xzf "$archive" -C "$scratch"
unpacked=$scratch/${archive%.tar.gz}
test -s "$unpacked/report/report.pdf"
for name in safari-rush fastrand tiny-skia; do
    grep -q "^$name " "$unpacked/licences.txt" || fail "$archive has no notice for $name"
done
without_network=(unshare --map-root-user --net)
if ! "${without_network[@]}" true; then
    not_checked "the archive in a network namespace, which this machine refuses; Cargo and pip are set offline"
    without_network=(env CARGO_NET_OFFLINE=true PIP_NO_INDEX=1)
fi
mkdir "$scratch/empty"
"${without_network[@]}" env -u CARGO_TARGET_DIR -u CLINGO CARGO_HOME="$scratch/empty" make -C "$unpacked"
works "$unpacked/safari"

cargo install --locked --git "file://$root" --rev "$(git rev-parse HEAD)" --root "$scratch/installed" safari-rush
works "$scratch/installed/bin/safari"

mapfile -t unpublished < <(cargo metadata --no-deps --format-version 1 | python3 -c '
import json, sys
for package in json.load(sys.stdin)["packages"]:
    if package["publish"] == []:
        print("--exclude=" + package["name"])')
cargo package --workspace "${unpublished[@]}" --locked --allow-dirty --no-verify --target-dir "$scratch"
# Cargo's own verification builds each crate apart, which takes minutes. The root package uses them all,
# so one check of it against the other packages finds any file that was left out.
patches=()
for package in "$scratch"/package/*.crate; do
    tar -xzmf "$package" -C "$scratch/package"
    name=$(basename "${package%-*}")
    [[ $name == safari-rush ]] || patches+=(--config "patch.crates-io.$name.path='${package%.crate}'")
done
cargo check --manifest-path "$scratch/package/${archive%.tar.gz}/Cargo.toml" "${patches[@]}" --target-dir "$build"
