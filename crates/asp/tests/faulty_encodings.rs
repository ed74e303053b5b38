//! The self-test and the diagnosis, on encodings with one fault each, under the real clingo.

use safari_rush_asp::{
    Clingo, Diagnosis, ENCODING, Mark, Marker, SELF_TESTS, SelfTest, TEXTBOOK_ENCODING, UserProgram,
};
use safari_rush_puzzle::Board;
use safari_rush_testkit::classic;

const CHOICE: &str = "{ move(B,D,t) : block(B), direction(D) } = 1.";
const INERTIA: &str = "at(B,P,t) :- at(B,P,t-1), not moved(B,t).";
const COLLISION: &str = ":- cell(C), 2 { covers(B,C,t) : block(B) }.";
const GOAL: &str = ":- query(t), goal(B,P), not at(B,P,t).";

/// The textbook encoding, with some of its words replaced.
fn changed(old: &str, new: &str) -> String {
    assert!(TEXTBOOK_ENCODING.contains(old), "{old}");
    TEXTBOOK_ENCODING.replace(old, new)
}

fn with_step_rule(rule: &str) -> String {
    format!("{TEXTBOOK_ENCODING}\n#program step(t).\n{rule}")
}

fn from_zero(program: &str) -> String {
    program.replace("move(B,D,t)", "move(B,D,t-1)").replace("move(B,_,t)", "move(B,_,t-1)")
}

/// The same rules with a fixed horizon, and the fewest moves within it.
fn fixed_horizon(horizon: usize, rule: &str) -> String {
    let (base, _) = TEXTBOOK_ENCODING.split_once("#program step(t).").unwrap();
    base.replace("#include <incmode>.", "")
        + &format!(
            "time(1..{horizon}).
            {{ move(B,D,T) : block(B), direction(D) }} 1 :- time(T).
            at(B,P+D,T) :- at(B,P,T-1), move(B,D,T), position(B,P+D).
            at(B,P,T) :- at(B,P,T-1), not move(B,_,T), time(T).
            :- at(B,P,T-1), move(B,D,T), not position(B,P+D).
            :- at(A,P,T), at(B,Q,T), on(A,P,C), on(B,Q,C), A < B.
            :- goal(B,P), not at(B,P,{horizon}).
            #minimize {{ 1,T : move(_,_,T) }}. {rule}"
        )
}

fn with_marker<T>(clingo: &Clingo, rules: &str, work: impl FnOnce(Marker<Clingo>) -> T) -> T {
    work(Marker { supervisor: clingo, program: &UserProgram::from_text(rules), time_limit: None })
}

fn clingo() -> Clingo {
    Clingo::find().expect("`make test` sets up a clingo")
}

fn puzzle_of(id: &str) -> Board {
    SELF_TESTS.iter().find(|test| test.id == id).unwrap().puzzle()
}

fn examine(clingo: &Clingo, rules: &str, puzzle: &Board) -> (Mark, Option<Diagnosis>) {
    with_marker(clingo, rules, |marker| {
        let mark = marker.mark(puzzle);
        let diagnosis = marker.diagnose(puzzle, &mark);
        (mark, diagnosis)
    })
}

#[test]
fn right_encodings_pass_every_test_without_a_note() {
    let clingo = clingo();
    for rules in [&changed("#defined move/3.", ""), ENCODING, &fixed_horizon(10, "")] {
        for test in SELF_TESTS {
            let (mark, diagnosis) = examine(&clingo, rules, &test.puzzle());
            assert_eq!((SelfTest::failure(&mark), diagnosis), (None, None), "{}", test.id);
            assert_eq!((mark.notes(), mark.messages.as_str()), (vec![], ""), "{}", test.id);
            assert!(mark.effort().is_some());
        }
    }
}

#[test]
fn an_encoding_that_allows_too_much_fails_the_test_of_that_rule() {
    let clingo = clingo();
    let collisions_if = |condition| {
        changed(
            COLLISION,
            &format!(
                ":- covers(A,C,t), covers(B,C,t), A != B, block(A,X,_,_,_), block(B,Y,_,_,_), {condition}."
            ),
        )
    };
    let past_the_edge = |range| changed("position(B,0..N-K)", &format!("position(B,{range})"));
    let only_ends = changed("P..P+K-1", "(P;P+K-1)");
    let only_first_cells = changed("P..P+K-1", "P");
    for (rules, ids) in [
        (changed(COLLISION, ""), "across-right row-left"),
        (collisions_if("X = Y"), "across-right across-left across-down across-up"),
        (collisions_if("X != Y"), "row-right row-left column-down column-up"),
        (collisions_if("move(A,1,t)"), "across-left across-up row-left column-up"),
        (collisions_if("move(A,-1,t)"), "across-right across-down row-right column-down"),
        (only_ends, "middle"),
        (only_first_cells, "across-right across-up"),
        (past_the_edge("-1..N-K"), "left-edge top-edge"),
        (past_the_edge("0..N-2"), "right-edge bottom-edge"),
        (changed(":- at(B,P,t-1), move(B,D,t), not position(B,P+D).", ""), "left-edge bottom-edge"),
        (changed(INERTIA, "at(B,P,t) :- at(B,P,t-1), not moved(B,t), goal(B,_)."), "inertia"),
        (changed(CHOICE, "{ move(B,D,t) : direction(D) } 1 :- block(B)."), "one-move"),
        (changed(GOAL, ":- query(t), goal(B,P), at(B,Q,t), Q < P."), "inner-left"),
        (changed(GOAL, ":- query(t), goal(_,P), not at(_,P,t)."), "inner-right"),
    ] {
        for id in ids.split(' ') {
            let mark = with_marker(&clingo, &rules, |marker| marker.mark(&puzzle_of(id)));
            let failure = SelfTest::failure(&mark).unwrap_or_default();
            let is_shortcut =
                ["illegal", "unfinished", "several"].iter().any(|word| failure.starts_with(word));
            assert!(is_shortcut, "{id}: {failure}\n{rules}");
        }
    }
}

