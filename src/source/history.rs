//! When each note was written and last changed, from one pass over git's log.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::cache::{Key, Table};
use crate::git;
use crate::paths::slashed;

/// By path within the content folder.
pub type History = BTreeMap<String, Dates>;

/// A moment, with the day that it was for its author.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Date {
    /// Seconds since 1970. A date with no time or zone counts as UTC.
    pub seconds: i64,
    /// `YYYY-MM-DD`
    pub day: String,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Dates {
    pub written: Option<Date>,
    pub changed: Option<Date>,
}

/// Empty where there is no git, no repository or no commit.
pub fn read(content: &Path, known: &Table<History>) -> History {
    try_read(content, known).unwrap_or_default()
}

fn try_read(content: &Path, known: &Table<History>) -> Option<History> {
    let content = dunce::canonicalize(content).ok()?;
    let top = git::repository(&content)?;
    let prefix = slashed(content.strip_prefix(top).ok()?)?;
    let state = git::ask(top, &["rev-parse", "--is-shallow-repository", "HEAD"])?;
    let shallow = state.starts_with("true");
    // A shallow clone can be deepened under the same commit, so its dates are not kept.
    let key = Key::of(&(&state, &prefix));
    if let Some(history) = known.get(key) {
        return Some(history);
    }
    let relative = format!("--relative={prefix}/");
    let mut arguments =
        vec!["log", "-z", "-M", "--name-status", "--no-show-signature", "--format=%x01%at %as %P"];
    if !prefix.is_empty() {
        arguments.extend([&relative, "--", &prefix]);
    }
    let history = parse_log(&git::ask(top, &arguments)?, shallow);
    if !shallow {
        known.insert(key, &history);
    }
    Some(history)
}

/// Reads the log newest first, following each file back through its renames.
fn parse_log(log: &str, shallow: bool) -> History {
    let mut history = History::new();
    // A name in the commits still to come, to the file's name today. `None` once its history has ended.
    let mut todays: HashMap<&str, Option<&str>> = HashMap::new();
    for commit in log.split('\x01') {
        let mut fields = commit.split('\0').map(|field| field.trim_start_matches('\n'));
        let mut header = fields.next().unwrap_or_default().split_whitespace();
        let (Some(Ok(seconds)), Some(day)) = (header.next().map(str::parse), header.next()) else { continue };
        // The oldest commit of a shallow clone seems to add every file, on a day that is not theirs.
        let date = (!shallow || header.next().is_some()).then(|| Date { seconds, day: day.to_owned() });
        while let (Some(status), Some(first)) = (fields.next(), fields.next()) {
            let renamed = status.starts_with('R');
            let name = if renamed { fields.next().unwrap_or(first) } else { first };
            let today = *todays.entry(name).or_insert(Some(name));
            if renamed || matches!(status, "A" | "D") {
                todays.insert(name, None);
            }
            if renamed {
                todays.insert(first, today);
            }
            if let Some(today) = today.filter(|_| status != "D" && status != "R100") {
                let dates = history.entry(today.to_owned()).or_default();
                dates.changed = dates.changed.take().max(date.clone());
                dates.written.clone_from(&date);
            }
        }
    }
    history
}
