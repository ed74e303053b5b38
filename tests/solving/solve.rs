use super::*;

#[test]
fn typed_files_give_the_clean_length() {
    for (prefix, length) in [("safari", 5), ("unblock", 12)] {
        for path in typed("same", prefix) {
            let run = safari(&["--json", &path], "");
            assert_eq!(
                (run.status, run.json().len(), run.json()[0]["length"].as_u64()),
                (0, 1, Some(length)),
                "{path}"
            );
            let has_extra_text = ["title", "gutter", "numbered"].iter().any(|kind| path.contains(kind));
            assert_eq!(run.err.contains("skipped"), has_extra_text, "{path}");
        }
    }
}

#[test]
fn faulty_files_are_explained_and_the_batch_goes_on() {
    for (format, id, clean) in [("safari", "J1", CARD), ("unblock", "1", LEVEL)] {
        for path in typed("refused", format) {
            let run = safari(&["--format", format, &path], "");
            assert_eq!((run.status, run.out), (1, format!("solution {id} invalid 0\n")));
            assert_explains(&path, &run.err);

            let batch = safari(&["--json"], &[clean, &path, clean].map(text_of).join("\n"));
            let outcomes: Vec<_> = batch.json().iter().map(|answer| answer["outcome"].clone()).collect();
            assert_eq!(
                (batch.status, outcomes),
                (1, ["solved", "invalid", "solved"].map(Into::into).to_vec())
            );
        }
    }
}

#[test]
fn the_two_lines_and_json_say_the_same() {
    let (lines, json) = (safari(&[CARD], "").out, &safari(&["--json", CARD], "").json()[0]);
    let (stats, solution) = lines.trim_end().split_once('\n').unwrap();
    let fields: Vec<_> = stats
        .strip_prefix("stats J1 ")
        .unwrap()
        .split(' ')
        .map(|field| field.split_once('=').unwrap())
        .collect();
    let names: Vec<_> = fields.iter().map(|(name, _)| *name).collect();
    assert_eq!(
        names.join(" "),
        "nodes generated heuristic_nodes time avg_h cutoff_min cutoff_avg cutoff_max"
    );
    for (name, value) in fields.iter().filter(|(name, _)| *name != "time") {
        assert!((value.parse::<f64>().unwrap() - json[name].as_f64().unwrap()).abs() < 0.006, "{name}");
    }
    let moves: Vec<_> =
        json["moves"].as_array().unwrap().iter().map(|slide| slide.as_str().unwrap()).collect();
    assert_eq!(solution, format!("solution J1 {} 5 {}", fields[3].1, moves.join(" ")));
    assert_eq!(json["lower_bound"], 5);
}

#[test]
fn other_outcomes() {
    let run = safari(
        &["--algorithm", "ida", "--memory", "16"],
        &format!("{STUCK}{}{JAM}", STUCK.replace("AAoxoo", "ooooAA")),
    );
    assert_eq!(run.solutions(), "solution 1 unsolvable 0\nsolution 2 T 0\nsolution 3 T 2 Bd3 Ar4\n");
    assert_eq!((run.status, run.out.matches("stats ").count()), (0, 3));

    let hard: String = text_of("puzzles/fiendish.data").split("\n\n").take(2).collect::<Vec<_>>().join("\n");
    let run = safari(&["-t", "0.000001", "--json"], &hard);
    assert_eq!((run.status, run.json().len()), (0, 2));
    assert!(run.json().iter().all(|answer| answer["outcome"] == "timeout" && answer["lower_bound"].is_u64()));
}

#[test]
fn every_algorithm_finds_the_optimum_and_names_its_engine() {
    for algorithm in ["auto", "astar", "ida", "sat", "plain-astar", "plain-ida"] {
        let answer = &safari(&["--json", "--algorithm", algorithm, CARD], "").json()[0];
        let engine = if algorithm == "auto" { "astar" } else { algorithm };
        assert_eq!((&answer["length"], &answer["engine"]), (&5.into(), &engine.into()));
        assert_eq!(answer["decisions"] != 0, algorithm == "sat");
        assert!(["best", "upper_bound", "limit"].iter().all(|key| answer.get(key).unwrap().is_null()));
    }
}

#[test]
fn several_jobs_give_the_same_answers_in_the_same_order() {
    let input = format!("{}\n{}", text_of("puzzles/graded.data"), "P faulty\n.......\n");
    let [one, three] = ["1", "3"].map(|jobs| safari(&["--jobs", jobs], &input));
    assert_eq!((three.status, three.solutions()), (1, one.solutions()));
    assert_eq!(one.solutions().lines().count(), 51);
}

#[test]
fn metrics_and_notations() {
    let solutions = |args: &[&str]| safari(args, JAM).solutions();
    assert_eq!(solutions(&["--notation"]), "solution 1 T 2 B+3 A+4\n");
    assert_eq!(solutions(&["--notation", "-"]), "solution 1 T 2 B+3 A+4\n");
    assert_eq!(solutions(&["--notation", "amsterdam"]), "solution 1 T 2\ncar,move\nB,3\nA,4\n");
    assert_eq!(solutions(&["--notation=unblock"]), "solution 1 T 2 move(B,3,1) move(A,4,2)\n");
    assert_eq!(solutions(&["--goal", "B=2", "--metric", "steps"]), "solution 1 T 2 Bd1 Bd1\n");
    assert!(safari(&["--notation", LEVEL], "").out.ends_with(",12)\n"));
    assert!(safari(&["--notation", "fogleman", CARD], "").out.ends_with(" xr5\n"));
}

