//! Generated inputs find what samples miss.

use crate::judge::{check, fence, sample, statuses, with_keys};
use crate::support::TestSite;

const GENERATOR: &str = "import random, sys\nseed, size = map(int, sys.argv[1:])\nrandom.seed(seed)\n\
    top = random.choice([3, 10**9])\nprint(size)\nprint(*(random.randint(-top, top) for _ in range(size)))";

/// The largest sum of a run of one value or more, and the first place of the largest value.
const REFERENCE: &str = "n, *a = map(int, open(0).read().split())\n\
    print(max(sum(a[i:j + 1]) for j in range(n) for i in range(j + 1)), a.index(max(a)))";

const FAST: &str = "#include <stdio.h>
int main(void) {
    int n, a[99] = {0}, at = 0;
    scanf(\"%d\", &n);
    for (int i = 0; i < n; i++) scanf(\"%d\", a + i);
    long long run = a[0], best = a[0];
    for (int i = 1; i < n; i++) {
        run = (run > 0 ? run : 0) + a[i];
        if (run > best) best = run;
        if (a[i] > a[at]) at = i;
    }
    printf(\"%lld %d\\n\", best, at);
}";

fn note(solutions: &[(&str, &str)]) -> String {
    let solutions: String = solutions.iter().map(|(info, code)| fence(info, code)).collect();
    sample("5\n1 -3 4 2 -1", "6 2")
        + &fence("python tab", REFERENCE)
        + &solutions
        + &fence("python generator", GENERATOR)
}

fn tie() -> String {
    FAST.replace("a[i] > a[at]", "a[i] >= a[at]")
}

#[test]
fn five_typical_bugs_pass_their_sample_and_are_each_found_on_a_small_input() {
    let bugs = [
        ("off by one", FAST.replace("i = 1; i < n;", "i = 1; i < n - 1;"), 2),
        ("overflow", FAST.replace("+ a[i];", "+ a[i]; run = (int)run;"), 12),
        ("all negative", FAST.replace("best = a[0]", "best = a[0] > 0 ? a[0] : 0"), 1),
        ("tie", tie(), 3),
        ("single element", FAST.replace("best = a[0]", "best = a[0] > a[1] ? a[0] : a[1]"), 1),
    ];
    let infos = bugs.each_ref().map(|(name, ..)| format!("c tab=\"{name}\""));
    let tabs: Vec<_> =
        infos.iter().zip(&bugs).map(|(info, (_, code, _))| (info.as_str(), code.as_str())).collect();
    let checked = check(&note(&[&tabs[..], &[("c tab", FAST)]].concat()));
    assert_eq!(
        (checked.verdicts(), checked.codes()),
        (vec!["accepted"; 7], vec!["wrong-answer"; 5]),
        "{checked:#?}"
    );
    for ((name, _, largest), found) in bugs.iter().zip(checked.diagnostics()) {
        let message = found["message"].as_str().unwrap();
        let size: u32 = message.split("of size ").nth(1).unwrap().split(':').next().unwrap().parse().unwrap();
        assert!(message.starts_with(name) && size <= *largest, "{message}");
    }
}

#[test]
fn a_failure_shows_each_answer_and_a_command_that_repeats_it() {
    let site = TestSite::with_note(&note(&[("c tab=Tie", &tie()), ("c tab=Right", FAST)]));
    let first = site
        .run("check")
        .exits(1)
        .says("expected, from Python")
        .says("actual, from Tie")
        .says("note: the reference")
        .says("the answer of Right");
    let message = first.stderr.split("Code blocks").next().unwrap();
    site.run("check").exits(1).says(message);
    let command = message.split("`algonotes ").nth(1).unwrap().split('`').next().unwrap();
    site.run(command).exits(1).says(message);
}

#[test]
fn the_smallest_failing_input_is_the_one_shown() {
    let blocks = [
        ("python tab", "print(0)"),
        ("python tab", "print(int(int(input()) >= 17))"),
        ("python generator", "import sys; print(sys.argv[2])"),
    ];
    let site = TestSite::with_note(&blocks.map(|(info, code)| fence(info, code)).concat());
    site.run("check").exits(1).says("of size 17").says("| 17\n");
    site.replace("content/note.md", "python generator", "python generator max_size=16");
    site.run("build").success();
    assert!(
        site.read("output/note.html")
            .contains("agreed with 1 other program on 100 generated inputs (16 distinct)")
    );
}

#[test]
fn an_expected_failure_may_be_shown_by_a_generated_input() {
    let site = TestSite::with_note(&note(&[("c tab expect=wrong-answer", &tie())]));
    assert_eq!(statuses(&site), ["verified", "expected-failure", "compiles"]);
    let page = site.read("output/note.html");
    assert!(page.contains("ran without a crash on 100 generated inputs") && !page.contains("agreed"));
    site.replace("content/note.md", ">= a[at]", "> a[at]");
    assert_eq!(site.check().codes(), ["unmet-expectation"]);
}

#[test]
fn a_failing_generator_or_reference_is_reported_as_that() {
    let run = |reference: &str, generator: &str| {
        let blocks = [("python tab", reference), ("python tab", "print(0)"), ("python generator", generator)];
        check(&with_keys("time_limit: 500ms", &blocks.map(|(info, code)| fence(info, code)).concat()))
    };
    let sizes = "import sys; print(sys.argv[2])";
    assert_eq!(
        run("print(0)", "import sys; 1 / (int(sys.argv[2]) - 2)").places(),
        ["generator-failed content/note.md:13"]
    );
    assert_eq!(run("print(0)", "1 /").codes(), ["generator-failed"]);
    assert_eq!(run("print(0 // (int(input()) - 3))", sizes).places(), ["reference-failed content/note.md:5"]);
    let slow = run("n = int(input())\nwhile n > 8: pass\nprint(0)", sizes);
    assert_eq!(slow.codes(), ["reference-failed"]);
    assert!(slow.diagnostics()[0]["help"].as_str().unwrap().contains("`max_size=8`"));
    assert_eq!(run("print(0)", "import os; print(os.urandom(9).hex())").codes(), ["unseeded-generator"]);
}

#[test]
#[cfg(unix)]
fn a_pass_is_cached_and_an_edit_runs_only_its_own_tab() {
    let site = TestSite::new(&[("algonotes.toml", "[languages.bash]\nrun = 'sh {source}'")]);
    let logs = |name: &str| format!("echo {name} >> {}; echo $2", site.path("log").display());
    let blocks = [("sh tab", "first"), ("sh tab", "second"), ("sh generator", "generator")];
    site.write("content/note.md", blocks.map(|(info, name)| fence(info, &logs(name))).concat());
    let log_of_check = || {
        site.write("log", "");
        site.run("check --no-sandbox").success();
        site.read("log")
    };
    assert_eq!(log_of_check().matches("first").count(), 30);
    assert_eq!(log_of_check(), "");
    site.replace("content/note.md", "second", "edited");
    assert_eq!(log_of_check(), "edited\n".repeat(30));
}

#[test]
fn stress_searches_past_the_usual_inputs_and_saves_what_it_finds() {
    let generator = "#include <stdio.h>\nint main(int n, char **words) { puts(words[1]); }";
    let right = "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n); }";
    let wrong = right.replace("\", n)", "\", n == 150 ? 0 : n)");
    let tabs = fence("c tab", right) + &fence("c tab", &wrong);
    let text = format!("# Echo\n\n{}Prose.\n\n{tabs}{}", sample("1", "1"), fence("c generator", generator));
    let site = TestSite::with_note(&text.replace('\n', "\r\n"));
    site.run("check").success();
    site.run("stress content/note.md --time 10min --save").exits(1).says("--seed 150").says("Added 1 sample");
    let saved = text.replace("Prose.", &(sample("150", "150") + "Prose."));
    assert_eq!(site.read("content/note.md"), saved.replace('\n', "\r\n"));
    assert_eq!(site.check().verdicts(), ["accepted", "accepted", "accepted", "wrong-answer"]);

    site.replace("content/note.md", "n == 150", "0");
    site.run("stress content/note.md --time 100ms").success().says("2 programs agreed on");
}

#[test]
fn stress_needs_one_note_with_a_generator() {
    let site = TestSite::new(&[("content/a.md", "Text."), ("content/b.md", "Text.")]);
    site.run("stress content/a.md").exits(2).says("has no generator");
    site.run("stress content").exits(2).says("takes one note");
}

#[test]
fn the_checker_judges_the_reference_too() {
    let blocks = [
        ("python tab", "n = int(input())\nprint(-1 if n == 3 else n)"),
        ("python tab", "print(input())"),
        (
            "python checker",
            "import sys\nn, said = (int(open(p).read()) for p in sys.argv[1:3])\nexit(n != said)",
        ),
        ("python generator max_size=4", "import sys; print(sys.argv[2])"),
    ];
    let note = blocks.map(|(info, code)| fence(info, code)).concat();
    let site = TestSite::with_note(&note);
    assert_eq!(site.check().places(), ["reference-failed content/note.md:1"]);
    site.run("stress note.md --seed 1 --size 3 --save").exits(1).says("rejected by the checker");
    assert_eq!(site.read("content/note.md"), note);
}

#[test]
fn stress_saves_nothing_from_code_that_lost_an_include() {
    let tabs = fence("python tab", "n = 0\n--8<-- \"gone.py\"\nprint(n)") + &fence("python tab", "print(1)");
    let note = tabs + &fence("python generator", "print(1)");
    let site = TestSite::with_note(&note);
    site.run("stress note.md --save").exits(1).says("broken-include");
    assert_eq!(site.read("content/note.md"), note);
}
