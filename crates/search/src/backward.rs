//! Solves an abstraction for all its boards at once, by searching from its goals.
//!
//! Every move can be undone at the same cost, so searching backwards needs no moves of its own.

use safari_rush_puzzle::Metric;

use crate::astar::AStar;
use crate::board::Target;
use crate::budget::Stop;
use crate::centre::{Centre, Field};
use crate::heuristic::{Distances, Heuristic};
use crate::leaf::Surroundings;
use crate::solve::Workshop;
use crate::space::{Space, State};

/// The distances in `abstraction`, unless they take more than `most_nodes` expansions or the memory left.
pub(crate) fn solve<const W: usize, const M: usize>(
    abstraction: &Space<W, M>,
    shop: &mut Workshop,
    most_nodes: u64,
) -> Result<Distances<W>, Stop> {
    let mut search = AStar::new(abstraction, false);
    let ended = open_goals(&mut search, abstraction, shop)
        .and_then(|()| search.run(&Heuristic::Blind(0), shop, most_nodes));
    shop.heuristic_nodes += search.tally.expanded;
    ended?;
    // Sorting and filing the states takes about as much again as they do.
    shop.spare(3 * search.store.bytes())?;
    Ok(Distances::new(abstraction, search.store.nodes().map(|node| &node.state).collect(), shop.automata))
}

/// Opens a node for each centre that solves the puzzle, with the leaves free to be anywhere.
fn open_goals<const W: usize, const M: usize>(
    search: &mut AStar<W, M>,
    space: &Space<W, M>,
    shop: &mut Workshop,
) -> Result<(), Stop> {
    let choices = goal_positions(space, shop);
    let centres: u64 = choices.iter().map(|(_, positions)| positions.len() as u64).product();
    let mut goals = Vec::new();
    for number in 0..centres {
        shop.budget.check_clock(number)?;
        search.make_room(shop)?;
        let (mut centre, mut digits) = ([0; W], number as usize);
        for (field, positions) in &choices {
            field.set(&mut centre, positions[digits % positions.len()]);
            digits /= positions.len();
        }
        let Some(goal) = goal_state(space, centre, shop) else { continue };
        goals.push(goal);
        if let (Target::Exit { direction, .. }, Metric::Slides) = (space.board.target, space.board.metric) {
            // The slide to the gate and the slide through it are one move.
            space.slide_square(goal, 0, direction.opposite(), shop.automata, &mut goals);
        }
        goals.drain(..).for_each(|goal| search.offer(&goal, &Heuristic::Blind(0), shop));
    }
    Ok(())
}

/// For each field of the centre, the positions that it may have in a goal.
fn goal_positions<const W: usize, const M: usize>(
    space: &Space<W, M>,
    shop: &Workshop,
) -> Vec<(Field, Vec<u16>)> {
    let board = space.board;
    let squares =
        board.squares[..space.scope.squares].iter().enumerate().map(|(index, square)| match board.target {
            Target::Exit { gate, .. } if index == 0 => (square.field, vec![gate]),
            _ => (square.field, (0..board.positions()).collect()),
        });
    let rows = space.rows.iter().map(|&row| {
        let arrangements = 0..shop.automata[board.lanes[row].kind].lane.len() as u16;
        (
            board.lanes[row].field,
            arrangements.filter(|&arrangement| space.is_on_target(row, arrangement, shop.automata)).collect(),
        )
    });
    squares.chain(rows).collect()
}

fn goal_state<const W: usize, const M: usize>(
    space: &Space<W, M>,
    centre: Centre<W>,
    shop: &mut Workshop,
) -> Option<State<W, M>> {
    let mounds = &space.board.squares[space.board.rovers()..space.scope.squares];
    if space.style.symmetric && !mounds.is_sorted_by_key(|mound| mound.field.get(&centre)) {
        return None;
    }
    let held = space.held(&centre, shop.automata)?;
    let mut state = State { centre, leaves: [0; M], g: space.exit_cost() as u16 };
    for (leaf, kind) in space.leaves() {
        let mut prices =
            shop.automata[kind].only(|arrangement| space.is_on_target(leaf, arrangement, shop.automata));
        state.leaves[leaf] =
            shop.automata.settle(kind, &mut prices, Surroundings { held: held[leaf], pinned: false })?.0;
    }
    Some(state)
}
