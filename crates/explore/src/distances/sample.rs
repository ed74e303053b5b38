//! A sample that is spread evenly over the distances.

use rand::RngExt;

use crate::random::{Rng, stream};

/// Picks some boards of each distance as they pass, each set of that many as likely as any other.
pub struct Sample {
    rng: Rng,
    /// For each distance that is still to come, the nearest last: its boards to pick, and those left to pick from.
    quotas: Vec<(u64, u64)>,
}

impl Sample {
    /// Shares `count` out evenly. What a distance with few `boards` cannot take goes to the others.
    pub fn new(boards: &[u64], mut count: u64, seed: u64) -> Self {
        let mut rng = stream(seed, 0);
        let mut quotas: Vec<(u64, u64)> = boards.iter().rev().map(|&boards| (0, boards)).collect();
        let mut fewest_first: Vec<&mut (u64, u64)> = quotas.iter_mut().collect();
        fewest_first.sort_by_key(|quota| quota.1);
        for (distances, (quota, boards)) in (1..=boards.len() as u64).rev().zip(fewest_first) {
            let gets_odd_one = rng.random_range(0..distances) < count % distances;
            *quota = (count / distances + u64::from(gets_odd_one)).min(*boards);
            count -= *quota;
        }
        Self { rng, quotas }
    }

    pub fn picks_next(&mut self) -> bool {
        let (quota, boards) = self.quotas.last_mut().expect("a quota for each board");
        let is_picked = *quota > 0 && self.rng.random_range(0..*boards) < *quota;
        (*quota, *boards) = (*quota - u64::from(is_picked), *boards - 1);
        self.quotas.pop_if(|&mut (_, boards)| boards == 0);
        is_picked
    }
}