#[test]
fn show_draws_without_colour_in_a_pipe() {
    let run = safari(&["--show"], JAM);
    assert!(run.out.contains("B down 3") && !run.out.contains('\x1b'), "{}", run.out);
}

#[test]
fn a_bad_file_does_not_stop_the_next_and_numbers_run_on() {
    let run = safari(&[LEVEL, "no-such-file", "tests", "-"], JAM);
    assert!(run.err.contains("error: no-such-file: ") && run.err.contains("error: tests: "));
    assert!(run.status == 1 && run.solutions().ends_with("solution 2 T 2 Bd3 Ar4\n"));
    for (input, cause) in [("", "no puzzle"), ("Dear diary\n", "no puzzle"), ("\x7fELF\0\0", "binary")] {
        let run = safari(&[], input);
        assert!(run.status == 1 && run.out.is_empty() && run.err.contains(cause), "{}", run.err);
    }
}

#[test]
fn wrong_calls_exit_with_2() {
    for args in [
        "-t 0",
        "-t -1",
        "-t nan",
        "-t soon",
        "--memory 15",
        "--size 17",
        "--without luck",
        "--json --show",
        "-t 5 hint",
    ] {
        let run = safari(&args.split(' ').collect::<Vec<_>>(), JAM);
        assert_eq!((run.status, run.out.as_str()), (2, ""), "{args}");
    }
    assert_eq!(safari(&["-t", "1e300"], JAM).status, 0);
}

#[test]
fn completions_and_the_man_page_cover_the_commands() {
    for target in ["bash", "zsh", "fish", "elvish", "powershell", "man"] {
        let run = safari(&["completions", target], "");
        assert!(run.status == 0 && run.out.contains("reveal") && run.out.contains("algorithm"), "{target}");
    }
}

#[test]
fn the_library_solves_the_easy_set() {
    let lengths = safari_rush::parse(include_str!("../../puzzles/easy.data")).map(|puzzle| {
        let puzzle = puzzle.unwrap();
        let safari_rush::Outcome::Solved(solution) = puzzle.solve(Default::default()) else { panic!() };
        format!("{} {}", puzzle.id(), puzzle.replay(&solution.to_string()).unwrap())
    });
    let listed = text_of("puzzles/easy.lengths");
    assert_eq!(
        lengths.collect::<Vec<_>>(),
        listed.lines().map(|line| line.rsplit_once(' ').unwrap().0).collect::<Vec<_>>()
    );
    assert!(JAM.repeat(2).parse::<safari_rush::Puzzle>().is_err());
}

#[test]
fn a_stronger_heuristic_expands_fewer_nodes_for_the_same_length() {
    let [zero, blockers, stronger] = ["zero", "blockers", "blockers-of-blockers"].map(|name| {
        let run = safari(&["--json", "--algorithm=plain-astar", "--heuristic", name, CARD], "");
        assert_eq!((&run.json()[0]["length"], run.err.as_str()), (&5.into(), ""));
        run.json()[0]["nodes"].as_u64().unwrap()
    });
    assert!(zero > blockers && blockers > stronger, "{zero}, {blockers}, {stronger}");
}

#[test]
fn a_flag_without_effect_gets_a_note() {
    for (args, note) in [
        (&["--heuristic=zero"][..], "--heuristic has no effect on auto"),
        (&["--algorithm=plain-ida", "--without=heuristic"], "--without heuristic has no effect on plain-ida"),
        (&["--algorithm=ida", "--without=merging"], "--without merging has no effect on ida"),
        (&["--algorithm=sat", "--without=sleep"], "--without sleep has no effect on sat"),
    ] {
        let run = safari(args, JAM);
        assert!(run.status == 0 && run.err.starts_with(&format!("note: {note}")), "{}", run.err);
    }
    assert_eq!(safari(&["--without=merging"], JAM).err, "");
}

#[test]
fn layers_add_up_to_the_nodes_and_are_printed_only_on_request() {
    for algorithm in ["astar", "ida", "sat", "plain-astar", "plain-ida"] {
        let answer = &safari(&["--json", "--layers", "--algorithm", algorithm, CARD], "").json()[0];
        let layers: Vec<[u64; 2]> = serde_json::from_value(answer["layers"].clone()).unwrap();
        assert_eq!(answer["nodes"], layers.iter().map(|[_, nodes]| nodes).sum::<u64>(), "{algorithm}");
        assert!(!layers.is_empty() && layers.iter().all(|&[f, _]| f <= 5), "{algorithm}");
    }
    assert!(safari(&["--json"], JAM).json()[0].get("layers").is_none());
    assert!(
        safari(&["--layers", "--algorithm=plain-astar"], JAM).out.contains("\nlayers 1 2:2\nsolution 1 ")
    );
}

#[cfg(target_os = "linux")]
#[test]
fn help_that_cannot_be_written_is_a_failure() {
    for flag in ["--help", "--version"] {
        let full = std::fs::File::create("/dev/full").unwrap();
        let run =
            std::process::Command::new(env!("CARGO_BIN_EXE_safari")).arg(flag).stdout(full).output().unwrap();
        assert_eq!(run.status.code(), Some(1), "{flag}");
    }
}
