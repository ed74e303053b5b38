//! Boards whose proof outlasts a limit. That limit is the memory, which ends alike on every machine.

use super::*;

const BOARD: &str = "puzzles/large/14x14_2.csv";
const CRAMPED: [&str; 5] = ["--algorithm", "sat", "--memory", "16", BOARD];

#[test]
fn a_timeout_has_a_legal_plan_and_prints_it_only_on_request() {
    let run = safari(&[&["--json"], &CRAMPED[..]].concat(), "");
    let answer = &run.json()[0];
    assert_eq!((&answer["outcome"], &answer["limit"]), (&"timeout".into(), &"memory".into()));
    assert!(
        answer["length"].is_null() && answer["moves"].is_null() && run.err.contains("the memory ran out")
    );
    let moves = serde_json::from_value::<Vec<String>>(answer["best"].clone()).unwrap().join(" ");
    let length = text_of(BOARD).parse::<safari_rush::Puzzle>().unwrap().replay(&moves).unwrap();
    assert_eq!(answer["upper_bound"], length);

    let (id, timeout) = (answer["id"].as_str().unwrap(), |id| format!("solution {id} timeout 0\n"));
    assert_eq!(safari(&CRAMPED, "").solutions(), timeout(id));
    assert_eq!(
        safari(&[&["--best"], &CRAMPED[..]].concat(), "").solutions(),
        format!("best {id} {} {length} {moves}\n{}", answer["lower_bound"], timeout(id))
    );
}

#[test]
fn hints_and_verdicts_reach_beyond_the_search() {
    let board = "puzzles/large/16x16_6.csv";
    assert!(safari(&["hint", board], "").out.ends_with(": 24 moves to go\n"));
    let verdict = safari(&["verify", board, "-"], &safari(&[board], "").out);
    assert!(verdict.status == 0 && verdict.out.ends_with(" optimal: 24 moves\n"), "{}", verdict.out);
}
