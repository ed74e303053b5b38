use super::*;

#[test]
fn a_board_goes_through_every_format_and_back() {
    let mut text = JAM.repeat(2);
    for format in ["amsterdam", "grid", "unblock", "fogleman"] {
        let run = safari(&["convert", "--to", format, "--size", "6"], &text);
        assert_eq!(run.status, 0, "{}", run.err);
        assert_eq!(run.err.contains("renamed A to X") && run.err.contains("6x6"), format == "amsterdam");
        text = run.out;
    }
    assert_eq!(text.to_uppercase(), JAM.repeat(2).to_uppercase());
    let messy = "tests/fixtures/typed/same/safari-spaces-between-cells.txt";
    assert_eq!(safari(&["convert", "--to", "safari", messy], "").out, text_of(CARD));
}

#[test]
fn a_refusal_names_the_feature_and_the_rest_is_converted() {
    let run = safari(&["convert", "--to", "unblock"], &[STUCK, JAM].concat());
    assert!(run.status == 1 && run.err.contains("problem 1: the unblock format cannot express walls"));
    assert_eq!(run.out, "...b..\n...b..\naa.b..\n......\n......\n......\na=4\n");
}

#[test]
fn a_file_is_replaced_wholly_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("boards.txt");
    let (path, original) = (path.to_str().unwrap(), [STUCK, JAM].concat());
    std::fs::write(path, &original).unwrap();
    assert_eq!(safari(&["convert", "--to", "unblock", path, "-o", path], "").status, 1);
    assert_eq!(text_of(path), original);
    assert_eq!(safari(&["convert", "--to", "grid", path, "-o", path], "").status, 0);
    assert!(text_of(path).starts_with("......\n......\nAA.#..\n"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}
