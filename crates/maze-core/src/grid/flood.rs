//! Breadth-first search with a fixed set of open doors, a whole front of cells per step.

use fearless_simd::{dispatch, prelude::*};

use super::request::{Arrival, CELL_WORK, Flood, Found, Mode, Until};
use super::{block::Cell, block::CellSet, block::any, board::Grid, kinds::Kinds, layout::by_size};
use crate::{fallible::refill, maze::Maze, maze::Move, maze::Position, meter::Metered};

impl Grid {
    /// Shows `until` each target that is no source, nearest first. The flood may go on past that.
    pub fn flood(&mut self, flood: &Flood, until: impl Until) -> Found {
        if flood.mode == Mode::Trace {
            refill(&mut self.phases, CellSet::default(), self.blocks.len())?;
        }
        dispatch!(self.isa, simd => {
            let work = 80 + CELL_WORK * flood.sources.len();
            flood.meter.spend(work + self.set_up(simd, flood.open, flood.targets))?;
            if self.is_tiled() {
                return self.in_tiles(simd, flood, until);
            }
            let logged = by_size!(in_rows, self.blocks.len() / 2)(self, simd, flood)?;
            self.read_log(logged, until)
        })
    }

    /// Reports every target.
    pub fn each(&mut self, flood: &Flood, mut report: impl FnMut(Arrival)) -> Metered {
        let never = |found, _| {
            report(found);
            false
        };
        self.flood(flood, never).map(drop)
    }

    pub fn nearest(&mut self, flood: &Flood) -> Found {
        self.flood(flood, |_, _| true)
    }

    #[inline(always)]
    fn in_tiles<S: Simd>(&mut self, simd: S, flood: &Flood, mut until: impl Until) -> Found {
        let &Flood { mut sources, from, bound, mode, meter, .. } = flood;
        let (front, blocks) = (&mut self.front, self.blocks.as_mut_slice());
        front.begin(simd, blocks, mode);
        let pages = if from == Kinds::NONE { &[] } else { self.pages.as_slice() };
        for page in pages.iter().filter(|page| page.kinds.meets(from)) {
            front.enter(blocks, page.block, page.cells(simd, from.ascii()).load(simd));
        }
        let (mut now, last, is_traced) = (0, bound.saturating_sub(1), mode == Mode::Trace);
        let absorbing = if matches!(mode, Mode::Absorb | Mode::Corridors) { u64::MAX } else { 0 };
        while now < last {
            let next = sources.first().map_or(last, |source| source.steps.min(last));
            while now < next && !front.current.is_empty() {
                meter.spend(10 * front.current.len())?;
                now += 1 + match (mode, front.current.len(), next - now - 1) {
                    (Mode::Trace, ..) => 0,
                    (Mode::Corridors, 2, most) => front.coast::<_, 2>(simd, blocks, most),
                    (.., most) => front.coast::<_, 1>(simd, blocks, most),
                };
                let has_met = any(front.step(simd, blocks)); // This is the 1 added above.
                for (tile, cells) in front.current.iter().take_while(|_| is_traced && now & 2 > 0) {
                    self.phases[*tile].toggle(cells.load(simd));
                }
                for (tile, cells) in front.current.iter_mut().take_while(|_| has_met) {
                    let met = cells.load(simd) & blocks[*tile].targets.load(simd);
                    if !any(met) {
                        continue;
                    } else if mode == Mode::Corridors {
                        blocks[*tile].unseen.toggle(met);
                    }
                    cells.toggle(met & absorbing);
                    for cell in CellSet::from(met).cells(*tile) {
                        meter.spend(CELL_WORK)?;
                        let symbol = flood.maze.byte(self.layout.position(cell));
                        if until(Arrival { steps: now, cell }, symbol) {
                            return Ok(Some(Arrival { steps: now, cell }));
                        }
                    }
                }
            }
            let Some(&Arrival { steps, cell }) = sources.split_off_first() else { break };
            front.enter(blocks, cell.block(), cell.only(simd));
            now = steps;
        }
        Ok(None)
    }

    /// A shortest path from `end` back to the one source of the last flood, which was traced: each
    /// move, and the cell that it reaches.
    ///
    /// The grid is a checkerboard, so from one source, two neighbours' distances differ by exactly
    /// one. The second bit of each distance then tells the nearer neighbours from the farther.
    pub fn retrace(&self, maze: &Maze, end: Arrival) -> impl Iterator<Item = (Move, Position)> {
        let (mut at, mut heading) = (self.position(end.cell), Move::Left);
        (0..end.steps).rev().map_while(move |steps| {
            let phase = |cell: Cell| self.phases[cell.block()].contains(cell);
            let is_near = |cell| self.reached(cell) && phase(cell) == (steps & 2 > 0);
            let leads_back = |to: Position| maze.contains(to) && is_near(self.cell(to));
            // Straight on is the likeliest way, and gives the neatest routes.
            let turns = [0, 1, 3, 2].map(|turn| Move::ALL[(heading as usize + turn) % 4]);
            heading = turns.into_iter().find(|&step| leads_back(at.step(step)))?;
            at = at.step(heading);
            Some((heading, at))
        })
    }
}
