//! What is run again, and what is not.

use super::{DOUBLE, doubling, sample, with_keys};
use crate::support::TestSite;

fn cached(site: &TestSite) -> Vec<bool> {
    site.check().runs().iter().map(|run| run["cached"] == true).collect()
}

#[test]
fn only_what_an_edit_touches_runs_again() {
    let note = doubling(&[("python tab", DOUBLE), ("python tab", "--8<-- \"other.py\"")]) + &sample("3", "6");
    let site = TestSite::new(&[
        ("content/note.md", &with_keys("time_limit: 2s", &note)),
        ("other.py", "print(int(input()) * 2)"),
    ]);
    assert_eq!(cached(&site), [false; 4]);
    site.replace("content/note.md", "```input", "More prose.\n\n```input");
    std::fs::rename(site.path("content/note.md"), site.path("content/moved.md")).unwrap();
    assert_eq!(cached(&site), [true; 4]);
    site.replace("content/moved.md", "2 * int", "+2 * int");
    assert_eq!(cached(&site), [false, false, true, true]);
    site.replace("other.py", "* 2", "<< 1");
    assert_eq!(cached(&site), [true, true, false, false]);
    site.replace("content/moved.md", "\n3\n", "\n03\n");
    assert_eq!(cached(&site), [true, false, true, false]);
    site.replace("content/moved.md", "2s", "3s");
    assert_eq!(cached(&site), [false; 4]);
    assert!(
        site.run("check --no-cache --format json").checked().runs().iter().all(|run| run["cached"] == false)
    );
}

#[test]
fn a_cached_failure_gives_the_same_message_at_its_new_line() {
    let site = TestSite::with_note(&doubling(&[
        ("python tab", "print(5)"),
        ("python tab", "1 / 0"),
        ("python tab", "1 +"),
        ("rust tab", "fn main() { panic!() }"),
        ("c tab", "int f(void); int main(void) { return f(); }"),
    ]));
    site.run("check").exits(1);
    site.write("content/note.md", format!("Prose.\n\n{}", site.read("content/note.md")));
    assert_eq!(cached(&site), [true; 5]);
    assert_eq!(
        site.check().diagnostics(),
        site.run("check --no-cache --format json").checked().diagnostics()
    );
}

#[test]
fn of_time_outs_only_an_expected_one_of_cpu_time_is_cached() {
    let (spins, sleeps) = ("while True: pass", "import time; time.sleep(60)");
    let expected = "python tab expect=time-limit";
    let blocks = [
        ("python tab", spins),
        (expected, sleeps),
        (expected, spins),
        ("python tab", "import not_installed_yet"),
    ];
    let site = TestSite::with_note(&with_keys("time_limit: 300ms", &doubling(&blocks)));
    site.run("check").exits(1);
    assert_eq!(cached(&site), [false, false, true, false]);
}

#[test]
fn the_site_is_the_same_whatever_the_cache_holds() {
    let site = TestSite::with_note(&doubling(&[
        ("python tab", DOUBLE),
        ("python tab expect=wrong-answer", "print(1)"),
    ]));
    site.run("build --no-cache -j 1").success();
    let clean = site.output();
    for _ in 0..2 {
        site.run("build").success();
        assert!(site.output() == clean);
    }
    site.run("build --no-verify").success();
    assert_eq!(site.page("note.html").attributes("article .code", "data-status"), ["not-verified"; 4]);
}
