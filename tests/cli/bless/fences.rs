use super::{NOTE, assert_blesses, assert_changes};
use crate::checks::{DOUBLE, fence, sample};
use crate::support::TestSite;

const KNIGHTS: &str = "---\nsolver: two-knights\n---\n\n";

#[test]
fn wrong_and_empty_outputs_are_filled_and_right_ones_are_left() {
    let note =
        |wrong, empty| [KNIGHTS, &sample("2", wrong), &sample("1", empty), &sample("2", "0  \n 6")].concat();
    assert_blesses(&note("0\n7\n8", ""), &note("0\n6", "0"));
}

#[test]
fn every_way_of_saving_a_file_is_kept() {
    for line_end in ["\r\n", "\r"] {
        let note = |output| {
            format!("\u{feff}{KNIGHTS}é  \n\n{}", sample("2", output).trim_end()).replace('\n', line_end)
        };
        assert_blesses(&note("1"), &note("0\n6"));
    }
    assert_changes(&format!("{KNIGHTS}```input\r\n2\n```\n```output\r\n«1\r\n»→«0\r\n6\r\n»```\nEnd\r\n"));
}

#[test]
fn outputs_keep_the_margins_of_what_they_stand_in() {
    let program = fence("python solution", "print('a\\n\\n b')");
    let containers = [
        ("!!! note\n", "    ", "    "),
        ("!!! note\n", "\t", "\t"),
        ("=== \"Sample\"\n", "    ", "    "),
        ("> [!TIP]\n", "> ", "> "),
        ("", "- ", "  "),
        ("", "> 10. > ", ">     > "),
        ("", "  ", "  "),
    ];
    for (opening, first, margin) in containers {
        let new = format!("{margin}a\n{}\n{margin} b\n", margin.trim_end());
        assert_changes(&format!(
            "{opening}{first}```output\n«{margin}old\n»→«{new}»{margin}```\n\n{program}"
        ));
    }
    assert_changes(&format!(">```output\n«»→«>a\n>\n>  b\n»>```\n\n{program}"));
}

#[test]
fn a_fence_grows_around_an_output_that_holds_one() {
    let program = fence("python solution", "print('`' * 4); print('~' * 3)");
    assert_changes(&format!("«```»→«`````»output title=x\n«»→«````\n~~~\n»«```»→«`````»\n\n{program}"));
    assert_changes(&format!("«~~~»→«~~~~»output\n«»→«````\n~~~\n»~~~~~\n\n{program}"));
}

#[test]
fn included_outputs_are_written_where_they_are_kept() {
    let includes = ["--8<-- \"old.txt\"", "--8<-- \"empty.txt\"", "--8<-- \"parts.txt:two\""];
    let note = format!(
        "{KNIGHTS}!!! note\n    --8<-- \"inc/sample.md\"\n\n{}",
        includes.map(|it| sample("2", it)).concat()
    );
    let parts = |two| format!("x\n--8<-- [start:two]\n{two}\n--8<-- [end:two]\ny");
    let site = TestSite::new(&[
        (NOTE, &note),
        ("inc/sample.md", &sample("2", "1")),
        ("content/old.txt", "1\r\n2\r\n3"),
        ("empty.txt", ""),
        ("parts.txt", &parts("1")),
    ]);
    site.run("bless").success().says("Blessed 4 outputs");
    let files =
        [NOTE, "inc/sample.md", "content/old.txt", "empty.txt", "parts.txt"].map(|file| site.read(file));
    assert_eq!(files, [note, sample("2", "0\n6"), "0\r\n6\r\n".into(), "0\n6\n".into(), parts("0\n6")]);
    site.run("check").success();
}

#[cfg(unix)]
#[test]
fn a_symlink_and_a_files_mode_stay() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    let site = TestSite::with_note(&(sample("1", "") + DOUBLE));
    fs::set_permissions(site.path(NOTE), Permissions::from_mode(0o640)).unwrap();
    symlink("note.md", site.path("content/link.md")).unwrap();
    site.run("bless").success();
    assert_eq!(site.read(NOTE), sample("1", "2") + DOUBLE);
    assert!(site.path("content/link.md").is_symlink());
    assert_eq!(fs::metadata(site.path(NOTE)).unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(fs::read_dir(site.path("content")).unwrap().count(), 2);
}

#[test]
fn a_program_that_is_meant_to_fail_is_no_reference_and_no_objection() {
    let wrong = fence("python solution expect=wrong-answer", "print(0)");
    assert_changes(&format!("{wrong}{}{DOUBLE}", sample("1", "«0»→«2»")));
}

#[test]
fn with_a_checker_any_right_answer_stays_and_an_empty_one_is_filled() {
    let programs = [
        fence("python solution", "print(2)"),
        fence("python solution", "print(4)"),
        fence(
            "python checker",
            "import sys\nsys.exit(open(sys.argv[2]).read().strip() not in ('2', '4', '6'))",
        ),
    ];
    assert_changes(&format!(
        "{}```input\n1\n```\n```output\n«»→«2\n»```\n{}",
        sample("1", "6"),
        programs.concat()
    ));
}

#[test]
fn paths_choose_the_notes_and_a_private_one_must_be_named() {
    let note = format!("{KNIGHTS}{}", sample("1", "9"));
    let site =
        TestSite::new(&[("content/a.md", &note), ("content/b.md", &note), ("content/private/c.md", &note)]);
    let is_blessed = || ["a", "b", "private/c"].map(|name| site.read(&format!("content/{name}.md")) != note);
    site.run("bless nowhere.md").exits(2);
    site.run("bless content/a.md").success();
    assert_eq!(is_blessed(), [true, false, false]);
    site.run("bless").success();
    assert_eq!(is_blessed(), [true, true, false]);
    site.run("bless content/private/c.md").success();
    assert_eq!(is_blessed(), [true; 3]);
}
