//! Patterns in the style of `.gitignore`, for paths within the content folder.

use ignore::gitignore::{Gitignore, GitignoreBuilder};

#[derive(Clone, Debug, Default)]
pub struct Patterns(Option<Gitignore>);

impl Patterns {
    pub fn new<'a>(lines: impl IntoIterator<Item = &'a str>) -> Result<Self, ignore::Error> {
        let mut builder = GitignoreBuilder::new("");
        builder.allow_unclosed_class(false);
        for line in lines {
            // Taken as git takes them, a remark or a leading `./` would leave a pattern that matches nothing.
            let pattern = line.split(" # ").next().unwrap_or(line).trim();
            builder.add_line(None, if pattern.starts_with("./") { &pattern[1..] } else { pattern })?;
        }
        Ok(Self(Some(builder.build()?)))
    }

    /// Whether they match this path or a folder around it.
    pub fn matches(&self, path: &str, is_folder: bool) -> bool {
        let path = path.trim_start_matches('/');
        let matches =
            |patterns: &Gitignore| patterns.matched_path_or_any_parents(path, is_folder).is_ignore();
        !path.is_empty() && self.0.as_ref().is_some_and(matches)
    }
}
