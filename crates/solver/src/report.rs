//! What a solve tells its caller.

use std::fmt;
use std::sync::OnceLock;
use std::time::Duration;

use safari_rush_puzzle::{Board, Move};

use crate::{Algorithm, Limit, Statistics};

/// The answer to one board, and the work that it took.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// How the solve ended.
    pub outcome: Outcome,
    /// The algorithm that settled the answer or, after a timeout, that proved the lower bound.
    /// It is never [`Algorithm::Auto`].
    pub engine: Algorithm,
    /// The work of all engines together.
    pub statistics: Statistics,
    /// Whether an engine had to give up for lack of memory, so that more might have got further.
    pub lacked_memory: bool,
}

/// How a solve ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// No solution is shorter than this one.
    Solved(Solution),
    /// It is proven that there is no solution.
    Unsolvable,
    /// A limit came before the proof.
    #[non_exhaustive]
    Timeout {
        /// It is proven that no solution is shorter than this.
        lower_bound: usize,
        /// What ran out.
        limit: Limit,
        /// The shortest plan that was found, if any.
        best: Option<Solution>,
    },
    /// A [heuristic of the caller's](crate::Solver::solve_guided) overestimated, and led to a plan that is too long.
    #[non_exhaustive]
    Suboptimal {
        /// That plan.
        plan: Solution,
        /// The length of a shortest one.
        optimum: usize,
    },
}

impl Outcome {
    /// `solved`, `unsolvable`, `timeout` or `suboptimal`.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Solved(_) => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Timeout { .. } => "timeout",
            Self::Suboptimal { .. } => "suboptimal",
        }
    }

    /// The solution, if it is proven shortest.
    pub const fn optimum(&self) -> Option<&Solution> {
        if let Self::Solved(solution) = self { Some(solution) } else { None }
    }

    /// The plan that was found, proven shortest or not.
    pub const fn best(&self) -> Option<&Solution> {
        match self {
            Self::Solved(plan) | Self::Suboptimal { plan, .. } => Some(plan),
            Self::Timeout { best, .. } => best.as_ref(),
            Self::Unsolvable => None,
        }
    }

    /// No solution is shorter than this. It is `None` if there is no solution at all.
    pub fn lower_bound(&self) -> Option<usize> {
        match self {
            Self::Solved(solution) => Some(solution.length()),
            Self::Timeout { lower_bound, .. } | Self::Suboptimal { optimum: lower_bound, .. } => {
                Some(*lower_bound)
            }
            Self::Unsolvable => None,
        }
    }

    /// What ran out, after a timeout.
    pub const fn limit(&self) -> Option<Limit> {
        if let Self::Timeout { limit, .. } = self { Some(*limit) } else { None }
    }

    /// The next move of the [best](Self::best) plan, unless there is no plan or the board is solved.
    pub fn hint(&self) -> Option<Hint> {
        let best = self.best()?;
        let (&next, remaining) = (best.plan.first()?, best.length());
        Some(Hint { next, remaining, is_optimal: self.optimum().is_some() })
    }
}

/// A move that leads towards the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The move to make.
    pub next: Move,
    /// The length of the plan that begins with it.
    pub remaining: usize,
    /// Whether that plan is proven shortest.
    pub is_optimal: bool,
}

/// Moves that solve a board, and were replayed under its rules. It displays as its moves, parted by blanks.
#[derive(Clone)]
pub struct Solution {
    plan: Vec<Move>,
    /// The board after the plan, which has the pieces' names.
    solved: Board,
    /// Written only on request, since that is a noticeable part of solving an easy board.
    written: OnceLock<Vec<String>>,
}

impl Solution {
    /// The only way to make one, so that no engine's plan is seen unchecked.
    pub(crate) fn replayed(board: &Board, plan: Vec<Move>) -> Self {
        let mut solved = board.clone();
        let is_right = plan.iter().all(|&slide| solved.play(slide).is_ok()) && solved.is_solved();
        assert!(is_right && board.length_of(&plan) == plan.len(), "a bug: {plan:?} does not solve\n{board}");
        Self { plan, solved, written: OnceLock::new() }
    }

    /// The moves, each as its piece, its direction (`l`, `r`, `u` or `d`) and its distance: `xr5`.
    pub fn moves(&self) -> &[String] {
        self.written.get_or_init(|| self.plan.iter().map(|&slide| self.solved.write_move(slide)).collect())
    }

    /// The same moves, to [play](Board::play). Where steps are counted, each goes one cell.
    pub fn plan(&self) -> &[Move] {
        &self.plan
    }

    /// The number of moves.
    pub fn length(&self) -> usize {
        self.plan.len()
    }
}

impl PartialEq for Solution {
    fn eq(&self, other: &Self) -> bool {
        self.moves() == other.moves()
    }
}

impl Eq for Solution {}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solution").field("moves", &self.moves()).finish()
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.moves().join(" "))
    }
}

/// How far a running solve has got.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The nodes so far: the search's, its heuristic's, and the SAT solver's decisions.
    pub nodes: u64,
    /// The wall time so far.
    pub time: Duration,
    /// No solution is shorter than this.
    pub lower_bound: usize,
    /// The shortest plan so far. Its length is the upper bound.
    pub best: Option<&'a Solution>,
}
