//! A bounded search beside clingo. It looks out for unsolvable puzzles, on which clingo would never end.

use std::io;
use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock, Weak};
use std::thread;
use std::time::Instant;

use safari_rush_puzzle::Puzzle;
use safari_rush_search::{Outcome, Report};

use crate::engine::search;

/// The search runs in rounds, with twice the nodes each time, because it can only be stopped between them.
const FIRST_ROUND: u64 = 50_000;
const LAST_ROUND: u64 = FIRST_ROUND << 9;

/// Dropping it ends the search after the current round.
pub struct Lookout {
    finding: Arc<OnceLock<Report>>,
}

impl Lookout {
    /// Runs the first round, which settles most puzzles, and leaves the others to a thread.
    pub fn start(puzzle: &Puzzle, deadline: Option<Instant>) -> io::Result<Self> {
        let finding = Arc::default();
        let rounds = Rounds { puzzle: puzzle.clone(), deadline, finding: Arc::downgrade(&finding) };
        if rounds.run(FIRST_ROUND).is_continue() {
            thread::Builder::new().spawn(move || {
                let mut nodes = 2 * FIRST_ROUND;
                while rounds.run(nodes).is_continue() {
                    nodes *= 2;
                }
            })?;
        }
        Ok(Self { finding })
    }

    /// The report of the round that settled the puzzle, if one has.
    pub fn finding(&self) -> Option<&Report> {
        self.finding.get()
    }

    pub fn saw_unsolvable(&self) -> bool {
        self.finding().is_some_and(|report| report.outcome == Outcome::Unsolvable)
    }
}

struct Rounds {
    puzzle: Puzzle,
    deadline: Option<Instant>,
    finding: Weak<OnceLock<Report>>,
}

impl Rounds {
    /// Runs one round, and tells whether another is called for.
    fn run(&self, nodes: u64) -> ControlFlow<()> {
        let report = search(&self.puzzle, self.deadline, Some(nodes));
        let Some(finding) = self.finding.upgrade() else { return ControlFlow::Break(()) };
        if report.outcome != Outcome::Timeout {
            finding.get_or_init(|| report);
            return ControlFlow::Break(());
        }
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if is_late || nodes >= LAST_ROUND { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
