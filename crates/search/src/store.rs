//! The states met so far, kept so that none dominates another.

use crate::automata::Automata;
use crate::budget::{Budget, Stop};
use crate::space::{Space, State};

/// The index of a node in its [`Store`].
pub(crate) type NodeId = u32;
pub(crate) const NO_NODE: NodeId = NodeId::MAX;

/// IDA*'s last visit to a node.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Visit {
    pub iteration: u16,
    pub f: u16,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Node<const W: usize, const N: usize> {
    pub state: State<W, N>,
    /// The next older node with the same hash, or [`Node::RETIRED`].
    pub chain: NodeId,
    pub visit: Visit,
}

// Two Safari nodes to a cache line. There is no parent: `plan` finds its way back without.
const _: () = assert!(size_of::<Node<1, 7>>() == 32);

impl<const W: usize, const N: usize> Node<W, N> {
    const RETIRED: NodeId = NO_NODE - 1;

    /// Whether better nodes have taken its place.
    pub fn is_retired(&self) -> bool {
        self.chain == Self::RETIRED
    }
}

/// A hash table with chains. It keeps whole states, since a false match would void the proof of optimality.
#[derive(Debug)]
pub(crate) struct Store<const W: usize, const N: usize> {
    /// Pages of one size never need copying, and the allocator can reuse every one that is freed.
    pages: Vec<Vec<Node<W, N>>>,
    len: usize,
    heads: Vec<NodeId>,
    /// The heads in use.
    chains: usize,
    /// There are `1 << bits` heads.
    bits: u32,
}

const PAGE: usize = 1024;
const FIRST_HEADS: usize = 512;

