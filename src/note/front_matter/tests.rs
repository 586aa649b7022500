use super::*;
use crate::diagnostic::Code;

fn read(text: &str) -> (FrontMatter, String, Vec<Diagnostic>) {
    let mut diagnostics = Vec::new();
    let (front, body) = split(&SourcePath::new("a.md"), text, &mut diagnostics);
    (front, body.text.to_owned(), diagnostics)
}

#[track_caller]
fn clean(keys: &str) -> FrontMatter {
    let (front, body, diagnostics) = read(&format!("---\n{keys}\n---\nText\n"));
    assert_eq!((body.as_str(), diagnostics), ("Text\n", vec![]), "{keys}");
    front
}

fn codes(keys: &str) -> Vec<Code> {
    read(&format!("---\n{keys}\n---\n")).2.iter().map(|diagnostic| diagnostic.code).collect()
}

#[test]
fn every_syntax_gives_the_same_keys() {
    for text in [
        "---\nTitle: 'Trees: 1'\ntags: [a, b]\ntime_limit: 1.5\n---\nText",
        "--- \ntitle: \"Trees: 1\"\nTAGS:\n\t- a\n\t- b\ntime_limit: 1500 ms\nauthor:\n...  \nText",
        "+++\ntitle = 'Trees: 1'\ntags = ['a', 'b']\ntime_limit = 1.5\n+++\nText",
        "title: Trees: 1\nTags: a, b\ntime_limit: 1.5 seconds\nText",
        "title: 'Trees: 1'\ntags:\n- a\n- b\ntime_limit: 1.5s\nText",
    ] {
        let (front, body, diagnostics) = read(text);
        assert_eq!((body.as_str(), diagnostics), ("Text", vec![]), "{text}");
        assert_eq!(front.title.unwrap().value, "Trees: 1");
        assert_eq!(front.tags, ["a", "b"]);
        assert_eq!(front.problem.time_limit, Some(Duration::from_millis(1500)));
    }
}

#[test]
fn titles_and_tags_stay_as_written() {
    for title in ["1.10", "007", "2024-01-05", "No", "1e3", "C#", "Round #12 (Div. 2)", "#1 Two Sum"] {
        assert_eq!(clean(&format!("title: {title}   # a comment")).title.unwrap().value, title);
    }
    assert_eq!(clean("tags: [C#, C++, 2.10, no, c++] #note").tags, ["C#", "C++", "2.10", "no"]);
    for tags in ["#dp #图", "[#dp, #图]", "'#dp #图'", "\n  - #dp\n  - '#图'", "dp, #图", "dp, 图 # why"]
    {
        assert_eq!(clean(&format!("tags: {tags}")).tags, ["dp", "图"], "{tags}");
    }
}

#[test]
fn limits_are_read_as_judges_print_them() {
    for size in ["256MB", "256 MiB", "256m", "256 megabytes", "256", "262144 KB", "0.25G"] {
        assert_eq!(clean(&format!("memory_limit: {size}")).problem.memory_limit, Some(256 << 20));
    }
    for time in ["2", "2.00 s", "2000ms", "2 Seconds", "2 sec", "2 seconds per test"] {
        assert_eq!(clean(&format!("time_limit: {time}")).problem.time_limit, Some(Duration::from_secs(2)));
    }
    assert_eq!(clean("tolerance: 10^-6").problem.tolerance, Some(1e-6));
}

#[test]
fn a_bad_rule_is_an_error_except_in_a_draft() {
    for keys in [
        "time_limit: fast",
        "time_limit: 0",
        "time_limit: -1s",
        "time_limit: 1000",
        "time_limit: 1,5s",
        "time_limit: 9h",
        "memory_limit: 256 mbit",
        "memory_limit: 268435456",
        "compare: exactly",
        "tolerance: .nan",
        "tolerance: -1",
        "ignore_case: maybe",
        "solver: [a, b]",
        "problems: {a: b}",
        "problems: {a: {compare: 1}}",
    ] {
        assert_eq!(codes(keys), [Code::BadFrontMatter], "{keys}");
        assert_eq!(codes(&format!("{keys}\ndraft: true")), [Code::BadValue], "{keys}");
    }
}

#[test]
fn a_date_keeps_its_authors_day() {
    for (written, hours) in [
        ("2024-03-09", 0),
        ("2024/3/9", 0),
        ("March 9, 2024", 0),
        ("9 Mar 2024", 0),
        ("2024-03-09 7:00", 7),
        ("2024-03-09T07:00:00.5Z", 7),
        ("2024-03-09 07:00:00 +0800", -1),
        ("{created: 2024-03-09}", 0),
    ] {
        let expected = Date { seconds: 1_709_942_400 + hours * 3600, day: "2024-03-09".into() };
        assert_eq!(clean(&format!("date: {written}")).date, Some(expected), "{written}");
    }
    for unclear in ["01/02/2024", "01/02/24", "2024-02-30", "{{date}}"] {
        assert_eq!(codes(&format!("date: {unclear}")), [Code::BadValue], "{unclear}");
    }
}

