//! Files of solutions, in every notation.

use safari_rush_formats::{Claim, Notation, Solutions, play_written};

use super::*;

/// What `text` claims for problems of these ids on the grid, in Safari notation, and the unused lines.
fn claims(text: &str, ids: &[&str]) -> (Vec<String>, Vec<usize>) {
    let board = puzzle(GRID);
    let mut solutions = Solutions::read(&mut Source::stored(text.as_bytes())).unwrap();
    let claims = ids.iter().map(|id| match solutions.take(id, Some(&board)) {
        Claim::Moves(moves) => play_written(&mut board.clone(), &moves)
            .map_or_else(|bad| bad.to_string(), |moves| Notation::Safari.write(&board, &moves)),
        other => format!("{other:?}"),
    });
    (claims.collect(), solutions.unused_lines())
}

#[test]
fn one_solution_in_many_forms() {
    for text in [
        "stats J1 nodes=3\nsolution J1 0.01 2 Cu1 Ar1",
        "solution J1 0.01 2\ncar,move\nC,-1\nA,1",
        "My answers\n# by hand\nJ1: cu1, ar1 # so far",
        "J1 C-1 A+1",
        "1. C−1\n2. A+1\n",
        "C,-1\nA, 1\n",
        "['C-1', 'A+1']",
        "\u{feff}\"Move\";\"Car\"\r\n-1;C\r\n1.0;A\r\n;\r\n",
        "move(a, 1, 2). move(c,-1,1).",
        r#"{"id":"J1","outcome":"solved","moves":["Cu1","Ar1"]}"#,
    ] {
        assert_eq!(claims(text, &["J1"]), (vec!["Cu1 Ar1".to_owned()], vec![]), "{text}");
    }
}

#[test]
fn ids_match_in_any_order_and_the_rest_in_turn() {
    let text = "level2 Cu1 Cd1\nsolution b unsolvable 0\nAr1 Cu1\ntimeout\nz: Ar1\n";
    let (claims, unused) = claims(text, &["a", "b", "c", "level2", "e"]);
    assert_eq!(claims, ["Ar1 Cu1", "Unsolvable", "Nothing", "Cu1 Cd1", "Nothing"]);
    assert_eq!(unused, [5]);
}

#[test]
fn an_empty_line_solves_a_solved_board() {
    let (solved, open) = (puzzle("..AA\n...."), puzzle(GRID));
    let mut solutions = Solutions::read(&mut Source::stored("\nAr1 Cu1\n\n".as_bytes())).unwrap();
    let claims = [&solved, &open, &solved].map(|board| solutions.take("", Some(board)));
    assert_eq!(claims, ["", "Ar1 Cu1", ""].map(|moves| Claim::Moves(moves.to_owned())));
}

#[test]
fn the_first_bad_move_is_named() {
    for (text, expected) in [
        ("Cu1 Ar2 Zr1", "move 2 (Ar2): piece B is in the way"),
        ("Cu1 Zr1", "move 2 (Zr1): there is no such piece"),
        ("Au1", "move 1 (Au1): the piece moves only along its length"),
        ("A-257", "move 1 (A-257): the piece would leave the board"),
        ("A+0", "move 1 (A+0): a move must go at least one cell"),
        ("Cu1 oops Ar1", "move 2 (oops): this is no move"),
        ("car,move\nC,-1\nA,1.5", "move 2 (A_1_5?): this is no move"),
        ("move(a,1,1) move(c,-1,1)", "move 2 (move(c,-1,1)): each move needs a later instant"),
    ] {
        let (claims, _) = claims(text, &["1"]);
        assert!(claims[0].starts_with(expected), "{claims:?}");
    }
    assert!(play_written(&mut puzzle(UNBLOCK), "move(c,-2,1)").unwrap_err().cause.contains("one cell"));
    assert!(play_written(&mut puzzle(SAFARI), "x+1").unwrap_err().cause.contains("2x2"));
}
