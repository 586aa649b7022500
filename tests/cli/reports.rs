//! Messages for people, and `check`'s formats for tools.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::{REPOSITORY, Ran, TestSite};

const SAMPLE: &str = "```input\n3\n```\n\n```output\n0\n6\n28\n```\n";

fn knights() -> String {
    format!("---\nsolver: two-knights\n---\n\n{SAMPLE}")
}

fn wrong_knights() -> String {
    knights().replace("28", "29")
}

/// The report as a JUnit parser reads it.
fn junit(site: &TestSite, status: i32) -> Value {
    site.write("report.xml", site.run("check --format junit").exits(status).stdout);
    let script = "import {parse} from 'junit2json'; import {readFileSync} from 'node:fs';
        console.log(JSON.stringify(await parse(readFileSync(process.argv[1], 'utf8'))))";
    let mut node = Command::new("node");
    node.current_dir(REPOSITORY).args(["--input-type=module", "--eval", script]).arg(site.path("report.xml"));
    serde_json::from_str(&Ran::of(&mut node).success().stdout).unwrap()
}

/// Each case of a suite as `pass`, `failure` or `skipped`.
fn outcomes(suite: &Value) -> Vec<&'static str> {
    let outcome = |case: &Value| ["failure", "skipped"].into_iter().find(|key| case.get(key).is_some());
    suite["testcase"].as_array().unwrap().iter().map(|case| outcome(case).unwrap_or("pass")).collect()
}

#[test]
fn a_wrong_sample_shows_its_line_and_the_first_difference() {
    let ran = TestSite::with_note(&wrong_knights()).run("check").exits(1);
    assert_eq!(ran.stdout, "");
    ran.says("error[wrong-answer]")
        .says("content/note.md:12:")
        .says(" 3 | 29\n   | ^^ first difference")
        .says(" 3 | 28\n   | ^^ first difference");
}

#[test]
fn columns_count_characters_even_in_a_line_too_long_to_show() {
    let site = TestSite::with_note(&format!("{}[gone](gone.md){}\n", "数 ".repeat(5000), " x".repeat(5000)));
    let ran = site.run("check").exits(1).says("content/note.md:1:10001\n").says("[gone](gone.md)");
    assert!(ran.stderr.len() < 1000, "{}", ran.stderr);
    assert_eq!(site.check().diagnostics()[0]["column"], 10_001);
}

#[test]
fn errors_come_after_warnings() {
    let site = TestSite::new(&[("content/a.md", &wrong_knights()), ("content/b.md", "[gone](gone.md)\n")]);
    let stderr = site.run("check").exits(1).stderr;
    assert!(stderr.find("warning[").unwrap() < stderr.find("error[").unwrap(), "{stderr}");
}

#[test]
fn the_summary_counts_what_was_verified_and_what_was_not() {
    let site = TestSite::with_note(&format!("{}\n```cpp\nint unused;\n```\n\n[gone](gone.md)\n", knights()));
    site.run("check")
        .exits(1)
        .says("Code blocks: 0 verified, 1 not verified\nSamples: 1 verified\nRuns: 1 accepted\n")
        .says("1 note: 0 errors, 1 warning\n");
}

#[test]
fn json_has_each_run_and_each_message() {
    let checked = TestSite::new(&[("content/a.md", &knights()), ("content/b.md", &wrong_knights())]).check();
    let pick = |from: &Value, keys: &[&str]| keys.iter().map(|key| from[key].clone()).collect::<Value>();
    assert_eq!((checked.status, &checked.json["version"]), (Some(1), &json!(1)));
    assert_eq!(checked.verdicts(), ["accepted", "wrong-answer"]);
    assert_eq!(
        pick(&checked.runs()[0], &["note", "line", "sample", "cached"]),
        json!(["content/a.md", 2, 1, false])
    );
    assert!(checked.runs()[0]["program"].as_str().unwrap().contains("two-knights"));
    assert_eq!(
        pick(&checked.diagnostics()[0], &["severity", "code", "file", "line", "column"]),
        json!(["error", "wrong-answer", "content/b.md", 12, 1])
    );
}

