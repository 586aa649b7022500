//! Flags, arguments, streams and exit statuses.

use std::collections::BTreeSet;
use std::process::Stdio;

use crate::support::{Ran, TestSite};

const COMMANDS: [&str; 11] = [
    "build",
    "watch",
    "check",
    "solve",
    "bless",
    "stress",
    "measure",
    "init",
    "new",
    "import",
    "completions",
];
const BROKEN_LINK: &str = "[gone](gone.md)\n";

/// The notes that `check` looked at, each of which has a message.
fn checked_notes(site: &TestSite, arguments: &str) -> Vec<String> {
    let checked = site.run(&format!("check --format json {arguments}")).checked();
    checked.diagnostics().iter().map(|message| message["file"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn help_lists_every_command_and_each_has_an_example() {
    let site = TestSite::new(&[]);
    let help = site.run("--help").success().stdout;
    assert!(help.contains("Examples:") && help.contains("Exit status:"), "{help}");
    for command in COMMANDS {
        assert!(help.contains(&format!("\n  {command} ")), "{command}");
        let own = site.run(&format!("{command} --help")).success().stdout;
        let examples = own.split_once("Example").map_or("", |(_, examples)| examples);
        assert!(examples.contains(&format!("algonotes {command}")), "{own}");
    }
}

#[test]
fn version_is_the_crates() {
    let version = TestSite::new(&[]).run("--version").success().stdout;
    assert_eq!(version, format!("algonotes {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = TestSite::new(&[]).run(&format!("completions {shell}")).success().stdout;
        assert!(COMMANDS.iter().chain(&["shard"]).all(|word| script.contains(word)), "{shell}");
    }
}

#[test]
fn the_exit_status_tells_wrong_notes_from_wrong_usage() {
    let site = TestSite::with_note(BROKEN_LINK);
    site.run("build").success();
    site.run("check").exits(1);
    for usage in [
        "",
        "biuld",
        "build --fast",
        "check --format xml",
        "build -j 0",
        "-C nowhere build",
        "build --content nowhere",
    ] {
        assert_eq!(site.run(usage).exits(2).stdout, "", "{usage}");
    }
    site.write("content/note.md", "---\nsolver: none\n---\n\n```input\n```\n\n```output\n```\n");
    site.run("build").exits(1);
}

#[test]
fn colour_is_off_in_a_pipe_and_under_no_color_unless_asked_for() {
    let site = TestSite::with_note(BROKEN_LINK);
    let is_coloured = |arguments, variables: &[&str]| {
        let mut command = site.command(arguments);
        Ran::of(command.envs(variables.iter().map(|name| (name, "1")))).exits(1).stderr.contains('\x1b')
    };
    assert!(!is_coloured("check", &[]));
    assert!(is_coloured("check", &["CLICOLOR_FORCE"]));
    assert!(!is_coloured("check", &["CLICOLOR_FORCE", "NO_COLOR"]));
    assert!(!is_coloured("check --color never", &["CLICOLOR_FORCE"]));
    assert!(is_coloured("check --color always", &["NO_COLOR"]));
    assert!(!site.run("check --color always --format github").stdout.contains('\x1b'));
}

#[test]
fn a_reader_that_has_left_changes_neither_messages_nor_status() {
    let closed = || Stdio::from(std::io::pipe().unwrap().1);
    let site = TestSite::with_note(BROKEN_LINK);
    for (arguments, status) in
        [("check -q --format json", 1), ("completions bash", 0), ("solve", 0), ("--help", 0)]
    {
        Ran::of(site.command(arguments).stdout(closed())).exits(status).never_says("pipe");
    }
    Ran::of(site.command("check").stderr(closed())).exits(1);
    Ran::of(site.command("build").stderr(closed())).success();
}

#[test]
fn quiet_prints_only_errors_and_warnings() {
    let site = TestSite::with_note("Text.");
    for command in ["build -q", "check -q"] {
        let ran = site.run(command).success();
        assert_eq!(ran.stdout + &ran.stderr, "");
    }
    site.write("content/note.md", BROKEN_LINK);
    site.run("build -q").success().says("warning[broken-link]");
}

#[test]
fn dash_c_works_on_the_site_in_another_folder() {
    let site = TestSite::new(&[("wiki/notes/a.md", "Text.")]);
    site.run("build -C wiki --content notes --output public --no-cache").success();
    assert!(site.path("wiki/public/a.html").exists());
    assert!(
        ["public", "output", "wiki/output", "wiki/.algonotes"].iter().all(|path| !site.path(path).exists())
    );
}

#[test]
fn paths_choose_notes_and_folders() {
    let site = TestSite::new(&[
        ("content/a.md", BROKEN_LINK),
        ("content/b/c.md", BROKEN_LINK),
        ("content/bb/d.md", BROKEN_LINK),
    ]);
    assert_eq!(checked_notes(&site, "content/a.md ./content/a.md"), ["content/a.md"]);
    assert_eq!(checked_notes(&site, "content/b/"), ["content/b/c.md"]);
    assert_eq!(checked_notes(&site, &format!("'{}'", site.path("content/a.md").display())), ["content/a.md"]);
    assert_eq!(checked_notes(&site, ".").len(), 3);
    site.run("check content/a.md content/typo.md").exits(2).says("content/typo.md");
    assert!(!site.path("output").exists());
}

#[test]
fn shards_are_complete_even_and_stable() {
    let site = TestSite::new(&[]);
    (0..40).for_each(|number| site.write(&format!("content/{number}.md"), BROKEN_LINK));
    let shards = || [1, 2, 3, 4].map(|shard| checked_notes(&site, &format!("--shard {shard}/4")));
    let first = shards();
    assert_eq!(first.concat().len(), 40);
    assert_eq!(BTreeSet::from_iter(first.concat()).len(), 40);
    assert!(first.iter().all(|notes| (8..=12).contains(&notes.len())), "{first:?}");
    site.replace("content/7.md", "[gone]", "An edit. [gone]");
    std::fs::remove_dir_all(site.path(".algonotes")).unwrap();
    assert_eq!(shards(), first);
    for shard in ["0/4", "5/4", "1/0", "1", "a/b"] {
        site.run(&format!("check --shard {shard}")).exits(2);
    }
}

#[test]
fn a_shard_with_no_notes_passes() {
    let site = TestSite::with_note(BROKEN_LINK);
    let statuses = [1, 2, 3].map(|shard| site.run(&format!("check --shard {shard}/3")).status.unwrap());
    assert_eq!(statuses.iter().sum::<i32>(), 1, "{statuses:?}");
}
