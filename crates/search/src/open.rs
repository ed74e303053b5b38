//! A*'s open list: a stack of nodes for each f and h, linked through the nodes' tags.

use crate::store::{NO_NODE, NodeId};

/// Higher estimates share a stack.
const MAX_H: u32 = 31;

/// The nodes of one f.
#[derive(Clone, Debug)]
pub(crate) struct Layer {
    tops: [NodeId; MAX_H as usize + 1],
    /// A bit for each stack that is not empty.
    filled: u32,
}

impl Layer {
    pub const EMPTY: Self = Self { tops: [NO_NODE; MAX_H as usize + 1], filled: 0 };

    /// Makes `id` the top of its stack, and returns the node that it must link to.
    #[inline]
    pub fn push(&mut self, h: u32, id: NodeId) -> NodeId {
        let h = h.min(MAX_H);
        self.filled |= 1 << h;
        std::mem::replace(&mut self.tops[h as usize], id)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.filled == 0
    }

    /// Takes the newest node with the lowest h from a layer that is not empty. `unlink` gives the node below.
    #[inline]
    pub fn pop(&mut self, unlink: impl FnOnce(NodeId) -> NodeId) -> NodeId {
        let h = self.filled.trailing_zeros();
        let top = &mut self.tops[h as usize];
        let id = std::mem::replace(top, unlink(*top));
        self.filled &= !(u32::from(*top == NO_NODE) << h);
        id
    }
}
