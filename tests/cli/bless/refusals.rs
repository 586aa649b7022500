use super::NOTE;
use crate::checks::{DOUBLE, fence, sample};
use crate::support::{TestSite, files_in};

#[track_caller]
fn assert_refuses(site: &TestSite, reason: &str) {
    let before = files_in(site.root());
    site.run("bless --no-cache").exits(1).says(reason);
    assert!(files_in(site.root()) == before, "a file changed");
}

#[test]
fn programs_that_disagree_leave_their_note_alone_but_not_the_others() {
    let note = [
        &sample("2", ""),
        &sample("3", ""),
        DOUBLE,
        &fence("python solution title=Square", "print(int(input()) ** 2)"),
    ];
    let site = TestSite::with_note(&note.concat());
    assert_refuses(&site, "Python and Square disagree on sample 2");
    site.write("content/other.md", sample("1", "") + DOUBLE);
    site.run("bless").exits(1);
    assert_eq!([site.read(NOTE), site.read("content/other.md")], [note.concat(), sample("1", "2") + DOUBLE]);
}

#[test]
fn nothing_is_written_without_a_sound_answer() {
    let table = "<!-- output: A -->\n| A |\n|-|\n| 0 |\n| 0 |\n\n";
    let cases = [
        (sample("1", "") + &fence("python solution", "print(2); exit(3)"), "runtime-error"),
        (sample("1", "") + DOUBLE + &fence("python solution", "print("), "compile-error"),
        (sample("1", ""), "no program"),
        (sample("1", "2") + &fence("python solution", "def main(): print(2)"), "prints nothing"),
        (fence("input", "1") + DOUBLE, "add an `output` fence"),
        (sample("--8<-- \"gone.txt\"", "1") + DOUBLE, "broken-include"),
        (fence("input", "1\n2\n3") + table + DOUBLE, "2 rows, and the output has 3 lines"),
        (format!("{DOUBLE}```input\n1\n```\n```output\n5\n"), "never closed"),
        (sample("1", "") + &fence("python solution", "print('--8' + '<-- \"x\"')"), "would not read as"),
    ];
    for (note, reason) in cases {
        assert_refuses(&TestSite::with_note(&note), reason);
    }
}

#[test]
fn an_include_is_written_only_if_it_is_one_samples_output() {
    let note = |input, output| sample(input, output) + DOUBLE;
    let shared = "--8<-- \"out.txt\"";
    let site = TestSite::new(&[
        (NOTE, &note("1", shared)),
        ("content/b.md", &note("2", shared)),
        ("out.txt", "2\n"),
    ]);
    assert_refuses(&site, "included more than once");
    let site = TestSite::new(&[(NOTE, &note("1", "--8<-- \"Makefile\"")), ("Makefile", "all:\n")]);
    assert_refuses(&site, "may hold more than an output");
    let site = TestSite::new(&[(NOTE, &note("1", "0\n--8<-- \"out.txt\"")), ("out.txt", "2\n")]);
    assert_refuses(&site, "several places");
}

#[test]
fn a_note_that_is_saved_while_its_programs_run_is_not_overwritten() {
    let site = TestSite::new(&[]);
    let path = site.path(NOTE);
    let note = sample("1", "")
        + &fence("python solution", &format!("open({path:?}, 'a').write('Typed.')\nprint(2)"));
    site.write(NOTE, &note);
    site.run("bless --no-sandbox").exits(1).says("changed while the programs ran");
    assert_eq!(site.read(NOTE), note + "Typed.");
}
