//! One walk over the content folder and one over `static/`.

use std::path::Path;

use anyhow::{Result, bail};
use walkdir::WalkDir;

use super::Sources;
use crate::config::Config;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::paths::{self, SourcePath, slashed};

pub const STATIC_FOLDER: &str = "static";

#[derive(Default)]
pub struct Inventory {
    /// Each list is in order of path.
    pub notes: Vec<Found>,
    /// The content folder's other files.
    pub attachments: Vec<Found>,
    pub statics: Vec<Found>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Clone)]
pub struct Found {
    pub path: SourcePath,
    /// Its path within the folder that was walked.
    pub name: String,
    /// It, or the file that it links to, lies in a private place.
    pub private: bool,
}

impl Inventory {
    pub fn take(config: &Config, sources: &Sources) -> Result<Self> {
        if !sources.on_disk(&config.content).is_dir() {
            bail!(
                "there is no content folder at {}\nRun `algonotes init` to start a site, or name your notes' folder with `--content`.",
                sources.on_disk(&config.content).display()
            );
        }
        let mut walk = Walk { config, sources, diagnostics: Vec::new() };
        let theme = SourcePath::new("themes").join(&config.theme);
        let content = walk.files(&config.content, |found, is_folder| {
            paths::file_name(&found.name).starts_with('.')
                || found.path == theme
                || config.exclude.matches(&found.name, is_folder)
        });
        let (notes, attachments): (Vec<_>, Vec<_>) =
            content.into_iter().partition(|found| found.path.is_note());

        let mut statics = walk.files(&SourcePath::new(STATIC_FOLDER), |found, _| {
            matches!(paths::file_name(&found.name), ".git" | ".DS_Store")
        });
        // In a vault that is built in place, a note under `static/` is still a note, and may be private.
        statics.retain(|found| !(found.path.is_note() && found.path.within(&config.content).is_some()));
        let mut diagnostics = walk.diagnostics;
        statics.retain(|found| {
            if found.private {
                diagnostics.push(skipped(&found.path, "it is private, or links to a note"));
            }
            !found.private
        });
        Ok(Self { notes, attachments, statics, diagnostics })
    }
}

struct Walk<'a> {
    config: &'a Config,
    sources: &'a Sources,
    diagnostics: Vec<Diagnostic>,
}

impl Walk<'_> {
    fn files(&mut self, folder: &SourcePath, skips: impl Fn(&Found, bool) -> bool) -> Vec<Found> {
        let top = self.sources.on_disk(folder);
        if !top.is_dir() {
            return Vec::new();
        }
        let is_content = *folder == self.config.content;
        let output = dunce::canonicalize(&self.config.output).ok();
        let real_top = dunce::canonicalize(&top).unwrap_or_else(|_| top.clone());
        let mut files = Vec::new();
        // The depth of the outermost symlink that the walk is inside.
        let mut link_depth = (!is_content && top.is_symlink()).then_some(0);
        let mut entries = WalkDir::new(&real_top).follow_links(true).min_depth(1).into_iter();
        while let Some(entry) = entries.next() {
            let on_disk =
                entry.as_ref().map_or_else(|error| error.path().unwrap_or(&real_top), |entry| entry.path());
            let relative = on_disk.strip_prefix(&real_top).unwrap_or(Path::new(""));
            let name = slashed(relative).unwrap_or_else(|| relative.to_string_lossy().into_owned());
            let path = folder.join(&name);
            let mut found = Found { private: is_private_place(self.config, &path), path, name };
            found.private &= is_content || found.path.within(&self.config.content).is_some();

            let is_folder = entry.as_ref().is_ok_and(|entry| entry.file_type().is_dir());
            let ignored = is_editor_litter(paths::file_name(&found.name))
                || skips(&found, is_folder)
                || (is_folder && output.as_deref() == Some(on_disk));
            let refusal = match &entry {
                _ if ignored => None,
                Err(error) => {
                    Some(error.io_error().map_or("its links form a loop".into(), ToString::to_string))
                }
                Ok(_) if relative.to_str().is_none() => Some("its name is not UTF-8".into()),
                Ok(entry) => {
                    let inside = link_depth.filter(|depth| *depth < entry.depth());
                    link_depth = inside.or(entry.path_is_symlink().then_some(entry.depth()));
                    link_depth.and_then(|_| self.follow(&mut found).err())
                }
            };
            if let Some(reason) = refusal.as_ref().filter(|_| !found.private) {
                self.diagnostics.push(skipped(&found.path, reason));
            }
            let accepted = !ignored && refusal.is_none();
            if is_folder && !accepted {
                entries.skip_current_dir();
            } else if accepted && entry.is_ok_and(|entry| entry.file_type().is_file()) {
                files.push(found);
            }
        }
        files.sort_unstable_by(|a, b| a.name.cmp(&b.name));
        files
    }

    /// A symlink publishes no more than its target could.
    fn follow(&self, found: &mut Found) -> Result<(), String> {
        let real =
            self.sources.admit(&found.path).map_err(|refusal| format!("its target {}", refusal.reason()))?;
        if self.sources.on_disk(&real).starts_with(&self.config.output) {
            return Err("its target lies in the output folder".into());
        }
        // Copied as a plain file, a note would escape what its front matter says.
        let is_copied = !found.path.is_note() || found.path.within(&self.config.content).is_none();
        found.private |= is_private_place(self.config, &real) || (real.is_note() && is_copied);
        Ok(())
    }
}

fn skipped(path: &SourcePath, reason: &str) -> Diagnostic {
    Diagnostic::new(
        Code::SkippedFile,
        Span::file(path),
        format!("this file is left out of the site: {reason}"),
    )
    .help("put a readable copy here, or add the name to `exclude`")
}

/// Under a folder named `private`, or among MkDocs' drafts.
pub fn is_private_place(config: &Config, path: &SourcePath) -> bool {
    let name = path.within(&config.content);
    paths::parent(name.unwrap_or(path.as_str())).split('/').any(|part| part.eq_ignore_ascii_case("private"))
        || name.is_some_and(|name| config.drafts.matches(name, false))
}

/// The swap, lock and backup files that editors leave beside a file.
pub fn is_editor_litter(name: &str) -> bool {
    const ENDINGS: [&str; 8] = ["~", ".swp", ".swo", ".swx", ".bak", ".orig", "___jb_tmp___", "___jb_old___"];
    ENDINGS.iter().any(|ending| name.ends_with(ending))
        || name.starts_with(".#")
        || name.starts_with("~$")
        || (name.starts_with('#') && name.ends_with('#'))
}
