//! Pipes that stay open, close early, or carry a long batch.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use super::*;

fn spawn() -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_safari"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// A figure from the kernel's status page of a process.
fn status_of(child: &Child, name: &str) -> usize {
    let status = text_of(&format!("/proc/{}/status", child.id()));
    let line = status.lines().find(|line| line.starts_with(name)).unwrap();
    line.split_whitespace().nth(1).unwrap().parse().unwrap()
}

#[test]
fn a_long_batch_is_answered_as_it_comes_in_flat_memory_on_one_thread() {
    let mut child = spawn();
    let mut input = child.stdin.take().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut solve_hundred = || {
        let problem = "P easy\n.......\n.......\naa...xx!\n.....xx!\n.......\n.......\n.......\n\n";
        input.write_all(problem.repeat(100).as_bytes()).unwrap();
        assert!(lines.nth(199).unwrap().ends_with(" xr2"));
    };
    (0..50).for_each(|_| solve_hundred());
    let early_kilobytes = status_of(&child, "VmHWM");
    (0..950).for_each(|_| solve_hundred());
    assert!(status_of(&child, "VmHWM") < early_kilobytes + 500);
    assert_eq!(status_of(&child, "Threads"), 1);
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut child = spawn();
    drop(child.stdout.take());
    let mut input = child.stdin.take().unwrap();
    while input.write_all(JAM.as_bytes()).is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}
