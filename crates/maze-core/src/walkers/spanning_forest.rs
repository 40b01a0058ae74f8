//! A bound for walkers on any ground. What is left of their walks joins each missing required
//! letter to some walker, so it is no shorter than the least forest that does, with all doors open.
//! Each end, the exit or every walker's start, hangs from that forest by one more edge.
//!
//! A node is a letter, and an edge is as long as the nearest two keys of its letters are apart. The
//! walks pay a letter's penalty at most twice and a walker's at most once, so any penalties that are
//! not negative give a true bound. Its distances take one flood per letter and end, however many
//! keys and doors there are.

use fearless_simd::dispatch;

use super::bound::WalkersBound;
use crate::bound::HOPELESS;
use crate::bound::spanning_tree::{Nodes, Row, Scale, Trees, UNUSED, add_degrees};
use crate::grid::{Arrival, Cell, Flood, Grid, Kinds, Mode, NO_PATH};
use crate::maze::{Ending, KeySet, Letter};
use crate::meter::Metered;
use crate::model::{Sites, Task};

/// The node of the first walker while it is on its start. On a key it shares that letter's penalty.
const FIRST_WALKER: usize = 32;
const ROUNDS: i64 = 60;
const WORK: usize = 150;

pub(crate) struct SpanningForest<'a> {
    edges: Edges<'a>,
    trees: Trees,
}

struct Edges<'a> {
    task: &'a Task<'a>,
    sites: &'a Sites,
    required: KeySet,
    /// For each key and start, the length to the nearest key of each required letter.
    to_letters: Vec<Row>,
    ends: Vec<End>,
    scale: Scale,
}

/// The steps to an end from each key and start, and the length to it from each letter.
struct End {
    steps: Vec<u32>,
    from_letters: Row,
}

impl<'a> SpanningForest<'a> {
    pub fn new(
        task: &'a Task,
        grid: &mut Grid,
        sites: &'a Sites,
        required: KeySet,
    ) -> Metered<Self> {
        let targets = Kinds::keys(task.letters) | Kinds::START;
        let flood = task.flood(task.letters, targets, Mode::Pass);
        let mut steps_from = |from: Kinds, sources: &[Arrival]| -> Metered<Vec<u32>> {
            let mut steps = task.meter.filled(sites.end, NO_PATH)?;
            let own = grid.cells(from & targets).chain(sources.iter().map(|source| source.cell));
            own.for_each(|cell| steps[sites.number(cell)] = 0);
            let note = |site: Arrival| steps[sites.number(site.cell)] = site.steps as u32;
            grid.each(&Flood { from, sources, ..flood }, note).map(|()| steps)
        };
        let starts = &sites.cells[sites.start..sites.end];
        let ends: Vec<_> = match task.goal.ending() {
            Ending::Anywhere => Vec::new(),
            Ending::Exit => vec![steps_from(Kinds::EXITS, &[])?],
            Ending::Start => starts
                .iter()
                .map(|&start| steps_from(Kinds::NONE, &[Arrival::at(start)]))
                .collect::<Metered<_>>()?,
        };
        let letters = required.iter().map(|letter| steps_from(Kinds::keys(letter.into()), &[]));
        let letters: Vec<_> = letters.collect::<Metered<_>>()?;

        let all = ends.iter().chain(&letters).flatten().copied();
        let scale = Scale::new(all.filter(|&steps| steps < NO_PATH).max().unwrap_or(0));
        let by_letter = |steps: &[u32]| {
            let mut lengths = [UNUSED; _];
            for (key, &steps) in steps[..sites.start].iter().enumerate() {
                let least = &mut lengths[sites.key(key).index()];
                *least = scale.length(steps).min(*least);
            }
            lengths
        };
        let (mut trees, mut to_letters) =
            (Trees::UNJOINED, task.meter.filled(sites.end, [UNUSED; _])?);
        for (letter, steps) in required.iter().map(Letter::index).zip(&letters) {
            trees.edges[letter] = by_letter(steps);
            to_letters
                .iter_mut()
                .zip(steps)
                .for_each(|(row, &steps)| row[letter] = scale.length(steps));
        }
        let ends = ends.into_iter().map(|steps| End { from_letters: by_letter(&steps), steps });
        let edges = Edges { task, sites, required, to_letters, ends: ends.collect(), scale };

        let nodes = u64::from(required.bits()) | ((1 << starts.len()) - 1) << FIRST_WALKER;
        trees.ascend(nodes, ROUNDS, 0, |trees| {
            let mut excess = std::array::from_fn(|node| if node < FIRST_WALKER { -2 } else { -1 });
            (edges.forest(trees, required, starts, Some(&mut excess)), excess)
        });
        Ok(Self { edges, trees })
    }
}

impl Edges<'_> {
    /// The length of the least forest with its ends, less the penalties that the walks may pay.
    #[inline(always)]
    fn forest(
        &self,
        trees: &Trees,
        missing: KeySet,
        places: &[Cell],
        mut degrees: Option<&mut Nodes>,
    ) -> i64 {
        let Self { sites, to_letters, ends, scale, .. } = self;
        let walkers = places.iter().map(|&cell| match sites.number(cell) {
            site if site < sites.start => (site, sites.key(site).index()),
            site => (site, FIRST_WALKER + site - sites.start),
        });
        let (mut roots, mut parents, mut length) = ([3 * UNUSED; 32], [0; 32], 0);
        for (site, node) in walkers.clone() {
            for (lane, &edge) in to_letters[site].iter().enumerate() {
                let edge = edge + trees.penalties[node];
                parents[lane] = if edge < roots[lane] { node as i32 } else { parents[lane] };
                roots[lane] = edge.min(roots[lane]);
            }
            length -= i64::from(trees.penalties[node]);
        }
        length += dispatch!(self.task.isa, simd => trees.prim(simd, &roots, missing, &mut parents));
        degrees.iter_mut().for_each(|degrees| add_degrees(degrees, missing, &parents));
        for End { steps, from_letters } in ends {
            let straight = |(site, node)| (scale.length(steps[site]) + trees.penalties[node], node);
            let edges = walkers.clone().map(straight).chain(trees.nearest(from_letters, missing));
            let (edge, node) = edges.min().unwrap_or_default();
            length += i64::from(edge);
            degrees.iter_mut().for_each(|degrees| degrees[node] += 1);
        }
        length
    }
}

impl WalkersBound for SpanningForest<'_> {
    fn estimate(&mut self, held: KeySet, places: &[Cell]) -> Metered<u64> {
        let Edges { task, sites, required, ends, scale, .. } = &self.edges;
        task.meter.spend(WORK)?;
        let forest = self.edges.forest(&self.trees, *required - held, places, None);
        // Nor can the walkers get to their ends sooner than straight.
        let to_end = |(end, &cell): (&End, _)| match end.steps[sites.number(cell)] {
            NO_PATH => HOPELESS,
            steps => steps.into(),
        };
        let straight = match task.goal.ending() {
            Ending::Exit => ends.iter().cycle().zip(places).map(to_end).min().unwrap_or(0),
            _ => ends.iter().zip(places).map(to_end).sum(),
        };
        Ok(scale.steps(forest).max(straight))
    }
}