#[test]
fn an_encoding_that_forbids_too_much_fails_and_the_move_is_named() {
    let clingo = clingo();
    let never_back = with_step_rule(":- move(B,D,t), move(B,-D,S), S < t, goal(B,_).");
    for (rules, id, rejected) in [
        (changed("direction(-1;1).", "direction(1)."), "left", "move(b,-1,1)"),
        (changed("position(B,0..N-K)", "position(B,0..N-K-1)"), "right", "move(a,1,2)"),
        (changed("position(B,0..N-K)", "position(B,1..N-K)"), "up", "move(d,-1,2)"),
        (changed("position(B,0..N-K)", "position(B,0..6-K)"), "long", "move(a,1,3)"),
        (with_step_rule(":- move(B,_,t), block(B,v,_,_,_)."), "down", "move(c,1,1)"),
        (with_step_rule(":- moved(B,t), moved(B,t-1)."), "right", "move(a,1,2)"),
        (with_step_rule(":- covers(A,C,t), covers(B,C,t-2), A != B."), "middle", "move(a,1,3)"),
        (with_step_rule(":- moved(B,t), not goal(B,_)."), "row-right", "move(b,1,1)"),
        (never_back, "going-back", "move(a,1,"),
        (from_zero(&changed("position(B,0..N-K)", "position(B,0..N-K-1)")), "right", "move(a,1,1)"),
        (fixed_horizon(6, ":- at(B,2,T), T > 0."), "long", "move(a,1,2)"),
        (fixed_horizon(2, ""), "long", "move(a,1,3)"),
    ] {
        let (mark, diagnosis) = examine(&clingo, &rules, &puzzle_of(id));
        assert!(SelfTest::failure(&mark).is_some(), "{id}");
        let Some(Diagnosis::RejectsMove { atoms, .. }) = &diagnosis else {
            panic!("{id}: {diagnosis:?}\n{rules}")
        };
        assert!(atoms.last().unwrap().starts_with(rejected), "{id}: {atoms:?}");
    }
}

#[test]
fn the_rejected_move_comes_with_its_board_whatever_the_block_s_name() {
    let rules = changed("position(B,0..N-K)", "position(B,0..N-K-1)");
    let (_, diagnosis) = examine(&clingo(), &rules, &classic("XX. ... ...", "X"));
    assert_eq!(
        diagnosis.unwrap().to_string(),
        "the program rejects move 1 of a shortest plan, move(\"X\",1,1), in which X goes right, on the first board:\n  XX.\n  ...\n  ..."
    );
}

#[test]
fn other_faults_are_told_apart() {
    let clingo = clingo();
    let misses_goal = |is_incremental| {
        let board = puzzle_of("right");
        let mut solved = board.clone();
        (0..2).for_each(|_| solved.play(*solved.legal_moves().last().unwrap()).unwrap());
        Diagnosis::MissesGoal { board: solved, is_incremental }
    };
    for (rules, expected) in [
        (changed("#include <incmode>.", ""), Diagnosis::MissingIncmode),
        (changed("#show move/3.", "#show at/3."), Diagnosis::MissingShow),
        (fixed_horizon(4, "#show at/3."), Diagnosis::MissingShow),
        (changed(GOAL, ""), Diagnosis::NoMoves),
        (changed("move(", "slide("), Diagnosis::NoMoves),
        (changed(GOAL, ":- goal(B,P), not at(B,P,t)."), Diagnosis::RejectsStart),
        (changed(GOAL, ":- query(t), goal(B,P), not at(B,P+1,t)."), misses_goal(true)),
        (fixed_horizon(4, ":- time(T), not move(_,_,T)."), misses_goal(false)),
        (format!("{TEXTBOOK_ENCODING} #const imax = 2."), Diagnosis::TakesShortestPlan),
    ] {
        assert_eq!(examine(&clingo, &rules, &puzzle_of("right")).1, Some(expected), "{rules}");
    }
    let needs_a_move = changed(GOAL, &format!("{GOAL} :- query(0)."));
    let (mark, diagnosis) = examine(&clingo, &needs_a_move, &puzzle_of("solved"));
    assert!(SelfTest::failure(&mark).is_some() && matches!(diagnosis, Some(Diagnosis::MissesGoal { .. })));
}

#[test]
fn instants_from_zero_get_a_note_and_keep_their_verdict() {
    let (mark, _) = examine(&clingo(), &from_zero(TEXTBOOK_ENCODING), &puzzle_of("right"));
    assert!(mark.verdict().unwrap().is_right() && mark.notes()[0].contains("count from 0"));
}
