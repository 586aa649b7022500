use super::{DOUBLE, assert_messages, fence};
use crate::support::TestSite;

fn samples_table(rows: &[(&str, &str)]) -> String {
    let rows: String = rows.iter().map(|(input, output)| format!("| {input} | {output} |\n")).collect();
    format!("<!-- samples -->\n| n | 2n |\n|---|---|\n{rows}\n{DOUBLE}")
}

#[test]
fn cells_are_read_as_people_type_them() {
    let outputs = [
        "1,056",
        "$1056$",
        "$1{,}056$",
        r"$1\,056$",
        "`1056`",
        "**1,056**",
        "1\u{202f}056",
        r"$\mathbf{1056}$",
    ];
    let mut rows = outputs.map(|output| ("528", output)).to_vec();
    rows.extend([("−1,000", "−2,000"), ("$-3$", "–6"), ("1<br>2", "2<br>4")]);
    assert_eq!(assert_messages(&samples_table(&rows), &[]).verdicts(), ["accepted"; 11]);
}

#[test]
fn what_only_looks_like_the_number_is_wrong() {
    for output in ["10,2", "10<sup>2</sup>", "$10^2$", "1 02", ""] {
        assert_messages(&samples_table(&[("51", output)]), &["wrong-answer 4"]);
    }
}

#[test]
fn a_wrong_cell_is_pointed_at_exactly() {
    let table = "<!-- output: $2n$ -->\n| é | $2n$ |\n|---|---|\n| é | 2 |\n| é | 5 |\n| é | 6 |\n\n";
    let checked = assert_messages(&(fence("input", "1\n2\n3") + table + DOUBLE), &["wrong-answer 11"]);
    assert_eq!(checked.diagnostics()[0]["column"], 7);
}

#[test]
fn a_comment_that_marks_no_column_is_a_warning() {
    for comment in ["output: Answr", "sample", "samples", "output Answer"] {
        let note = format!("<!-- {comment} -->\n| k | Answer | Note |\n|-|-|-|\n| 1 | 2 | 3 |\n");
        assert_messages(&note, &["bad-table 1"]);
    }
}

#[test]
fn a_number_in_prose_must_equal_its_samples_last_line() {
    let note = |prose: &str| {
        format!("{prose}\n\n{}{}{DOUBLE}", fence("input name=big", "1\n528"), fence("output", "2\n1056"))
    };
    assert_messages(&note("[1,056]{sample=big} or [$1056$]{sample=big}"), &[]);
    assert_messages(&note("[1056]{sample=bog}"), &["unchecked-number 1"]);
    let checked = assert_messages(&note("It is [2]{sample=big}."), &["wrong-number 1"]);
    assert_eq!(checked.diagnostics()[0]["column"], 8);
}

#[test]
fn tables_and_numbers_carry_their_status() {
    let named = fence("input name=one", "1") + &fence("output", "2");
    let site = TestSite::with_note(&format!("[2]{{sample=one}}\n\n{named}{}", samples_table(&[("4", "8")])));
    for (command, status) in [("build", "verified"), ("build --no-verify", "not-verified")] {
        site.run(command).success();
        assert_eq!(site.page("note.html").attributes(".claim, .checked-table", "data-status"), [status; 2]);
    }
}
