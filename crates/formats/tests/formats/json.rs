//! The json format: its layout, and its faults in the user's terms.

use safari_rush_formats::Format;

use super::*;

fn line(text: &str) -> String {
    Format::Json.write("one", &puzzle(text)).unwrap().text
}

#[test]
fn an_object_may_be_indented_over_many_lines() {
    let value: serde_json::Value = serde_json::from_str(&line(GRID)).unwrap();
    for text in [format!("{value:#}\n{value:#}"), format!("{:#}", serde_json::json!([value, value]))] {
        let found = read(text);
        assert_eq!((found.puzzles(), found.notices.as_str()), (vec![puzzle(GRID); 2], ""));
    }
    assert_eq!(read(format!("{value}\n{{\"id\": 2,\n{value}\n")).summary(), "one 2? one");
}

#[test]
fn a_fault_names_its_key_and_place() {
    for (text, from, to, cause) in [
        (GRID, "\"height\":6", "\"height\":300", "board.height must be a whole number up to 16, not 300"),
        (GRID, "\"width\":6,", "", "board.width is missing"),
        (GRID, "\"name\":\"B\"", "\"name\":7", "board.pieces[1].name must be one word"),
        (GRID, "slides", "moves", "board.metric must be \"slides\" or \"steps\""),
        (GRID, "\"walls\":[]", "\"walls\":[[1]]", "board.walls[0] must be [row, col]"),
        (GRID, "\"walls\"", "\"fuel\"", "board has the unknown key \"fuel\""),
        (SAFARI, "\"col\":7", "\"col\":3", "board.goal.col must be the width, 7"),
    ] {
        let fault = read(line(text).replace(from, to)).problems.remove(0).puzzle.unwrap_err();
        assert!(fault.cause.contains(cause), "{fault}");
    }
}
