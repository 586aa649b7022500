//! `measure`, its file, and the plot. Timings count CPU time, and the claims here are far from any border.

use crate::checks::fence;
use crate::support::TestSite;

const NOTE: &str = "content/note.md";
const FIGURES: &str = "content/note.measure.toml";
const GENERATOR: &str = "import sys\nprint(sys.argv[2])";

/// A C program that takes `steps` steps, a formula in `n`.
fn solution(flags: &str, steps: &str) -> String {
    let code = format!(
        "#include <stdio.h>\nint main(void) {{\n  long long n; volatile unsigned x = 1;\n  \
         if (scanf(\"%lld\", &n) != 1) return 1;\n  for (long long i = 0; i < {steps}; i++) x = x * 3 + 1;\n  \
         puts(\"done\");\n}}"
    );
    fence(&format!("c solution {flags}"), &code)
}

fn site(solutions: &[String]) -> TestSite {
    TestSite::with_note(&(solutions.concat() + &fence("python generator max_size=8", GENERATOR)))
}

/// A site with figures that do not depend on this machine: a quadratic's, for each solution.
fn site_with_figures(solutions: &[String]) -> TestSite {
    let site = site(solutions);
    site.run("measure note.md --time 1ms").success();
    let timings = [(1000, 1), (2000, 4), (4000, 16), (8000, 64), (16000, 256)]
        .map(|(size, ms)| format!("{{ size = {size}, input_bytes = 5, runs = 3, ms = {ms} }}"));
    let timings = format!("noise_ms = 0.1\ntimings = [{}]", timings.join(", "));
    let figures = site.read(FIGURES);
    site.write(FIGURES, &*regex::Regex::new(r"(?s)noise_ms.*?\n\]").unwrap().replace_all(&figures, timings));
    site
}

#[test]
fn true_claims_pass_and_a_false_one_fails() {
    let site = site(&[
        solution("title=Line complexity=n", "50 * n"),
        solution("title=Square complexity=\"O(n \\log n)\"", "n * n"),
        solution("title=Subsets complexity=2^n", "(1LL << (n < 60 ? n : 60))"),
    ]);
    let ran = site
        .run("measure note.md --time 10min")
        .exits(1)
        .says("Square grows clearly faster than `O(n \\log n)`");
    assert_eq!(ran.stderr.matches("error[").count(), 1, "{}", ran.stderr);
    assert_eq!(site.check().codes(), ["bad-complexity"]);
    site.replace(NOTE, "O(n \\log n)", "n^2");
    site.run("check").success();
    site.run("build").success();
    assert_eq!(site.page("note.html").texts(".plot-key b"), ["Line", "Square", "Subsets"]);
}

#[test]
fn it_says_when_it_cannot_tell() {
    site(&[solution("complexity=1", "1")]).run("measure note.md").success().says("cannot tell");
    let site = site(&[solution("complexity=n", "n * n")]);
    site.run("measure note.md --time 1ms").success().says("cannot tell").says("time budget ran out");
    site.replace(NOTE, "print(sys.argv[2])", "print(min(50, int(sys.argv[2])))");
    site.run("measure note.md").success().says("cannot tell").says("inputs stop growing");
}

#[test]
fn nothing_is_saved_if_something_is_broken() {
    let generator = fence("python generator", GENERATOR);
    let cases = [
        (fence("python solution", "pass"), "no generator"),
        (generator.clone(), "no solution"),
        (fence("python solution complexity=speedy", "pass") + &generator, "bad-complexity"),
        (fence("python solution", "exit(3)") + &generator, "runtime-error"),
        (fence("python solution", "pass") + &fence("python generator", "exit(3)"), "generator-failed"),
    ];
    for (note, reason) in cases {
        let site = TestSite::with_note(&note);
        site.run("measure note.md").exits(1).says(reason);
        assert!(!site.path(FIGURES).exists());
    }
}

#[test]
fn the_page_plots_the_saved_figures_and_lists_them() {
    let site = site_with_figures(&[
        solution("title=\"<i>Pairs\" complexity=n^2", "n"),
        solution("title=Secret hidden", "2"),
    ]);
    let figures = site.read(FIGURES);
    site.run("build").success();
    let page = site.page("note.html");
    assert_eq!(page.texts(".plot-key"), [" <i>Pairs: grows no faster than n²"]);
    let labels = page.texts("figure.plot > svg[role=img][aria-label] text");
    assert!(
        ["Input size n", "CPU time", "10 ms", "2,000"]
            .iter()
            .all(|label| labels.contains(&label.to_string()))
    );
    assert_eq!(page.texts("figure.plot tbody tr:last-child > *"), ["16,000", "256 ms"]);
    assert!(!site.read("output/note.html").contains("Secret"));
    assert!(site.output().keys().all(|file| !file.contains("measure")));
    assert_eq!(site.read(FIGURES), figures);
}

#[test]
fn figures_go_stale_with_the_code_and_not_with_the_prose() {
    let site = site_with_figures(&[solution("title=A", "n * n")]);
    let note = site.read(NOTE);
    let outcome = |note: String| {
        site.write(NOTE, note);
        site.run("build").success();
        (site.page("note.html").count("figure.plot"), site.check().codes().join(" "))
    };
    let moved = format!("Prose.\n\n{note}").replace("title=A", "title=B").replace('\n', "\r\n");
    assert_eq!(outcome(moved), (1, String::new()));
    for (old, new) in [("n * n", "n"), ("import sys", "import os, sys"), ("c solution", "c")] {
        let (plots, codes) = outcome(note.replace(old, new));
        assert!(plots == 0 && codes.contains("stale-measurement"), "{old}: {codes}");
    }
}

#[test]
fn a_damaged_file_is_a_warning() {
    let site = site_with_figures(&[solution("", "n")]);
    let figures = site.read(FIGURES);
    let damages = [
        ("version = 1", "version = 2"),
        ("ms = 4 ", "ms = nan "),
        ("size = 2000", "size = 0"),
        ("[[", "<<<"),
    ];
    for (old, new) in damages {
        site.write(FIGURES, figures.replace(old, new));
        site.run("build").success().says("bad-measurement");
        assert_eq!(site.page("note.html").count("figure.plot"), 0);
    }
}
