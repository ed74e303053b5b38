use super::*;

const FACTS: &str = "size(6).\nblock(a,v,3,3,0).\nblock(b,h,2,2,0).\nblock(c,v,0,2,4).\nblock(d,h,4,3,2).\nblock(e,h,5,2,3).\ngoal(b,4).\n";

fn facts(args: &[&str], input: &str) -> Run {
    run(env!("CARGO_BIN_EXE_unblock-facts"), args, input)
}

#[test]
fn typed_files_give_the_clean_facts() {
    for path in typed("same", "unblock") {
        let renamed = facts(&[&path], "").out.replace("block(x", "block(a").replace("block(o", "block(c");
        let [mut found, mut expected] = [&renamed, FACTS].map(|facts| facts.lines().collect::<Vec<_>>());
        found.sort_unstable();
        expected.sort_unstable();
        assert_eq!(found, expected, "{path}");
    }
    assert_eq!(facts(&[], &text_of(LEVEL)).out, FACTS);
}

#[test]
fn anything_but_one_legal_puzzle_is_refused() {
    for path in typed("refused", "unblock") {
        let run = facts(&[&path], "");
        assert_eq!((run.status, run.out.as_str()), (1, ""));
        assert_explains(&path, &run.err);
    }
    for (input, cause) in [(text_of(LEVEL).repeat(2), "second puzzle"), (String::new(), "no puzzle")] {
        let run = facts(&[], &input);
        assert!(run.status == 1 && run.out.is_empty() && run.err.contains(cause));
    }
    assert_eq!(facts(&[LEVEL, LEVEL], "").status, 2);
}
