//! What the doors of each letter shut off, and so the order in which keys must be taken.

use crate::explain::Inquiry;
use crate::maze::{KeySet, Letter};
use crate::meter::Metered;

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
    pub fn new(Inquiry { task, grid }: &mut Inquiry, opened: KeySet) -> Metered<Self> {
        let (mut unavoidable, mut behind) = (KeySet::EMPTY, [KeySet::EMPTY; Letter::COUNT]);
        for letter in opened.iter() {
            let reach = task.reach_around(letter.into(), KeySet::EMPTY, grid)?;
            behind[letter.index()] = KeySet::ALL - reach.keys;
            if !reach.meets_goal {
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
