//! A*'s open list: a bucket of nodes for each f.
//!
//! Within one f any order is optimal. Nodes that look close to the goal go first, which ends the
//! last bucket early. The others go in the order of their centres: like centres have like
//! successors, so the look-ups stay in the processor's caches.

use crate::store::NodeId;

/// A node's place in the order, then its id.
type Entry = u64;

#[derive(Debug, Default)]
pub(crate) struct Open {
    /// The lowest f that may have nodes.
    pub f: u32,
    /// The buckets, by f. Near nodes go newest first.
    near: Vec<Vec<Entry>>,
    far: Vec<Vec<Entry>>,
    /// Far nodes of the lowest f, sorted. Those that arrive meanwhile wait for the next round.
    round: Vec<Entry>,
    len: usize,
}

impl Open {
    /// Adds a node that is `near` the goal or not, and goes after those of a higher `rank` in its round.
    #[inline]
    pub fn push(&mut self, f: u32, near: bool, rank: u32, id: NodeId) {
        if f as usize >= self.far.len() {
            self.near.resize_with(f as usize + 1, Vec::new);
            self.far.resize_with(f as usize + 1, Vec::new);
        }
        (if near { &mut self.near } else { &mut self.far })[f as usize]
            .push(u64::from(rank) << 32 | u64::from(id));
        self.len += 1;
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Takes a node of the lowest f, unless that bucket is empty.
    #[inline]
    pub fn pop(&mut self) -> Option<NodeId> {
        let f = self.f as usize;
        let entry = self.near.get_mut(f)?.pop().or_else(|| {
            if self.round.is_empty() {
                std::mem::swap(&mut self.round, &mut self.far[f]);
                self.round.sort_unstable();
            }
            self.round.pop()
        })?;
        self.len -= 1;
        Some(entry as NodeId)
    }

    /// Moves on from an empty bucket.
    pub fn advance(&mut self) {
        let f = self.f as usize;
        self.f += 1;
        if f < self.far.len() {
            (self.near[f], self.far[f]) = Default::default();
        }
    }

    /// Takes all nodes, each with its f.
    pub fn drain(&mut self) -> impl Iterator<Item = (u32, NodeId)> + use<> {
        let Self { f, near, far, round, .. } = std::mem::replace(self, Self { f: self.f, ..Self::default() });
        let buckets = (0..).zip(near).chain((0..).zip(far)).chain([(f, round)]);
        buckets.flat_map(|(f, bucket)| bucket.into_iter().map(move |entry| (f, entry as NodeId)))
    }

    /// The memory to allow for it: the buckets double as they grow, and a round keeps its room to the end.
    pub fn bytes(&self) -> usize {
        (2 * self.len + self.round.capacity()) * size_of::<Entry>()
    }
}
