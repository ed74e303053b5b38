//! Parses, solves and replays the easy puzzles: `cargo run --example solve`.

use std::time::Duration;

use safari_rush::{Limits, Outcome};

fn main() -> Result<(), safari_rush::Error> {
    for puzzle in safari_rush::parse(include_str!("../puzzles/easy.data")) {
        let puzzle = puzzle?;
        print!("{}\n{puzzle}", puzzle.id());
        match puzzle.solve(Limits::default().time(Duration::from_secs(10))) {
            Outcome::Solved(solution) => {
                let length = puzzle.replay(&solution.to_string())?;
                println!("{length} moves: {solution}\n");
            }
            other => println!("{other:?}\n"),
        }
    }
    Ok(())
}
