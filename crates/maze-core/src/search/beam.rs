//! Beam search for a good legal route: every letter is tracked, but of the key sets of each size
//! only the most promising few are expanded. It proves nothing; a shorter route known only lets
//! the next level prune more.

use super::level::{Level, steps_at};
use super::{label_correcting::Labels, progress::Progress};
use crate::meter::{Buffer, Metered};
use crate::model::Visit;

/// Searches in the buffers of `beam`, with the steps to go of `guide`. One wide and without a
/// guide, it takes the nearest key first.
pub(super) fn beam_search(
    width: usize,
    (beam, guide): (&mut Level, &Level),
    labels: &mut Labels,
    progress: &mut Progress,
) -> Metered {
    let (task, mut ranked, mut seen) = (labels.task, Buffer::default(), 0);
    // The steps to go leave out the letters that are not tracked, so the steps so far weigh more.
    let weight = if task.goal.needs_every_key() { 3 } else { 2 };
    beam.begin(task.letters, labels)?;
    while seen < beam.layers.list.len() && !progress.is_settled() {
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
                let entries = beam.layers.within(held).map(|(keys, at)| (keys, labels.arrival(at)));
                progress.improve(task, labels.finish(end, held), entries)?;
                labels.bound = progress.upper as u32;
            }
        }
    }
    Ok(())
}
