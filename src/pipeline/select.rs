//! Which notes a run is about: those that its paths name, in its shard.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Result, bail};

use super::load::Loaded;
use crate::cache::Key;
use crate::config::Config;
use crate::diagnostic;
use crate::paths::{SourcePath, slashed};
use crate::site::Audience;
use crate::source::is_private_place;

const MAX_SHARDS: usize = 1024;

#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// Notes or folders, from the site root or from the content folder. None means every note.
    pub paths: Vec<PathBuf>,
    pub shard: Option<Shard>,
}

#[derive(Clone, Copy, Debug)]
pub struct Shard {
    /// From 0.
    index: usize,
    count: usize,
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once('/').map(|(k, n)| (k.parse::<usize>(), n.parse::<usize>())) {
            Some((Ok(k), Ok(count))) if (1..=count).contains(&k) && count <= MAX_SHARDS => {
                Ok(Self { index: k - 1, count })
            }
            _ => Err(format!("write K/N, where K is from 1 to N and N is at most {MAX_SHARDS}")),
        }
    }
}

impl Selection {
    pub fn is_everything(&self) -> bool {
        self.paths.is_empty() && self.shard.is_none()
    }

    /// One switch for each note.
    pub(super) fn choose(&self, config: &Config, notes: &[Loaded], audience: Audience) -> Result<Vec<bool>> {
        let by_default = |note: &Loaded| {
            self.paths.is_empty() && (audience == Audience::Author || !note.is_surely_private())
        };
        let mut chosen: Vec<bool> = notes.iter().map(by_default).collect();
        for path in &self.paths {
            named_by(path, config, notes)?.into_iter().for_each(|index| chosen[index] = true);
        }
        if let Some(shard) = self.shard {
            // Notes with programs take nearly all the time, so they are shared out by themselves.
            for runs_programs in [true, false] {
                let is_member = |index: &usize| {
                    chosen[*index] && notes[*index].outline().problems.is_empty() != runs_programs
                };
                let members: Vec<usize> = (0..notes.len()).filter(is_member).collect();
                let names: Vec<&str> =
                    members.iter().map(|index| notes[*index].found.name.as_str()).collect();
                for (member, owner) in members.iter().zip(share_out(&names, shard.count)) {
                    chosen[*member] = owner == shard.index;
                }
            }
        }
        Ok(chosen)
    }
}

fn named_by(path: &Path, config: &Config, notes: &[Loaded]) -> Result<Vec<usize>> {
    let content = config.root.join(config.content.as_str());
    let real_content = dunce::canonicalize(&content)?;
    let mut only_private = false;
    for base in [config.root.as_path(), &content, Path::new(".")] {
        let written = base.join(path);
        // A note that is a symlink is known by the link's name.
        let real = match (written.parent(), written.file_name()) {
            (Some(folder), Some(name)) if written.is_file() => {
                dunce::canonicalize(folder).map(|folder| folder.join(name))
            }
            _ => dunce::canonicalize(&written),
        };
        let Ok(real) = real else { continue };
        let within = if real_content.starts_with(&real) {
            Ok(Path::new(""))
        } else {
            real.strip_prefix(&real_content)
        };
        let Some(name) = within.ok().and_then(slashed) else { continue };
        let place = config.content.join(&name);
        // Naming a public folder does not name the drafts in it.
        let names_private = real.is_file() || is_private_place(config, &place.join("note.md"));
        let inside = || (0..notes.len()).filter(|index| notes[*index].found.path.within(&place).is_some());
        let found: Vec<usize> =
            inside().filter(|index| names_private || !notes[*index].is_surely_private()).collect();
        if !found.is_empty() {
            return Ok(found);
        }
        only_private |= inside().next().is_some();
    }
    let public = notes.iter().filter(|note| !note.is_private()).map(|note| note.found.path.as_str());
    let written = SourcePath::new(&path.to_string_lossy());
    let help = match diagnostic::nearest(written.as_str(), public) {
        _ if only_private => "It holds only private notes. Name each one that you mean.".to_owned(),
        Some(nearest) => format!("Did you mean `{nearest}`?"),
        None => "The site has no published notes.".to_owned(),
    };
    bail!("`{}` matches no note\n{help}", path.display())
}

/// The shard of each name. Each name has its own order of preference, and takes the first shard with room,
/// so the shards differ by one note at most, and a new note moves few others away from their warm caches.
fn share_out(names: &[&str], shards: usize) -> Vec<usize> {
    let (share, mut extras) = (names.len() / shards, names.len() % shards);
    let mut order: Vec<usize> = (0..names.len()).collect();
    order.sort_by_cached_key(|index| Key::of(names[*index]));
    let (mut loads, mut owners) = (vec![0; shards], vec![0; names.len()]);
    for index in order {
        let with_room = (0..shards).filter(|shard| loads[*shard] < share + usize::from(extras > 0));
        let owner = with_room.max_by_key(|shard| Key::of(&(names[index], shard))).unwrap_or_default();
        loads[owner] += 1;
        extras -= usize::from(loads[owner] > share);
        owners[index] = owner;
    }
    owners
}
