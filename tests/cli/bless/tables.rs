use super::assert_changes;
use crate::checks::{DOUBLE, fence};

#[test]
fn only_wrong_cells_change_and_each_keeps_its_style() {
    let rows = [
        "| a | 1,000 |",
        "| b |   «9»→«1,002»   |",
        "| c | $«1{,}111»→«1{,}004»$ |",
        "| d | `«7»→«1006»` |",
        "| e | **«−5»→«−1008»**[^1] |",
    ];
    let input = fence("input", "500\n501\n502\n503\n-504");
    assert_changes(&format!(
        "{input}<!-- output: Twice -->\n| n | Twice |\n|-|-|\n{}\n\n{DOUBLE}\n[^1]: Note.\n",
        rows.join("\n")
    ));
}

#[test]
fn empty_and_missing_cells_follow_their_column() {
    let rows = "> | 1 | $2$ |\n> | 2 | «»→«$4$ »|\n> | 3 | «»→«$6$» |\n> | 4 |«»→« $8$ |»\n> | 5<br>6 | «?»→«10<br>12» |\n";
    assert_changes(&format!("> <!-- samples -->\n> | n | 2n |\n> |-|-|\n{rows}\n{DOUBLE}"));
}

#[test]
fn an_output_that_looks_like_markup_becomes_a_code_span() {
    let program = fence("python solution", "print('YES\\n*a*\\na|b\\n1,056\\n<b>\\n`')");
    let cells =
        ["YES", "`*a*`", r"`a\|b`", "`1,056`", "`<b>`", "`` ` ``"].map(|new| format!("| «?»→«{new}» |\n"));
    assert_changes(&format!("<!-- output: Out -->\n| Out |\n|-|\n{}\n{program}", cells.concat()));
}

#[test]
fn numbers_in_prose_follow_their_sample() {
    let prose = "É [«1,111»→«1,056»]{sample=a}, [$«0»→«1056»$]{sample=a}, [«?»→«1056»]{sample=a} and [1056]{sample=a}.";
    let (input, output) = (fence("input name=a", "1\n528"), fence("output", "«1111»→«2\n1056»"));
    assert_changes(&format!("{prose}\n\n{input}{output}[«5»→«1056»]{{sample=a}}\n\n{DOUBLE}"));
}
