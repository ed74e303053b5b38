//! Playing written moves.

use safari_rush_formats::parse_move;
use safari_rush_puzzle::Metric;
use safari_rush_testkit::safari;

use super::*;

#[test]
fn the_first_bad_move_is_named() {
    for (text, expected) in [
        ("Bd1 Ar2 Zr1", "move 2 (Ar2): piece B is in the way"),
        ("Bd1 Zr1", "move 2 (Zr1): there is no such piece"),
        ("Au1", "move 1 (Au1): the piece moves only along its length"),
        ("A-257", "move 1 (A-257): the piece would leave the board"),
        ("A+0", "move 1 (A+0): a move must go at least one cell"),
        ("Bd1 oops Ar1", "move 2 (oops): this is no move"),
        ("move(a,1,1) move(b,1,1)", "move 2 (move(b,1,1)): each move needs a later instant"),
    ] {
        let bad = play_written(&mut jam(), text).unwrap_err().to_string();
        assert!(bad.starts_with(expected), "{bad}");
    }
    let mut in_steps = jam().with_metric(Metric::Steps);
    assert!(play_written(&mut in_steps, "move(b,2,1)").unwrap_err().cause.contains("one cell"));
    let mut rover = safari("....... ....... xx..... xx..... ....... ....... .......");
    assert!(play_written(&mut rover, "x+1").unwrap_err().cause.contains("2x2"));
}

#[test]
fn one_move_is_parsed() {
    assert_eq!(jam().write_move(parse_move(&jam(), "b+2").unwrap()), "Bd2");
    assert!(["", "Bd1 Bd1", "Ar4"].iter().all(|text| parse_move(&jam(), text).is_err()));
}

#[test]
fn driving_out_costs_what_reaching_the_wall_does() {
    let length = |board: &Board, text: &str| {
        let replay = replay(&Claim::Moves(text.to_owned()), board, true);
        (replay.ending == Ending::Solved).then(|| board.length_of(&replay.played))
    };
    let (slides, steps) = (jam(), jam().with_metric(Metric::Steps));
    for text in ["Bd3 Ar4", "Bd3 Ar5", "Bd3 Ar6", "Bd3 Ar4 Ar2"] {
        assert_eq!((length(&slides, text), length(&steps, text)), (Some(2), Some(7)), "{text}");
    }
    assert_eq!(length(&steps, "Bd3 Ar4 Ar1 Ar1"), Some(7));
    for text in ["Ar6", "Bd4 Ar6", "Bd3 Al1", "Bd3 Ar6 Bu1", "Bd3 Ar6 Ar1", "Bd3 Ar4 Ar1 Ar1 Ar1"] {
        assert_eq!((length(&slides, text), length(&steps, text)), (None, None), "{text}");
    }
}
