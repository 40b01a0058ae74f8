//! The checks that one flood settles: which keys, doors and exits are out of reach or unpaired.

use super::warning::Warning;
use crate::explain::{Inquiry, Outcome, Reason};
use crate::grid::Kinds;
use crate::maze::{KeySet, Letter, Move, Position, Tile};
use crate::meter::Metered;

pub(super) struct Reachability {
    pub warnings: Vec<Warning>,
    /// For each letter whose key can be had, the first of its doors that a walker can get to.
    pub doors: Vec<(Letter, Position)>,
}

impl Reachability {
    pub fn new(inquiry: &mut Inquiry, outcome: &Outcome) -> Metered<Self> {
        // What the reason for -1 already accounts for is not told again as out of reach.
        let (blamed, walled_off) = match outcome.reason() {
            Some(Reason::Locked(locks)) => {
                (locks.iter().map(|lock| lock.chain[0].letter).collect(), None)
            }
            Some(&Reason::WalledOff(position)) => (KeySet::EMPTY, inquiry.task.maze.get(position)),
            _ => (KeySet::EMPTY, None),
        };
        let held = inquiry.reach(blamed)?.keys;
        let Inquiry { task, grid } = &*inquiry;
        let (keys, locks) = (grid.present.key_letters(), grid.present.door_letters());
        let stands_on = |at: Position| task.maze.contains(at) && grid.reached(grid.cell(at));
        let stands_by = |at: Position| Move::ALL.into_iter().any(|step| stands_on(at.step(step)));

        let (mut warnings, mut doors) = (Vec::new(), Vec::new());
        for symbol in (b'@'..=b'z').filter(|&symbol| grid.present.meets(Kinds::of(symbol))) {
            let (tile, kind) = (Tile::of_byte(symbol), Kinds::of(symbol));
            let (mut first_reached, mut positions) = (None, Vec::new());
            task.meter.spend(8 * grid.count(kind))?;
            // A door is reached when a walker stands before it, whether it opens or not.
            for at in grid.cells(kind).map(|cell| grid.position(cell)) {
                if stands_on(at) || (matches!(tile, Tile::Door(_)) && stands_by(at)) {
                    first_reached = Some(first_reached.map_or(at, |first| at.min(first)));
                } else if walled_off != Some(tile) {
                    positions.try_reserve(1)?;
                    positions.push(at);
                }
            }
            positions.sort_unstable();
            match (tile, inquiry.first(kind)) {
                (Tile::Door(letter), Some(position)) if !keys.contains(letter) => {
                    warnings.push(Warning::DoorWithoutKey { letter, position });
                }
                (Tile::Key(letter), Some(position))
                    if !(locks | task.needed()).contains(letter) =>
                {
                    warnings.push(Warning::KeyWithoutDoor { letter, position });
                }
                (Tile::Door(letter), _) if held.contains(letter) => {
                    doors.extend(first_reached.map(|position| (letter, position)));
                }
                _ => {}
            }
            if !positions.is_empty() {
                warnings.push(Warning::Unreachable { tile, positions });
            }
        }
        Ok(Self { warnings, doors })
    }
}
