//! Signs of a replicator.
//!
//! Its copies cancel where they meet. So each time the run has doubled in length, only the outermost
//! are left, and the population is down to the same least value.

use super::rhythm::are_congruent;
use crate::objects::clusters::{CLUSTER_REACH, clusters};
use crate::start::Start;
use rulelab_core::{Cells, Generation, Result};

/// So many such times in a row are believed.
const DOUBLINGS: usize = 4;
/// The outermost copies are few.
const MOST_CLUSTERS: usize = 64;

/// The time that the pattern takes to copy itself, if these `populations` are a replicator's.
pub(super) fn period(start: Start<'_>, populations: &[u64]) -> Result<Option<u64>> {
    let steps = populations.len() - 1;
    let lowest_since = |since: usize| (since + 1..=2 * since).min_by_key(|&step| populations[step]);
    let (Some(last), Some(before)) = (lowest_since(steps / 2), lowest_since(steps / 4)) else {
        return Ok(None);
    };

    let least = populations[last];
    let mut lows = vec![last];
    let mut gap = last - before;
    while let Some(step) =
        lows[lows.len() - 1].checked_sub(gap).filter(|&step| gap > 0 && populations[step] == least)
    {
        lows.push(step);
        if gap % 2 == 1 {
            break;
        }
        gap /= 2;
    }
    let greatest_until = |step: usize| populations[..step].iter().max();
    let is_growing = lows.len() >= DOUBLINGS
        && lows
            .windows(2)
            .take(DOUBLINGS - 1)
            .all(|pair| greatest_until(pair[0]) > greatest_until(pair[1]));
    if !is_growing {
        return Ok(None);
    }

    let mut run = start.simulation(last as Generation)?;
    run.advance(last as Generation)?;
    let cells = run.cells()?;
    let reach = CLUSTER_REACH * start.world.rule().range() as i64;
    let parts: Vec<Cells> = clusters(&cells, reach).take(MOST_CLUSTERS).collect();
    let has_copies = (0..parts.len())
        .any(|index| parts[..index].iter().any(|other| are_congruent(other, &parts[index])));
    Ok(has_copies.then(|| (lows[lows.len() - 2] - lows[lows.len() - 1]) as u64))
}
