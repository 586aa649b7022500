//! A site in a temporary folder, and the binary run on it.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use scraper::{Html, Selector};
use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_algonotes");
pub const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");

pub struct TestSite {
    folder: tempfile::TempDir,
}

impl TestSite {
    /// Paths are from the site root.
    pub fn new(files: &[(&str, &str)]) -> Self {
        let site = Self { folder: tempfile::Builder::new().prefix("site-").tempdir().unwrap() };
        files.iter().for_each(|(path, text)| site.write(path, text));
        site
    }

    /// A site whose one note is `content/note.md`.
    pub fn with_note(text: &str) -> Self {
        Self::new(&[("content/note.md", text)])
    }

    pub fn root(&self) -> &Path {
        self.folder.path()
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.root().join(path)
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    #[track_caller]
    pub fn replace(&self, path: &str, old: &str, new: &str) {
        let text = self.read(path);
        assert!(text.contains(old), "{path} holds no {old:?}");
        self.write(path, text.replacen(old, new, 1));
    }

    /// Copies a folder of the repository to `target` in the site.
    pub fn copy_in(&self, folder: &str, target: &str) {
        for (name, bytes) in files_in(&Path::new(REPOSITORY).join(folder)) {
            self.write(&format!("{target}/{name}"), bytes);
        }
    }

    /// `arguments` are split as a shell would split them.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(shlex::split(arguments).unwrap()).current_dir(self.root()).stdin(Stdio::null());
        command.env_remove("ALGONOTES_NO_SANDBOX").env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        Ran::of(&mut self.command(arguments))
    }

    pub fn run_with_input(&self, arguments: &str, input: &str) -> Ran {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input.as_bytes()).unwrap();
        std::io::Seek::rewind(&mut file).unwrap();
        Ran::of(self.command(arguments).stdin(file))
    }

    /// `check --format json`
    #[track_caller]
    pub fn check(&self) -> Checked {
        self.run("check --format json").checked()
    }

    /// A page by its path in the output folder.
    #[track_caller]
    pub fn page(&self, path: &str) -> Page {
        Page(Html::parse_document(&self.read(&format!("output/{path}"))))
    }

    pub fn output(&self) -> BTreeMap<String, Vec<u8>> {
        files_in(&self.path("output"))
    }

    /// A quiet build on one thread, with no cache and no earlier output.
    pub fn build_clean(&self) -> (Ran, BTreeMap<String, Vec<u8>>) {
        let elsewhere = tempfile::tempdir().unwrap();
        let ran = Ran::of(self.command("build -q -j1 --no-cache --output").arg(elsewhere.path()));
        (ran, files_in(elsewhere.path()))
    }

    /// Runs git at the site root. A commit is dated noon on `day`.
    pub fn git_on(&self, day: &str, arguments: &str) {
        let date = format!("{day}T12:00:00Z");
        let mut git = Command::new("git");
        git.args(["-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]);
        git.args(arguments.split(' ')).env("GIT_AUTHOR_DATE", &date).env("GIT_COMMITTER_DATE", &date);
        Ran::of(git.current_dir(self.root())).success();
    }

    pub fn git(&self, arguments: &str) {
        self.git_on("2024-01-01", arguments);
    }
}

/// Names the files that differ, since their bytes are too many to print.
#[track_caller]
pub fn assert_same_files(actual: &BTreeMap<String, Vec<u8>>, expected: &BTreeMap<String, Vec<u8>>) {
    let names = actual.keys().chain(expected.keys());
    let differing: Vec<_> = names.filter(|name| actual.get(*name) != expected.get(*name)).collect();
    assert!(differing.is_empty(), "these files differ: {differing:?}");
}

pub fn files_in(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let files =
        walkdir::WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    let name = |path: &Path| path.strip_prefix(folder).unwrap().to_string_lossy().replace('\\', "/");
    files.map(|entry| (name(entry.path()), fs::read(entry.path()).unwrap())).collect()
}

pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { status: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn success(self) -> Self {
        self.exits(0)
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "expected {text:?} in:\n{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn never_says(self, text: &str) -> Self {
        assert!(
            !self.stderr.contains(text) && !self.stdout.contains(text),
            "{text:?} in:\n{}{}",
            self.stderr,
            self.stdout
        );
        self
    }

    #[track_caller]
    pub fn checked(self) -> Checked {
        let json =
            serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}\n{}", self.stderr));
        Checked { status: self.status, json }
    }
}

#[derive(Debug)]
pub struct Checked {
    pub status: Option<i32>,
    pub json: Value,
}

impl Checked {
    pub fn runs(&self) -> &[Value] {
        self.json["runs"].as_array().unwrap()
    }

    pub fn diagnostics(&self) -> &[Value] {
        self.json["diagnostics"].as_array().unwrap()
    }

    pub fn verdicts(&self) -> Vec<&str> {
        self.runs().iter().map(|run| run["verdict"].as_str().unwrap()).collect()
    }

    pub fn codes(&self) -> Vec<&str> {
        self.diagnostics().iter().map(|diagnostic| diagnostic["code"].as_str().unwrap()).collect()
    }

    /// Each message as `code file:line`.
    pub fn places(&self) -> Vec<String> {
        let place = |d: &Value| {
            format!("{} {}:{}", d["code"].as_str().unwrap(), d["file"].as_str().unwrap(), d["line"])
        };
        self.diagnostics().iter().map(place).collect()
    }
}

pub struct Page(pub Html);

impl Page {
    /// The text of each element that the CSS selector matches.
    pub fn texts(&self, selector: &str) -> Vec<String> {
        self.0.select(&Selector::parse(selector).unwrap()).map(|element| element.text().collect()).collect()
    }

    pub fn attributes(&self, selector: &str, name: &str) -> Vec<String> {
        let selector = Selector::parse(selector).unwrap();
        self.0.select(&selector).filter_map(|element| element.attr(name)).map(str::to_owned).collect()
    }

    pub fn count(&self, selector: &str) -> usize {
        self.0.select(&Selector::parse(selector).unwrap()).count()
    }
}
