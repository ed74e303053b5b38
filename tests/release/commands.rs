//! Replays sessions with the released executables on today's.
//!
//! A transcript has a `$ COMMAND` line for `sh`, a [pattern](crate::pattern) for each line of its standard output,
//! and `[exit STATUS]`. Text between two commands is a comment. The commands of one transcript share a copy of the
//! files that the release read and wrote.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::pattern::line_matches;

const FIXTURES: &str = "tests/fixtures/release";

/// The folder of the executables under test. `RELEASE_PROGRAMS` names another, to try a new transcript on the release.
fn programs() -> PathBuf {
    let built = || Path::new(env!("CARGO_BIN_EXE_safari")).parent().unwrap().to_owned();
    env::var_os("RELEASE_PROGRAMS").map_or_else(built, PathBuf::from)
}

/// Runs one command in `folder`, and describes any difference from what the release did.
fn difference(command: &str, patterns: &[&str], status: i32, folder: &Path) -> Option<String> {
    let path = format!("{}:{}", programs().display(), env::var("PATH").unwrap());
    let output =
        Command::new("sh").args(["-c", command]).env("PATH", path).current_dir(folder).output().unwrap();
    let [out, err] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    let same = output.status.code() == Some(status)
        && out.lines().count() == patterns.len()
        && patterns.iter().zip(out.lines()).all(|(pattern, line)| line_matches(pattern, line));
    let expected = patterns.join("\n");
    (!same).then(|| {
        format!(
            "$ {command}\n-- released, exit {status}:\n{expected}\n-- now, {}:\n{out}{err}",
            output.status
        )
    })
}

fn replay(name: &str) {
    let folder = tempfile::tempdir().unwrap();
    for file in fs::read_dir(format!("{FIXTURES}/files")).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    let transcript = fs::read_to_string(format!("{FIXTURES}/transcripts/{name}.txt")).unwrap();
    let transcript = format!("\n{transcript}");
    let entries: Vec<&str> = transcript.split("\n$ ").skip(1).collect();
    assert!(!entries.is_empty());

    let mut differences = Vec::new();
    for entry in entries {
        let (session, ending) = entry.split_once("[exit ").unwrap();
        let status = ending.split_once(']').unwrap().0.parse().unwrap();
        let lines: Vec<&str> = session.lines().collect();
        differences.extend(difference(lines[0], &lines[1..], status, folder.path()));
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

macro_rules! transcripts {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            replay(stringify!($name));
        }
    )*};
}

// The first release, 7029b03.
transcripts!(solve, verify, hint, convert, making, showing, unblock);
// The second, fb8f048.
transcripts!(formats, limits, grading, series, printing);
