use super::*;

fn verify(puzzles: &str, solutions: &str, flags: &[&str]) -> Run {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, puzzles).unwrap();
    safari(&[&["verify", file.path().to_str().unwrap(), "-"], flags].concat(), solutions)
}

#[test]
fn each_verdict_has_its_words_and_status() {
    for (puzzle, solution, status, verdict) in [
        (JAM, "B+3 A+4", 0, "optimal: 2 moves"),
        (JAM, "Bd3 Ar1 Ar3", 3, "suboptimal: legal but 1 move too long (3, and 2 will do)"),
        (JAM, "Bd3", 1, "unfinished: not solved after 1 move"),
        (JAM, "Bd3 Ar4 Al1", 1, "unfinished: not solved after 3 moves"),
        (JAM, "Bd2 Ar4", 1, "illegal: move 2 (Ar4): piece B is in the way"),
        (JAM, "", 1, "missing: no solution is given"),
        (JAM, "unsolvable", 1, "wrong: it can be solved, in 2 moves"),
        (STUCK, "solution 1 unsolvable 0", 0, "unsolvable: as claimed"),
        (&JAM[1..], "Bd3 Ar4", 1, "invalid: the puzzle is faulty"),
        (JAM, "Bd3 Ar4\n2: Ar4", 1, "optimal: 2 moves"),
    ] {
        let run = verify(puzzle, solution, &[]);
        assert_eq!((run.status, run.out), (status, format!("1 {verdict}\n")));
        let name = verdict.split(':').next().unwrap();
        assert_eq!(verify(puzzle, solution, &["--json"]).json()[0]["verdict"], name);
    }
}

#[test]
fn lengths_are_counted_in_the_metric() {
    let run = verify(JAM, "Ar1 Al1 Bd3 Ar4", &["--metric", "steps", "--json"]);
    assert_eq!(
        run.out,
        "{\"id\":\"1\",\"verdict\":\"suboptimal\",\"length\":9,\"optimum\":7,\"excess\":2}\n"
    );
}

#[test]
fn the_solver_s_own_output_passes_in_every_form() {
    let fogleman = format!("{JAM}{STUCK}{}{JAM}", STUCK.replace("AAoxoo", "ooooAA"));
    for puzzles in [text_of(CARD).repeat(2), text_of(LEVEL), fogleman] {
        for flag in
            ["--notation", "--notation=safari", "--notation=amsterdam", "--notation=unblock", "--json"]
        {
            let run = verify(&puzzles, &safari(&[flag], &puzzles).out, &[]);
            assert_eq!((run.status, run.err.as_str()), (0, ""), "{flag}\n{}", run.out);
        }
    }
}

#[test]
fn a_timeout_leaves_a_legal_solution_unproven() {
    let deep = text_of("puzzles/deep.data");
    let puzzle = deep.split("\n\n").next().unwrap();
    let run = verify(puzzle, &safari(&[], puzzle).out, &["-t", "0.000001"]);
    assert!(run.status == 4 && run.out.starts_with("D1 unproven: legal"), "{}", run.out);
}
