#!/usr/bin/env python3
"""Packs the last commit as a tar file that builds with no network and an empty Cargo home.

    scripts/pack-source.py safari-rush-0.1.0.tar.gz

Cargo wants a manifest for every crate in Cargo.lock, even for one that it never compiles. So a crate that building
and testing on Linux and macOS does not need keeps only its manifest, and the others keep only what the compiler
reads. Every crate keeps its licences, and licences.txt gathers those that apply to the executables.
"""

import json
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from notices import LICENCE_FILE, cargo, crates_in_tree, notices

PROCESSORS = ["x86_64", "aarch64"]
SYSTEMS = ["unknown-linux-gnu", "unknown-linux-musl", "apple-darwin"]
TARGETS = [f"{processor}-{system}" for processor in PROCESSORS for system in SYSTEMS]
TEST_FOLDERS = ["tests", "benches", "examples"]

CONFIG = """\
# The dependencies are in vendor/, as far as Linux and macOS on x86-64 and 64-bit Arm need them.
# For another system, the web site or the Python package, delete this file, and Cargo downloads them.
[source.crates-io]
replace-with = "vendored"

[source.vendored]
directory = "vendor"
"""
LEFT_OUT = 'compile_error!("this crate is not in the archive: delete .cargo/config.toml, and Cargo downloads it");\n'


def compiled_files(crate: Path) -> set[Path]:
    """A crate's sources, and the other files that those name, as they must to include or read one."""
    files = {path for path in crate.rglob("*") if path.is_file()}
    if crate.name.startswith("linux-raw-sys-"):
        # It has a folder of bindings for each of twenty processors, which would make a fifth of the archive.
        files = {path for path in files if path.parent.name in ("src", *PROCESSORS)}
    sources = {path for path in files if path.suffix == ".rs" and path.relative_to(crate).parts[0] not in TEST_FOLDERS}
    text = "".join(path.read_text(errors="replace") for path in sources)
    named = set(re.findall(r'([\w.+-]+)"', text))
    return sources | {path for path in files if path.name in named}


def prune(crate: Path, is_needed: bool) -> None:
    checksum = crate / ".cargo-checksum.json"
    kept = {crate / "Cargo.toml", checksum} | (compiled_files(crate) if is_needed else set())
    # In reverse order, a folder comes after what it holds.
    for path in sorted(crate.rglob("*"), reverse=True):
        if path.is_dir():
            if not any(path.iterdir()):
                path.rmdir()
        elif path not in kept and not LICENCE_FILE.search(str(path.relative_to(crate))):
            path.unlink()
    if not is_needed:
        (crate / "src").mkdir(exist_ok=True)
        (crate / "src/lib.rs").write_text(LEFT_OUT)
    # Cargo compares the package's checksum with Cargo.lock's, and would miss each file that is listed.
    checksum.write_text(json.dumps({"package": json.loads(checksum.read_text())["package"], "files": {}}))


def vendor(project: Path) -> None:
    targets = [f"--target={target}" for target in TARGETS]
    needed = crates_in_tree(project, "--workspace", "--edges=normal,build,dev", *targets)
    cargo(project, "vendor", "--versioned-dirs", "--respect-source-config")
    for crate in (project / "vendor").iterdir():
        prune(crate, crate.name in needed)
    (project / ".cargo").mkdir()
    (project / ".cargo/config.toml").write_text(CONFIG)


def without_owner(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid, entry.gid, entry.uname, entry.gname = 0, 0, "", ""
    # A fraction of a second would cost each file a header of its own.
    entry.mtime = int(entry.mtime)
    return entry


def main(archive: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        project = Path(folder) / archive.name.removesuffix(".tar.gz")
        project.mkdir()
        commit = subprocess.run(["git", "archive", "HEAD"], stdout=subprocess.PIPE, check=True).stdout
        subprocess.run(["tar", "-x"], input=commit, cwd=project, check=True)
        (project / "licences.txt").write_text(notices(project, ["safari-rush"], "", TARGETS), encoding="utf-8")
        vendor(project)
        draft = Path(folder) / "draft"
        with tarfile.open(draft, "w:gz") as tar:
            tar.add(project, project.name, filter=without_owner)
        shutil.move(draft, archive)
    print(f"{archive}: {archive.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    if len(sys.argv) != 2 or not sys.argv[1].endswith(".tar.gz"):
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
