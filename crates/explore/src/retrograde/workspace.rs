//! Keeps the tables and buffers of one analysis for the next.
//!
//! A census or a local search analyses many small clusters whose lanes are much alike. Working out
//! their leaves and patterns afresh, and claiming memory again, would take half of its time.

use safari_rush_puzzle::Cell;

use super::analysis::{Retrograde, WIDEST_NODE};
use super::budget::Budget;
use super::factoring::Factoring;
use super::family::Family;
use crate::cluster::Cluster;
use crate::error::Error;

/// The last analysis, if it is worth keeping. What an analysis finds never depends on it.
#[derive(Default)]
pub struct Workspace(Option<Retrograde>);

impl Workspace {
    /// Starts on all the boards of a cluster.
    pub fn of_cluster(&mut self, cluster: &Cluster, budget: Budget) -> Result<&mut Retrograde, Error> {
        self.prepare(|| Factoring::new(cluster, WIDEST_NODE), budget, Retrograde::start)
    }

    /// Builds the graph of a cluster, for searches towards [other gates](Retrograde::restart_for_gate) or a [flood](Retrograde::flood).
    pub fn graph_of_cluster(&mut self, cluster: &Cluster, budget: Budget) -> Result<&mut Retrograde, Error> {
        self.prepare(|| Factoring::new(cluster, WIDEST_NODE), budget, Retrograde::build)
    }

    /// Starts on all the boards of a family.
    pub fn of_family(&mut self, family: &Family, budget: Budget) -> Result<&mut Retrograde, Error> {
        self.prepare(
            || Factoring::of_family(&family.cluster, &family.alternatives),
            budget,
            Retrograde::start,
        )
    }

    fn prepare(
        &mut self,
        factoring: impl Fn() -> Factoring,
        budget: Budget,
        build: fn(&mut Retrograde, Budget) -> Result<(), Error>,
    ) -> Result<&mut Retrograde, Error> {
        self.trim(budget.bytes / 2);
        let is_reused = self.0.is_some();
        let mut analysis = Retrograde::new(factoring(), None, self.0.take());
        let mut result = build(&mut analysis, budget);
        if result.is_err() && is_reused && analysis.words() > 0 {
            // What was kept may be what took it past the budget.
            drop(analysis);
            analysis = Retrograde::new(factoring(), None, None);
            result = build(&mut analysis, budget);
        }
        let analysis = self.0.insert(analysis);
        result.map(|()| analysis)
    }

    /// Starts on the boards that moves lead to from `board`.
    pub fn of_component(
        &mut self,
        cluster: &Cluster,
        board: &[Cell],
        budget: Budget,
    ) -> Result<&mut Retrograde, Error> {
        self.0 = None;
        Ok(self.0.insert(Retrograde::of_component(cluster, board, budget, &mut || Ok(()))?))
    }

    /// Lets go of the last analysis if it holds more than `bytes`.
    pub fn trim(&mut self, bytes: usize) {
        self.0.take_if(|analysis| analysis.bytes() > bytes);
    }
}
