//! Solves an abstraction for all its boards at once, by searching from its goals.
//!
//! Every move can be undone at the same cost, so searching backwards needs no moves of its own.

use safari_rush_puzzle::Metric;

use crate::astar::{AStar, Pause};
use crate::automata::Kind;
use crate::board::Target;
use crate::budget::Stop;
use crate::budget::Workshop;
use crate::centre::{Centre, Field};
use crate::heuristic::{Distances, Heuristic};
use crate::leaf::Surroundings;
use crate::prices::{UNREACHABLE, cheapest_meeting};
use crate::space::{Space, State};

/// The distances in `abstraction`, unless they take more than `most_nodes` expansions or the memory left.
pub(crate) fn solve<const W: usize, const M: usize>(
    abstraction: &Space<W, M>,
    shop: &mut Workshop,
    most_nodes: u64,
) -> Result<Distances<W>, Stop> {
    let mut search = AStar::new(abstraction, false);
    let ended = open_goals(&mut search, abstraction, shop)
        .and_then(|()| search.run(&Heuristic::Blind(0), shop, Pause::AtNodes(most_nodes)));
    shop.heuristic_nodes += search.tally.expanded;
    ended?;
    let start = abstraction.start(shop.automata);
    let meets_start = |way: &State<W, M>| {
        let prices =
            |state: &State<W, M>, leaf: usize, kind: Kind| shop.automata.prices(kind, state.leaves[leaf]);
        let meet = |&(leaf, kind): &(usize, Kind)| {
            cheapest_meeting(prices(&start, leaf, kind), prices(way, leaf, kind))
        };
        way.centre == start.centre
            && abstraction.priced.iter().map(meet).all(|price| price < UNREACHABLE as u32)
    };
    if !search.store.rivals(abstraction, &start).any(|(_, node)| meets_start(&node.state)) {
        return Err(Stop::Unsolvable);
    }
    let ways = search.store.nodes().count();
    shop.spare(search.store.bytes() + ways * Distances::most_bytes_per_way(abstraction, shop.automata))?;
    let mut distances = Distances::new(abstraction, ways, shop.automata);
    search.store.for_each_centre(&shop.budget, |ways| distances.add(ways, shop.automata))?;
    Ok(distances)
}

/// Opens a node for each centre that solves the puzzle, with the leaves free to be anywhere.
fn open_goals<const W: usize, const M: usize>(
    search: &mut AStar<W, M>,
    space: &Space<W, M>,
    shop: &mut Workshop,
) -> Result<(), Stop> {
    let choices = goal_positions(space, shop);
    let centres: u64 = choices.iter().map(|(_, positions)| positions.len() as u64).product();
    for number in 0..centres {
        shop.budget.check_clock(number)?;
        search.make_room(shop)?;
        let (mut centre, mut digits) = ([0; W], number as usize);
        for (field, positions) in &choices {
            field.set(&mut centre, positions[digits % positions.len()]);
            digits /= positions.len();
        }
        let mut goal = goal_state(space, centre, shop);
        while let Some(state) = goal {
            search.add_root(state, &Heuristic::Blind(0), shop);
            // A slide to the gate and on through it is one move, so all its starts are as good as the gate.
            goal = match (space.board.target, space.board.metric) {
                (Target::Exit { direction, .. }, Metric::Slides) => {
                    space.rover_step(state, direction.opposite(), shop.automata)
                }
                _ => None,
            };
        }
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
            Target::Exit { gate, .. } if index == 0 => (*square, vec![gate]),
            _ => (*square, (0..board.positions()).collect()),
        });
    let rows = space.rows.iter().map(|&row| {
        let lane = shop.automata.lane(board.lanes[row].kind);
        (
            board.lanes[row].field,
            (0..lane.len() as u16)
                .filter(|&arrangement| lane.is_chosen(board.goal_in(row), arrangement))
                .collect(),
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
    if space.style.symmetric && !mounds.is_sorted_by_key(|mound| mound.get(&centre)) {
        return None;
    }
    let held = space.held(&centre, shop.automata)?;
    let mut state = State { centre, leaves: [0; M], g: space.board.exit_cost() };
    for &(leaf, kind) in &space.leaves {
        let around = Surroundings { held: held[leaf], pinned: false };
        state.leaves[leaf] = shop.automata.starting(kind, around, space.board.goal_in(leaf))?;
    }
    Some(state)
}
