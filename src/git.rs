//! Questions to git. A site needs no repository, so having no answer is never a fault.

use std::path::Path;
use std::process::{Command, Stdio};

/// The working tree of the repository that holds `path`.
pub fn repository(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.join(".git").exists())
}

/// What git prints when it is run in `folder`, if it succeeds.
pub fn ask(folder: &Path, arguments: &[&str]) -> Option<String> {
    let mut git = Command::new("git");
    git.args(["--literal-pathspecs", "-c", "log.follow=false", "-c", "log.showRoot=true"]).args(arguments);
    let output = git.current_dir(folder).stdin(Stdio::null()).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Whether git tracks `name` in `folder`, or any file under it.
pub fn tracks(folder: &Path, name: &str) -> bool {
    folder.join(name).exists()
        && repository(folder).is_some()
        && ask(folder, &["ls-files", "--", name]).is_some_and(|files| !files.is_empty())
}
