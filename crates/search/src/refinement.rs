//! Chooses the abstraction, and a finer one whenever the search has grown enough to pay for it.

use crate::backward;
use crate::board::{Board, Target};
use crate::budget::Stop;
use crate::heuristic::Heuristic;
use crate::solve::Workshop;
use crate::space::{Scope, Space, Style};
use crate::tune;

/// The heuristic of a search, and the plan for the next.
#[derive(Debug)]
pub(crate) struct Ladder<'a, const W: usize, const M: usize> {
    board: &'a Board,
    style: Style,
    pub heuristic: Heuristic<W>,
    next: Option<Scope>,
    refines: bool,
    /// The nodes of the search after which the next abstraction is due.
    pub due_at: u64,
    rung: usize,
}

impl<'a, const W: usize, const M: usize> Ladder<'a, W, M> {
    pub fn new(board: &'a Board, style: Style, informed: bool, refines: bool) -> Self {
        let rows = match board.target {
            Target::Reach { lane, .. } if board.rows().contains(&lane) => 1 << lane,
            _ => 0,
        };
        let next = informed.then_some(Scope { squares: board.rovers(), rows });
        let due_at = if !informed {
            u64::MAX
        } else if board.rovers() > 0 {
            0
        } else {
            tune("FIRST", 100)
        };
        let style = Style { plain: false, ..style };
        Self {
            board,
            style,
            heuristic: Heuristic::Blind(board.rovers() as u32),
            next,
            refines,
            due_at,
            rung: 0,
        }
    }

    /// Moves on to the next abstraction. `searching` is the memory that the paused search holds.
    pub fn climb(&mut self, searching: usize, nodes: u64, shop: &mut Workshop) -> Result<(), Stop> {
        self.due_at = u64::MAX;
        let Some(scope) = self.next.take() else { return Ok(()) };
        let abstraction = Space::<W, M>::new(self.board, scope, self.style, shop.automata);
        let spent = shop.heuristic_nodes;
        shop.held = self.heuristic.bytes() + searching;
        let solved = backward::solve(&abstraction, shop, 20_000 + 2 * nodes);
        let cost = shop.heuristic_nodes - spent;
        if tune("TRACE", 0) > 0 {
            eprintln!("rung {scope:?} at {nodes} cost {cost} ok {}", solved.is_ok());
        }
        match solved {
            Ok(None) => return Err(Stop::Unsolvable),
            Ok(Some(distances)) => {
                self.heuristic = Heuristic::Informed(distances);
                if self.refines {
                    self.plan(scope, cost, nodes, shop);
                }
            }
            Err(stop @ (Stop::Limit | Stop::Unsolvable)) => return Err(stop),
            Err(Stop::Memory | Stop::Pause) => {}
        }
        shop.held = self.heuristic.bytes();
        Ok(())
    }

    fn plan(&mut self, scope: Scope, cost: u64, nodes: u64, shop: &Workshop) {
        let order = std::env::var("ORDER").unwrap_or("mmrrrrrrrrr".into());
        let lane = |row: usize| shop.automata.lane(self.board.lanes[row].kind);
        while let Some(&step) = order.as_bytes().get(self.rung) {
            self.rung += 1;
            let (next, growth) = if step == b'm' {
                if scope.squares == self.board.squares.len() {
                    continue;
                }
                (Scope { squares: scope.squares + 1, ..scope }, if scope.squares == 1 { 25 } else { 12 })
            } else {
                let mid = self.board.width as i32 * 2 + self.board.height as i32 - 1;
                let Some(row) =
                    self.board.rows().filter(|&row| !scope.has_row(row) && lane(row).ways() > 0).min_by_key(
                        |&row| (-(lane(row).covers[0].count_ones() as i32), (2 * row as i32 - mid).abs()),
                    )
                else {
                    continue;
                };
                (Scope { rows: scope.rows | 1 << row, ..scope }, lane(row).len() as u64)
            };
            self.next = Some(next);
            self.due_at = nodes.max(cost * growth * tune("ALPHA", 300) / 100);
            return;
        }
    }
}
