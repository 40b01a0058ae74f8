//! Beam search for a good legal route: every letter is tracked, but of the key sets of each size
//! only the most promising few are expanded. It proves nothing; a shorter route known only lets
//! the next level prune more.

use super::{label_correcting::Labels, level::Level, level::steps_at, progress::Progress};
use crate::{meter::Buffer, meter::Metered, model::Visit};

/// The beam is one wider for this many key sets in its guide.
const KEY_SETS_PER_BEAM: usize = 20;

/// Searches in the buffers of `beam`, with the steps to go of `guide`. With a guide that has not
/// been searched it is one wide, and takes the nearest key first.
pub fn search([beam, guide]: [&mut Level; 2], labels: &mut Labels, best: &mut Progress) -> Metered {
    let width = 1 + guide.layers.list.len().div_ceil(KEY_SETS_PER_BEAM);
    let (task, mut ranked, mut seen) = (labels.task, Buffer::default(), 0);
    // The steps to go leave out the letters that are not tracked, so the steps so far weigh more.
    let weight = if task.goal.needs_every_key() { 3 } else { 2 };
    beam.begin(task.letters, labels)?;
    while seen < beam.layers.list.len() && !best.is_settled() {
        for number in std::mem::replace(&mut seen, beam.layers.list.len())..seen {
            let to_go = guide.to_go(beam.layers.list[number].keys, labels.network);
            let rest = |at: Visit| steps_at(to_go, at.node).map(u64::from);
            let estimate = |(_, at): (_, Visit)| Some(weight * u64::from(at.steps) + rest(at)?);
            let least = beam.layers.entries(number).filter_map(estimate).min();
            least.map_or(Ok(()), |least| ranked.push((least, number), task.meter))?;
            task.meter.spend(40)?;
        }
        if ranked.len() > width {
            ranked.select_nth_unstable(width);
        }
        for (_, number) in ranked.drain(..).take(width) {
            let held = beam.layers.list[number].keys;
            beam.expand(number, guide, labels)?;
            // Nothing is searched backwards here, so the nodes reached need not be kept.
            let ends = beam.visits.drain(..).filter(labels.can_end(task.letters - held));
            if let Some(end) = ends.min_by_key(|end| end.steps) {
                let entries = beam.layers.all().map(|(keys, at)| (keys, labels.arrival(at)));
                best.improve(task, labels.finish(end, held), entries)?;
                labels.bound = best.upper as u32;
            }
        }
    }
    Ok(())
}
