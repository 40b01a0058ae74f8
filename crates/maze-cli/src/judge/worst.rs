//! The most time and memory of all runs.

use crate::program::Usage;

/// The slowest run and the largest, each with the name of its file, if it has one.
#[derive(Default)]
pub struct Worst(Option<[(Usage, String); 2]>);

impl Worst {
    pub fn add(&mut self, usage: Usage, file: &str) {
        let run = || (usage, if file.is_empty() { String::new() } else { format!(" ({file})") });
        let [slowest, largest] = self.0.get_or_insert_with(|| [run(), run()]);
        if usage.cpu > slowest.0.cpu {
            *slowest = run();
        }
        if usage.peak > largest.0.peak {
            *largest = run();
        }
    }

    pub fn summary(&self) -> Option<String> {
        let [(slowest, slow_file), (largest, large_file)] = self.0.as_ref()?;
        Some(format!("worst: {}{slow_file}, {}{large_file}", slowest.time(), largest.peak))
    }
}
