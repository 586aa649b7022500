//! Problems from Competitive Companion.

use serde_json::{Value, json};

use super::notes_in;
use crate::support::TestSite;

fn problem() -> Value {
    json!({
        "name": "A. Sum: a*b*c", "group": "Judge - Round #1", "url": "https://example.org/p?id=1#x",
        "interactive": false, "memoryLimit": 256, "timeLimit": 1500,
        "tests": [{"input": "1 2\n", "output": "3\n"}, {"input": "```\n\n--8<-- \"x\"", "output": ""}],
        "testType": "single", "input": {"type": "stdin"}, "output": {"type": "stdout"},
        "languages": {"java": {"mainClass": "Main"}}, "batch": {"id": "1", "size": 1}
    })
}

#[test]
fn a_problem_becomes_a_note_whose_samples_judge_a_solution() {
    let site = TestSite::new(&[("p.json", &problem().to_string())]);
    let path = site.run("import p.json").success().never_says("warning[").stdout.trim_end().to_owned();
    let note = site.read(&path);
    assert!(note.contains("time_limit: 1500ms\nmemory_limit: 256MB\n"), "{note}");
    assert!(site.check().codes().iter().all(|code| *code == "unchecked-sample"));

    let solution = "\n```python solution\ntext = open(0).read()\nprint({'1 2\\n': 3, '```\\n\\n--8<-- \"x\"\\n': ''}[text])\n```\n";
    site.write(&path, note + solution);
    assert_eq!(site.check().verdicts(), ["accepted"; 2]);
    site.run("build").success();
    let page = site.page(&path.replace("content/", "").replace(".md", ".html"));
    assert_eq!(page.texts("article h1"), ["A. Sum: a*b*c"]);
    assert_eq!(page.count("a[href='https://example.org/p?id=1#x']"), 1);
}

#[test]
fn a_contest_gives_a_note_a_problem_and_says_what_cannot_run() {
    let interactive = json!({"name": "../B", "interactive": true, "timeLimit": 0, "memoryLimit": null, "tests": [{"input": "?", "output": "!"}]});
    let with_file = json!({"name": "B", "tests": [], "input": {"type": "file", "fileName": "b.in"}});
    let site = TestSite::new(&[("contest", &json!([interactive, with_file]).to_string())]);
    site.run("import contest").success().says("is interactive").says("`b.in`");
    assert_eq!(notes_in(&site), ["b-2.md", "b.md"]);
    site.run("check").success();
}
