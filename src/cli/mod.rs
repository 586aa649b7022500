//! The command line: a file for each subcommand.

mod bless;
mod build;
mod check;
mod import;
mod init;
mod measure;
mod new;
mod session;
mod solve;
mod stress;
mod watch;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use session::{Common, Reported};

const EXAMPLES: &str = "\
Examples:
  algonotes init my-notes           Start a site
  algonotes watch --open            Preview it while you write
  algonotes check --format github   Verify it in CI
  algonotes build                   Publish it to output/
  algonotes build --content .       Build a vault in place

Exit status: 0 fine; 1 something is wrong in the notes; 2 usage, configuration or I/O.";

/// Turns algorithm notes into a static site, and runs their samples first.
#[derive(Parser)]
#[command(name = "algonotes", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

#[derive(Subcommand)]
enum Command {
    Build(build::Arguments),
    #[command(visible_alias = "serve")]
    Watch(watch::Arguments),
    Check(check::Arguments),
    Solve(solve::Arguments),
    Bless(bless::Arguments),
    Stress(stress::Arguments),
    Measure(measure::Arguments),
    Init(init::Arguments),
    New(new::Arguments),
    Import(import::Arguments),
    /// Print completions for a shell
    #[command(
        after_help = "Example:\n  algonotes completions bash > ~/.local/share/bash-completion/completions/algonotes"
    )]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// How a command ended. Usage, configuration and I/O faults are an `Err` instead.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Exit {
    Fine = 0,
    WrongNotes = 1,
}

impl Exit {
    fn failed_if(failed: bool) -> Self {
        if failed { Self::WrongNotes } else { Self::Fine }
    }
}

pub fn run() -> ExitCode {
    let Arguments { command, common } = Arguments::parse();
    common.set_color();
    if !matches!(command, Command::Solve(_) | Command::Completions { .. }) {
        common.start_threads();
    }
    let result = match command {
        Command::Build(arguments) => build::run(arguments, &common),
        Command::Watch(arguments) => watch::run(arguments, &common),
        Command::Check(arguments) => check::run(arguments, &common),
        Command::Solve(arguments) => solve::run(arguments),
        Command::Bless(arguments) => bless::run(arguments, &common),
        Command::Stress(arguments) => stress::run(arguments, &common),
        Command::Measure(arguments) => measure::run(arguments, &common),
        Command::Init(arguments) => init::run(arguments, &common),
        Command::New(arguments) => new::run(arguments, &common),
        Command::Import(arguments) => import::run(arguments, &common),
        Command::Completions { shell } => completions(shell),
    };
    match result {
        Ok(exit) => ExitCode::from(exit as u8),
        Err(error) => {
            if !error.is::<Reported>() {
                writeln!(anstream::stderr(), "error: {error:#}").ok();
            }
            ExitCode::from(2)
        }
    }
}

fn completions(shell: clap_complete::Shell) -> anyhow::Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "algonotes", &mut script);
    write_stdout(&script)?;
    Ok(Exit::Fine)
}

/// A reader that has stopped listening, such as `head`, is no fault.
fn write_stdout(bytes: &[u8]) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}
