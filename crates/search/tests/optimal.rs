//! Both algorithms, with and without each enhancement, against naive breadth-first search.

use rand::RngExt;
use safari_rush_puzzle::{Metric, Puzzle};
use safari_rush_search::{Algorithm, Enhancement, Options, Outcome, Solver};
use safari_rush_testkit::{
    Rng, Verdict, random_lanes, random_safari, random_squares, seeded, shortest_length,
};

fn solver(algorithm: Algorithm, without: &[Enhancement]) -> Solver {
    let mut options = Options::default();
    options.algorithm = algorithm;
    options.without = without.to_vec();
    Solver::new(options)
}

fn verdict(solver: &mut Solver, puzzle: &Puzzle) -> Verdict {
    let report = solver.solve(puzzle);
    match report.outcome {
        Outcome::Solved(moves) => {
            assert_eq!(puzzle.replay(&moves), Ok(moves.len()), "\n{puzzle}");
            assert_eq!(report.lower_bound as usize, moves.len(), "\n{puzzle}");
            Verdict::Length(moves.len())
        }
        Outcome::Unsolvable => Verdict::Unsolvable,
        other => panic!("{other:?} without a limit\n{puzzle}"),
    }
}

/// Compares on `count` boards that the naive search can settle, which must be of every sort.
fn compare(seed: u64, count: usize, solvers: &mut [Solver], draw: impl Fn(&mut Rng) -> Puzzle) {
    let mut rng = seeded(seed);
    let (mut unsolvable, mut long) = (0, 0);
    let settled = std::iter::repeat_with(|| {
        let metric = if rng.random_bool(0.3) { Metric::Steps } else { Metric::Slides };
        let puzzle = draw(&mut rng).with_metric(metric);
        shortest_length(&puzzle, 200).map(|expected| (puzzle, expected))
    });
    for (puzzle, expected) in settled.flatten().take(count) {
        for (index, solver) in solvers.iter_mut().enumerate() {
            assert_eq!(
                verdict(solver, &puzzle),
                expected,
                "solver {index}, {:?}, {:?}\n{puzzle}",
                puzzle.goal(),
                puzzle.metric()
            );
        }
        unsolvable += usize::from(expected == Verdict::Unsolvable);
        long += usize::from(matches!(expected, Verdict::Length(4..)));
    }
    assert!(
        unsolvable > count / 50 && long > count / 50,
        "{unsolvable} unsolvable and {long} long of {count}"
    );
}

fn both() -> [Solver; 2] {
    [Algorithm::AStar, Algorithm::Ida].map(|algorithm| solver(algorithm, &[]))
}

fn any_board(rng: &mut Rng) -> Puzzle {
    let (height, width) = (rng.random_range(3..=8), rng.random_range(3..=8));
    let others = rng.random_range(1..=usize::from(height * width) / 3);
    let walls = rng.random_range(0..3);
    let draw = if rng.random_bool(0.5) { random_lanes } else { random_squares };
    draw(rng, height, width, others, walls)
}

#[test]
fn safari_boards() {
    compare(1, 2000, &mut both(), |rng| {
        let others = rng.random_range(3..19);
        random_safari(rng, others)
    });
}

#[test]
fn boards_of_any_shape_with_walls_and_any_goal() {
    compare(2, 3000, &mut both(), any_board);
}

#[test]
fn boards_up_to_the_largest_size() {
    compare(3, 150, &mut both(), |rng| {
        let (height, width) = (rng.random_range(3..=16), rng.random_range(9..=16));
        let (height, width) = if rng.random_bool(0.5) { (height, width) } else { (width, height) };
        let (others, walls) = (rng.random_range(8..30), usize::from(height) * usize::from(width) / 3);
        let draw = if rng.random_bool(0.5) { random_lanes } else { random_squares };
        draw(rng, height, width, others, walls)
    });
}

#[test]
fn no_enhancement_changes_the_answer() {
    let is_table = |enhancement: &Enhancement| enhancement.name() == "transpositions";
    let all_but_table: Vec<_> = Enhancement::ALL.iter().copied().filter(|each| !is_table(each)).collect();
    let mut solvers = Vec::new();
    for algorithm in [Algorithm::AStar, Algorithm::Ida] {
        solvers.extend(all_but_table.iter().map(|&enhancement| solver(algorithm, &[enhancement])));
        solvers.push(solver(algorithm, &all_but_table));
    }
    compare(4, 500, &mut solvers, any_board);
}
