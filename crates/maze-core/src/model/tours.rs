use super::distances::Distances;
use super::landmarks::Landmarks;
use super::sites::Sites;

/// The facts that a tour through the keys is reckoned from.
#[derive(Clone, Copy)]
pub(crate) struct Tours<'a> {
    pub sites: &'a Sites,
    pub landmarks: &'a Landmarks<'a>,
    pub distances: &'a Distances,
}
