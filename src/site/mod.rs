//! The notes together: URLs, links, navigation, tags and privacy.

use serde::Serialize;

/// Where a reference in a note leads.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub enum Link {
    /// Ready to use from the note's page.
    To(String),
    /// To nothing that the site holds. Kept as written.
    Broken(String),
    /// To something private. The page must not say where.
    Withheld,
}

/// How much of a note, or of a site, was verified.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    /// Published code blocks, by status.
    pub verified: usize,
    pub compiles: usize,
    pub expected_failure: usize,
    pub not_verified: usize,
    pub samples_verified: usize,
    pub samples_not_verified: usize,
}