#[test]
fn no_slip_publishes_a_private_note() {
    let blocks = [
        "privat: true",
        "Pirvate: no",
        "drafts: true",
        "hiden: 1",
        "is_private: true",
        "isDraft: yes",
        "privacy: on",
        "hide: true",
        "private: ture",
        "private:",
        "private: 1",
        "private:true",
        "private = true",
        "private：true",
        "title: a\nprivate:true",
        "title: a\n  private: true",
        "private: true\nPrivate: false",
        "title: [a\ndraft: true",
        "params:\n  private: true",
        "problems: {a: {draft: true}}",
        "\nprivate true\ntitle: a",
        "- private: true",
    ];
    let notes = [
        "---\nprivate: true\n\nText",
        "\n\n---\nprivate: true\n---\n",
        " ---\ntitle: a\n---\n",
        "--\nprivate: true\n--\n",
        "# Title\n\n---\ndraft: true\n---\n",
        "+++\nprivate: true\n+++\n",
        "+++\n[extra]\ndraft = true\n+++\n",
        "privat: true\n",
        "author: a\nmood: b\nprivate: true\n",
        "Draft: needs work\n",
        "{\n  \"draft\": true,\n}\n",
        "---\ntitle: a\n---\nprivate: true\n---\n",
    ];
    for text in blocks.map(|keys| format!("---\n{keys}\n---\n")).into_iter().chain(notes.map(String::from)) {
        let (front, _, diagnostics) = read(&text);
        assert!(front.private && diagnostics.iter().any(Diagnostic::is_error), "{text}");
    }
    for keys in
        ["PRIVATE: Yes", "draft: 'on'", "private: no\ndraft: true", "hidden: true", "published: false"]
    {
        assert!(clean(keys).private, "{keys}");
    }
}

#[test]
fn other_tools_keys_raise_no_alarm() {
    let front = clean(
        "hide: [toc]\ndrafts: [a]\ndrift: 3\ndata: x\ntime: O(n)\nDifficulty: Easy\nedit_url: x\nsolved: true\n\
         problem: 1072\nauthors: [{name: A}, B]\ntag: dp\nalias: old\ncover: {hidden: true}\ndraft: false\n\
         published: 2024-01-01\ncomments: true",
    );
    assert!(!front.private);
    assert_eq!((front.author.unwrap(), front.tags), ("A, B".into(), vec!["dp".into()]));
    assert_eq!(front.aliases[0].value, "old");
    assert_eq!((&front.extra["difficulty"], &front.extra["problem"]), (&"Easy".into(), &1072.into()));
    for typo in ["solvr: a", "test: a", "time-limit: 1s", "problem: {a: {}}", "problems: {a: {sovler: b}}"] {
        assert_eq!(codes(typo), [Code::UnknownKey], "{typo}");
    }
}

#[test]
fn prose_at_the_top_stays_text() {
    for text in [
        "---\nJust a rule.\n",
        "---\n\nProblem: find x\n\n---\n",
        "---\n# Heading\n---\n",
        "---\n- a\n- b\n---\n",
        "---\n\n```cpp\nprivate:\n```\n\n---\n",
        "Problem: find x\n",
        "Compare: these two loops\n",
        "Order: by size\n",
        "Description:\n\nText\n",
        "```yaml\nprivate: true\n```\n",
        "Hidden: yes, the tests are hidden\n",
        "",
    ] {
        let (front, body, diagnostics) = read(text);
        assert_eq!((front.private, body.as_str(), diagnostics), (false, text, vec![]));
    }
}

#[test]
fn spans_point_at_the_key_or_the_value() {
    let front = clean("title: é\nproblems:\n  é-b: {solver: xyz}\n  a:");
    let place = |text: &Spanned<String>| (text.span.line, text.span.offset, text.span.width);
    assert_eq!(place(&front.problems[0].0), (4, 2, 4));
    assert_eq!(place(front.problems[0].1.solver.as_ref().unwrap()), (4, 17, 3));
    assert_eq!(front.problems[1].0.value, "a");
    assert_eq!(place(&read("author: a\nsolver:  xyz\n").0.problem.solver.unwrap()), (2, 9, 3));
}

#[test]
fn aliases_work_but_cannot_explode() {
    let front = clean("base: &a {solver: x, tests: t}\nproblems:\n  p: {<<: *a, solver: y}");
    let keys = &front.problems[0].1;
    assert_eq!((&*keys.solver.as_ref().unwrap().value, &*keys.tests.as_ref().unwrap().value), ("y", "t"));
    let levels: String =
        (1..30).map(|n| format!("a{n}: &a{n} [{}]\n", format!("*a{}, ", n - 1).repeat(9))).collect();
    for keys in [format!("a0: &a0 x\n{levels}"), "a: &a [*a]".into(), format!("a: {}", "[".repeat(100_000))] {
        assert_eq!(codes(&keys), [Code::BadFrontMatter]);
    }
}
