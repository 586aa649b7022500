//! `[label]: url "title"`, which holds for the whole note.

use pulldown_cmark::Parser;
use rustc_hash::FxHashMap;

use crate::markdown::source::Run;

#[derive(Default)]
pub struct LinkDefinitions(FxHashMap<String, (String, String)>);

impl LinkDefinitions {
    /// Keeps the definitions that start a paragraph, and returns the rest of it.
    pub(super) fn take_from(&mut self, run: Run) -> Option<Run> {
        if !run.text.starts_with('[') || !run.text.contains("]:") {
            return Some(run);
        }
        let mut events = Parser::new(&run.text).into_offset_iter();
        let rest = events.next().map_or(run.text.len(), |(_, range)| range.start);
        for (label, link) in events.reference_definitions().iter().filter(|(_, link)| link.span.start < rest)
        {
            let title = link.title.as_deref().unwrap_or_default();
            self.0.entry(key(label)).or_insert_with(|| (link.dest.to_string(), title.to_owned()));
        }
        (rest < run.text.len()).then(|| run.slice(rest..run.text.len()))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The URL and the title.
    pub fn get(&self, label: &str) -> Option<&(String, String)> {
        self.0.get(&key(label))
    }
}

fn key(label: &str) -> String {
    label.split_ascii_whitespace().collect::<Vec<_>>().join(" ").to_lowercase().to_uppercase()
}
