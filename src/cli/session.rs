//! The flags that all commands share, resolved once into what commands need.

use std::fmt;
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::cache::{self, Cache};
use crate::config::{self, Config, Overrides};
use crate::git;
use crate::note::Note;
use crate::paths::SourcePath;
use crate::pipeline::{Pipeline, Selection, Timings};
use crate::report;
use crate::source::Sources;
use crate::verify::JudgeOptions;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Common options")]
pub struct Common {
    /// Work on the site in DIR
    #[arg(short = 'C', value_name = "DIR", global = true)]
    pub directory: Option<PathBuf>,
    /// Read notes from DIR [default: content]
    #[arg(long, value_name = "DIR", global = true)]
    pub content: Option<PathBuf>,
    /// Write the site to DIR [default: output]
    #[arg(long, value_name = "DIR", global = true)]
    pub output: Option<PathBuf>,
    /// Neither read nor write the cache
    #[arg(long, global = true)]
    pub no_cache: bool,
    /// Use N threads, and run N programs at once [default: all cores]
    #[arg(short, long, value_name = "N", global = true)]
    pub jobs: Option<NonZeroUsize>,
    /// Print only errors and warnings
    #[arg(short, long, global = true)]
    pub quiet: bool,
    /// When to use colour
    #[arg(long, value_name = "WHEN", global = true, default_value = "auto")]
    pub color: clap::ColorChoice,
    /// Run the notes' programs with your own rights. Only for notes that you trust
    #[arg(long, global = true, env = "ALGONOTES_NO_SANDBOX", value_parser = clap::builder::FalseyValueParser::new())]
    pub no_sandbox: bool,
    /// Print where the time went
    #[arg(long, global = true)]
    pub timings: bool,
}

/// A fault whose messages have been printed already.
#[derive(Debug)]
pub struct Reported;

impl fmt::Display for Reported {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("see the messages above")
    }
}

impl std::error::Error for Reported {}

impl Common {
    pub fn set_color(&self) {
        match self.color {
            clap::ColorChoice::Auto => {}
            clap::ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
            clap::ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
        }
    }

    /// Prints a line to stderr, unless `-q` was given.
    pub fn say(&self, line: impl fmt::Display) {
        if !self.quiet {
            writeln!(anstream::stderr(), "{line}").ok();
        }
    }

    pub fn print_timings(&self, timings: &Timings) {
        if self.timings {
            write!(anstream::stderr(), "{timings}").ok();
        }
    }

    /// Threads start only for commands that work on a site.
    pub fn start_threads(&self) {
        // Nested notes and formulas are walked by recursion, up to their limits.
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(self.judge_options().jobs).stack_size(16 << 20);
        pool.build_global().ok();
    }

    pub fn root(&self) -> Result<PathBuf> {
        let directory = self.directory.as_deref().unwrap_or(Path::new("."));
        dunce::canonicalize(directory)
            .with_context(|| format!("cannot open the site at {}", directory.display()))
    }

    pub fn overrides(&self) -> Overrides {
        Overrides { content: self.content.clone(), output: self.output.clone() }
    }

    pub fn cache(&self, root: &Path) -> Cache {
        if self.no_cache {
            return Cache::default();
        }
        // A pull request could bring a cache that says that its wrong programs have passed.
        if git::tracks(root, cache::FOLDER) {
            let folder = cache::FOLDER;
            self.say(format!(
                "The cache is not used, since git tracks it. Run `git rm -r --cached {folder}`."
            ));
            return Cache::default();
        }
        Cache::at(root)
    }

    pub fn judge_options(&self) -> JudgeOptions {
        let jobs =
            self.jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
        JudgeOptions { jobs, unconfined: self.no_sandbox, progress: !self.quiet }
    }

    /// Loads the site's settings, and prints their mistakes.
    pub fn open(&self) -> Result<Session> {
        let root = self.root()?;
        let config = config::load(&root, &self.overrides()).map_err(|diagnostics| {
            report::print(&diagnostics, &Sources::new(&root, &SourcePath::default()));
            Reported
        })?;
        Ok(Session {
            sources: Sources::new(&root, &config.content),
            cache: self.cache(&root),
            config,
            judge_options: self.judge_options(),
        })
    }
}

/// One command's view of a site.
pub struct Session {
    pub config: Config,
    pub sources: Sources,
    pub cache: Cache,
    judge_options: JudgeOptions,
}

impl Session {
    /// The notes that `paths` name, or all published notes if there are none.
    /// A path that matches no note is an error. A note that cannot be read is empty but for its message.
    pub fn notes(&self, paths: &[PathBuf]) -> Result<Vec<Note>> {
        let selection = Selection { paths: paths.to_vec(), shard: None };
        Pipeline::new(&self.cache, self.judge_options).notes(&self.config, &self.sources, &selection)
    }
}
