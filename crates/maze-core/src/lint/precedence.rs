//! What the doors of each letter shut off, and so the order in which keys must be taken.

use crate::explain::Inquiry;
use crate::grid::Kinds;
use crate::maze::{KeySet, Letter};
use crate::meter::Metered;
use crate::model::Task;
use crate::reach::Reach;

pub(super) struct Precedence {
    /// The letters that the goal asks for.
    pub needed: KeySet,
    /// The letters whose doors every route opens, however long it is.
    pub unavoidable: KeySet,
    /// For each letter, those of which no key can be had without opening its doors.
    behind: [KeySet; Letter::COUNT],
}

impl Precedence {
    /// It is enough to ask about the letters that one route has `opened`. That route takes every
    /// needed key and meets the goal, so the other doors shut off neither.
    ///
    /// If the last flood passed no door of the next letter, the next flood resumes it. With the
    /// letters in the route's order, a whole chain of doors therefore costs one flood.
    pub fn new(Inquiry { task, grid }: &mut Inquiry, opened: &[Letter]) -> Metered<Self> {
        let (mut unavoidable, mut behind) = (KeySet::EMPTY, [KeySet::EMPTY; Letter::COUNT]);
        let mut last: Option<Reach> = None;
        for &letter in opened {
            let shut = KeySet::from(letter);
            let is_passed = grid.cells(Kinds::doors(shut)).any(|door| grid.reached(door));
            // The doors of a letter that a task leaves out are walls.
            let without = Task { letters: task.letters - shut, ..*task };
            let reach = match last.filter(|_| !is_passed) {
                Some(last) => last.resume(&without, KeySet::EMPTY, grid)?,
                None => Reach::new(&without, KeySet::EMPTY, grid)?,
            };
            last = Some(reach);
            behind[letter.index()] = KeySet::ALL - reach.keys;
            if !(reach.meets_goal && reach.keys.contains(task.needed())) {
                unavoidable |= letter;
            }
        }
        Ok(Self { needed: task.needed(), unavoidable, behind })
    }

    /// The transitive reduction of the order among some letters.
    pub fn pairs(&self, letters: KeySet) -> Vec<(Letter, Letter)> {
        let behind = |letter: Letter| self.behind[letter.index()] & letters;
        let next = |first| behind(first) - behind(first).iter().map(behind).collect::<KeySet>();
        letters.iter().flat_map(|first| next(first).iter().map(move |then| (first, then))).collect()
    }
}
