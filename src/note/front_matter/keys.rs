//! What each key means.

use rustc_hash::FxHashMap;

use super::{FrontMatter, ProblemKeys, privacy, values};
use crate::config::data::{Entry, Kind, Value};
use crate::diagnostic::{Code, Diagnostic, near_miss};

const KEYS: &[&str] = &[
    "title",
    "tags",
    "author",
    "date",
    "updated",
    "description",
    "order",
    "aliases",
    "private",
    "draft",
    "hidden",
    "problems",
    "source",
    "solver",
    "tests",
    "time_limit",
    "memory_limit",
    "compare",
    "tolerance",
    "ignore_case",
];

/// Near misses of our keys that other tools and people use on purpose.
const REAL_WORDS: &[&str] = &[
    "border",
    "data",
    "dates",
    "gate",
    "late",
    "older",
    "orders",
    "rate",
    "solved",
    "solves",
    "sources",
    "tabs",
    "texts",
    "tile",
    "titles",
    "updates",
    "updater",
    "problem",
    "problem_id",
    "problemid",
    "problemset",
    "problem_no",
    "time_unit",
];

pub fn is_known(key: &str) -> bool {
    KEYS.iter().any(|known| known.eq_ignore_ascii_case(key))
}

pub fn read(keys: &Value, diagnostics: &mut Vec<Diagnostic>) -> FrontMatter {
    let mut reader = Reader { front: FrontMatter::default(), diagnostics, mistakes: Vec::new() };
    for (key, entry) in reader.distinct(keys) {
        match privacy::read(&key, entry) {
            Ok(private) => reader.front.private |= private,
            Err(doubt) => {
                reader.diagnostics.push(doubt);
                continue;
            }
        }
        let read = reader.note_key(key, entry);
        reader.mistakes.extend(read.err());
    }
    let Reader { front, mut mistakes, .. } = reader;
    if front.private {
        // An unfinished draft blocks nothing.
        mistakes
            .iter_mut()
            .filter(|mistake| mistake.is_error())
            .for_each(|error| error.code = Code::BadValue);
    }
    diagnostics.append(&mut mistakes);
    front
}

struct Reader<'a> {
    front: FrontMatter,
    diagnostics: &'a mut Vec<Diagnostic>,
    /// Those that have no bearing on privacy.
    mistakes: Vec<Diagnostic>,
}

impl Reader<'_> {
    /// Each entry with its key in lower case. A repeated key is an error.
    fn distinct<'v>(&mut self, map: &'v Value) -> Vec<(String, &'v Entry)> {
        let mut seen = FxHashMap::default();
        let entries = map.entries().iter().map(|entry| (entry.key.value.to_lowercase(), entry));
        let is_first = |(key, entry): &(String, &'v Entry)| {
            let Some(first) = seen.insert(key.clone(), &entry.key.span) else { return true };
            let repeated = Diagnostic::new(
                Code::BadFrontMatter,
                entry.key.span.clone(),
                format!("`{key}` is given twice"),
            );
            self.diagnostics.push(repeated.place(first.clone(), "also given here").help("keep one of them"));
            false
        };
        entries.filter(is_first).collect()
    }

    fn note_key(&mut self, key: String, entry: &Entry) -> Result<(), Diagnostic> {
        let front = &mut self.front;
        match key.as_str() {
            "private" | "draft" => {}
            "title" => front.title = values::text(entry)?,
            "description" => front.description = values::text(entry)?.map(|text| text.value),
            "author" | "authors" => front.author = values::names(entry)?.or(front.author.take()),
            "tags" | "tag" => values::add_tags(entry, &mut front.tags)?,
            "aliases" | "alias" => front.aliases.extend(values::list(entry)?),
            "order" => front.order = values::order(entry)?,
            // Material for MkDocs nests its dates.
            "date" if entry.value.get("created").is_some() => {
                for inner in entry.value.entries() {
                    match inner.key.value.as_str() {
                        "created" => front.date = values::date(inner)?,
                        "updated" => front.updated = values::date(inner)?,
                        _ => {}
                    }
                }
            }
            "date" => front.date = values::date(entry)?,
            "updated" => front.updated = values::date(entry)?,
            "problems" => self.problems(entry)?,
            _ if problem_key(&key, entry, &mut front.problem)? => {}
            _ => {
                self.mistakes.extend(misspelt(&key, entry));
                front.extra.insert(key, entry.value.to_json());
            }
        }
        Ok(())
    }

    fn problems(&mut self, problems: &Entry) -> Result<(), Diagnostic> {
        const SHAPE: &str = "give each heading's anchor its keys, as in `eight-queens: {solver: n-queens}`";
        // Themes may show the keys that mean nothing to a judge, such as a section's tags.
        self.front.extra.insert("problems".into(), problems.value.to_json());
        if !problems.value.is_map() && !problems.value.is_empty() {
            return Err(values::refusal(Code::BadValue, problems, SHAPE));
        }
        for (_, section) in self.distinct(&problems.value) {
            if !matches!(section.value.kind, Kind::Map(_) | Kind::Empty) {
                self.mistakes.push(values::refusal(Code::BadFrontMatter, section, SHAPE));
                continue;
            }
            let mut keys = ProblemKeys::default();
            for (key, entry) in self.distinct(&section.value) {
                match problem_key(&key, entry, &mut keys) {
                    Ok(true) => {}
                    Ok(false) => self.mistakes.extend(misspelt(&key, entry)),
                    Err(mistake) => self.mistakes.push(mistake),
                }
            }
            self.front.problems.push((section.key.clone(), keys));
        }
        Ok(())
    }
}

/// Whether `key` is one that a problem takes.
fn problem_key(key: &str, entry: &Entry, keys: &mut ProblemKeys) -> Result<bool, Diagnostic> {
    match key {
        "source" => keys.source = values::names(entry)?,
        "solver" => keys.solver = values::path(entry)?,
        "tests" => keys.tests = values::path(entry)?,
        "time_limit" => keys.time_limit = values::time_limit(entry)?,
        "memory_limit" => keys.memory_limit = values::memory_limit(entry)?,
        "compare" => keys.compare = values::comparison(entry)?,
        "tolerance" => keys.tolerance = values::tolerance(entry)?,
        "ignore_case" => keys.ignore_case = Some(values::switch(entry)?),
        _ => return Ok(false),
    }
    Ok(true)
}

fn misspelt(key: &str, entry: &Entry) -> Option<Diagnostic> {
    let holds_sections = entry.value.entries().iter().any(|inner| inner.value.is_map());
    let meant = near_miss(key, KEYS.iter().copied()).filter(|meant| *meant != key)?;
    if (REAL_WORDS.contains(&key) && !holds_sections) || privacy::resembled(key).is_some() {
        return None;
    }
    let message = format!("`{}` is not a key that algonotes reads", entry.key.value);
    Some(Diagnostic::new(Code::UnknownKey, entry.key.span.clone(), message).suggest(Some(meant)))
}
