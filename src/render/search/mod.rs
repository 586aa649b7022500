//! The search index: a small entry for each note, then shards for the whole site.
//!
//! `docs/search.md` describes the files, and the theme's `search-engine.js` reads them.

mod entry;
mod index;
mod words;

pub use entry::{Entry, entry};
pub use index::{FOLDER, Page, files};

use serde::Serialize;

/// Where in a note a word stands, from the least telling place to the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Field {
    #[default]
    Body,
    Tag,
    Heading,
    Title,
}

/// How many degrees of frequency a rank tells apart. They are coarse, so that most edits change none.
const FREQUENCIES: u8 = 6;
const RANKS: u8 = (Field::Title as u8 + 1) * FREQUENCIES;

impl Field {
    /// How much a word matters to a note, as a number below [`RANKS`].
    fn rank(self, frequency: u8) -> u8 {
        self as u8 * FREQUENCIES + frequency.min(FREQUENCIES - 1)
    }
}

/// JSON with no `<`, so that nothing which guesses at a file's type can take it for markup.
fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the index holds only strings and numbers").replace('<', "\\u003c")
}