impl<const W: usize, const N: usize> Store<W, N> {
    pub fn new() -> Self {
        Self {
            pages: Vec::new(),
            len: 0,
            chains: 0,
            heads: vec![NO_NODE; FIRST_HEADS],
            bits: FIRST_HEADS.ilog2(),
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn bytes(&self) -> usize {
        self.pages.len() * (PAGE * size_of::<Node<W, N>>() + 64) + size_of_val(&self.heads[..])
    }

    #[inline(always)]
    pub fn node(&self, id: NodeId) -> &Node<W, N> {
        &self.pages[id as usize / PAGE][id as usize % PAGE]
    }

    #[inline]
    pub fn node_mut(&mut self, id: NodeId) -> &mut Node<W, N> {
        &mut self.pages[id as usize / PAGE][id as usize % PAGE]
    }

    /// The nodes that are not retired.
    pub fn nodes(&self) -> impl Iterator<Item = &Node<W, N>> {
        self.pages.iter().flatten().filter(|node| !node.is_retired())
    }

    /// The states of each centre in turn, cheapest first.
    pub fn by_centre(&self) -> impl Iterator<Item = Vec<State<W, N>>> {
        self.heads.iter().filter(|&&head| head != NO_NODE).flat_map(|&head| {
            let mut states: Vec<_> = self.chain(head).map(|(_, node)| node.state).collect();
            states.sort_by_key(|state| (state.centre, state.g));
            states.chunk_by(|a, b| a.centre == b.centre).map(<[_]>::to_vec).collect::<Vec<_>>()
        })
    }

    #[inline(always)]
    fn slot(&self, space: &Space<W, N>, state: &State<W, N>) -> usize {
        space.slot(state, self.bits)
    }

    /// The nodes that might dominate `state`, or be dominated by it, newest first.
    #[inline]
    pub fn rivals(
        &self,
        space: &Space<W, N>,
        state: &State<W, N>,
    ) -> impl Iterator<Item = (NodeId, &Node<W, N>)> + use<'_, W, N> {
        self.chain(self.first_rival(space, state))
    }

    #[inline(always)]
    pub fn first_rival(&self, space: &Space<W, N>, state: &State<W, N>) -> NodeId {
        self.heads[self.slot(space, state)]
    }

    #[inline]
    fn chain(&self, mut next: NodeId) -> impl Iterator<Item = (NodeId, &Node<W, N>)> {
        std::iter::from_fn(move || {
            let id = Some(next).filter(|&id| id != NO_NODE)?;
            let node = self.node(id);
            next = node.chain;
            Some((id, node))
        })
    }

    /// A node that dominates `state`.
    #[inline]
    pub fn dominator(&self, space: &Space<W, N>, state: &State<W, N>, automata: &Automata) -> Option<NodeId> {
        self.rivals(space, state)
            .find(|(_, node)| space.dominates(&node.state, state, automata))
            .map(|(id, _)| id)
    }

    /// Adds a state that no node dominates.
    #[inline]
    pub fn push(&mut self, space: &Space<W, N>, state: State<W, N>, visit: Visit) -> NodeId {
        let slot = self.slot(space, &state);
        if self.len.is_multiple_of(PAGE) {
            self.pages.push(Vec::with_capacity(PAGE));
        }
        let id = self.len as NodeId;
        let chain = std::mem::replace(&mut self.heads[slot], id);
        self.pages[self.len / PAGE].push(Node { state, chain, visit });
        self.len += 1;
        self.chains += usize::from(chain == NO_NODE);
        id
    }

    /// Retires the nodes that `state` dominates.
    pub fn retire_dominated(&mut self, space: &Space<W, N>, state: &State<W, N>, automata: &Automata) {
        let slot = self.slot(space, state);
        let (mut previous, mut id) = (NO_NODE, self.heads[slot]);
        while id != NO_NODE {
            let node = self.node_mut(id);
            let next = node.chain;
            if state.g <= node.state.g && space.dominates(state, &node.state, automata) {
                node.chain = Node::<W, N>::RETIRED;
                *(if previous == NO_NODE {
                    &mut self.heads[slot]
                } else {
                    &mut self.node_mut(previous).chain
                }) = next;
            } else {
                previous = id;
            }
            id = next;
        }
    }

    /// Keeps the chains short, as far as `spare` bytes allow.
    #[inline]
    pub fn make_room(&mut self, space: &Space<W, N>, spare: usize, budget: &Budget) -> Result<(), Stop> {
        if self.len >= (NO_NODE / 2) as usize {
            return Err(Stop::Memory);
        }
        if self.chains * 3 > self.heads.len() && spare > 8 * size_of_val(&self.heads[..]) {
            self.rechain(space, 4 * self.heads.len(), budget)?;
        }
        Ok(())
    }

    /// Drops the nodes that are not `wanted`, and the retired ones. The rest get new ids.
    pub fn retain(
        &mut self,
        space: &Space<W, N>,
        budget: &Budget,
        mut wanted: impl FnMut(&Node<W, N>) -> bool,
    ) -> Result<(), Stop> {
        let mut kept = 0;
        for id in 0..self.len as NodeId {
            budget.check_clock(id.into())?;
            let node = *self.node(id);
            if !node.is_retired() && wanted(&node) {
                *self.node_mut(kept) = node;
                kept += 1;
            }
        }
        self.len = kept as usize;
        self.pages.truncate(self.len.div_ceil(PAGE));
        if let Some(last) = self.pages.last_mut() {
            last.truncate((self.len - 1) % PAGE + 1);
        }
        self.rechain(space, self.heads.len(), budget)
    }

    #[cold]
    fn rechain(&mut self, space: &Space<W, N>, heads: usize, budget: &Budget) -> Result<(), Stop> {
        self.heads.clear();
        self.heads.resize(heads, NO_NODE);
        (self.bits, self.chains) = (heads.ilog2(), 0);
        for id in 0..self.len as NodeId {
            budget.check_clock(id.into())?;
            if !self.node(id).is_retired() {
                let slot = self.slot(space, &self.node(id).state);
                self.chains += usize::from(self.heads[slot] == NO_NODE);
                self.node_mut(id).chain = std::mem::replace(&mut self.heads[slot], id);
            }
        }
        Ok(())
    }
}