#[test]
fn junit_has_a_suite_for_each_note_and_a_case_for_each_run() {
    let teaching = format!("{}\n```python tab expect=wrong-answer\nprint(1)\n```\n", knights());
    let site = TestSite::new(&[
        ("content/a.md", &teaching),
        ("content/b.md", &wrong_knights()),
        ("content/c.md", &format!("{SAMPLE}\n```zzz solution\n1\n```\n")),
        ("algonotes.toml", "[languages.zzz]\nextension = 'zzz'\nrun = 'no-such-program {source}'\n"),
    ]);
    let report = junit(&site, 1);
    let suites = report["testsuite"].as_array().unwrap();
    assert_eq!(
        suites.iter().map(|suite| &suite["name"]).collect::<Vec<_>>(),
        ["content/a.md", "content/b.md", "content/c.md"]
    );
    assert_eq!(outcomes(&suites[0]), ["pass", "pass"]);
    assert_eq!(outcomes(&suites[1]), ["failure"]);
    assert_eq!(outcomes(&suites[2])[..2], ["skipped", "failure"]);
    assert!(suites[1]["testcase"][0]["failure"][0]["inner"].as_str().unwrap().contains("first difference"));
}

#[test]
fn an_allowed_warning_is_shown_and_fails_no_format() {
    let site = TestSite::with_note("[gone](gone.md)\n");
    assert_eq!(junit(&site, 1)["failures"], 1);
    site.write("algonotes.toml", "[verify]\nallow = ['broken-link']\n");
    site.run("check").success().says("warning[broken-link]");
    assert_eq!(outcomes(&junit(&site, 0)["testsuite"][0]), ["skipped"]);
    assert_eq!(site.check().diagnostics()[0]["allowed"], true);
    assert!(site.run("check --format github").success().stdout.starts_with("::notice "));
}

#[test]
fn github_annotations_name_files_from_the_repositorys_root() {
    let site = TestSite::new(&[(".git/HEAD", ""), ("wiki/content/a, 100%.md", &wrong_knights())]);
    let stdout = site.run("-C wiki check --format github").exits(1).stdout;
    assert!(
        stdout.starts_with("::error file=wiki/content/a%2C 100%25.md,line=12,col=1,title=wrong-answer::"),
        "{stdout}"
    );
    assert!(stdout.lines().count() == 1 && stdout.contains("%0A 3 | 28%0A"), "{stdout}");
}

#[test]
#[cfg(unix)]
fn names_labels_and_output_stay_text_in_every_format() {
    let program = r#"print("\x1b[2J\x9b\r\n::stop-commands::x\n ##[error]x\n]]></failure><&\0\uffff")"#;
    let note = format!(
        "{SAMPLE}\n```python tab=\"<b>\u{1b}[31m&\"\n{program}\n```\n\n::error::x \u{1b}]0;x\u{7} [a](gone.md)\n"
    );
    let site = TestSite::new(&[("content/a\n::error::\u{1b}[0m<b>.md", &note)]);
    for format in ["human", "github", "junit"] {
        let ran = site.run(&format!("check --format {format}")).exits(1).never_says("##[");
        let printed = ran.stdout + &ran.stderr;
        assert!(!printed.contains(|c: char| c.is_control() && c != '\n'), "{printed:?}");
        let commands = printed.lines().filter(|line| line.trim_start().starts_with("::"));
        assert_eq!(commands.count(), if format == "github" { 2 } else { 0 }, "{printed}");
    }
    let case = &junit(&site, 1)["testsuite"][0]["testcase"][0];
    assert!(case["name"].as_str().unwrap().starts_with("<b>␛[31m&"), "{case}");
    assert!(case["failure"][0]["inner"].as_str().unwrap().contains("]]></failure><&␀<U+FFFF>"), "{case}");
}

#[test]
#[cfg(unix)]
fn a_message_about_a_refused_file_quotes_none_of_it() {
    let site = TestSite::new(&[("secret.txt", "hunter2"), ("site/content/note.md", "Text.")]);
    std::os::unix::fs::symlink(site.path("secret.txt"), site.path("site/content/link.md")).unwrap();
    for format in ["human", "json"] {
        site.run(&format!("-C site check --format {format}")).exits(1).never_says("hunter2");
    }
}
