use super::{DOUBLE, assert_messages, fence, sample};

#[test]
fn numbered_fences_pair_by_number() {
    let fences = [("input1", "1"), ("input2", "5"), ("output2", "10"), ("output1", "2")];
    let note = fences.map(|(info, text)| fence(info, text)).concat() + DOUBLE;
    assert_eq!(assert_messages(&note, &[]).verdicts(), ["accepted"; 2]);
}

#[test]
fn an_input_needs_exactly_one_output() {
    assert_messages(&(fence("input", "1") + &sample("2", "4") + DOUBLE), &["unpaired-sample 1"]);
    assert_messages(&(sample("2", "4") + &fence("output", "4") + DOUBLE), &["unpaired-sample 9"]);
    assert_messages(&(fence("input ignore", "1") + &sample("2", "4") + DOUBLE), &[]);
}

#[test]
fn a_lone_output_is_a_sample_only_in_a_note_that_asks_for_a_run() {
    let checked = assert_messages(&(fence("output", "hi") + &fence("python solution", "print('hi')")), &[]);
    assert_eq!(checked.verdicts(), ["accepted"]);
    let checked = assert_messages(&(fence("python", "print('hi')") + &fence("output", "bye")), &[]);
    assert!(checked.runs().is_empty());
}

#[test]
fn what_cannot_be_checked_fails_check() {
    assert_messages(&(sample("1", "2") + &fence("python", "print(2)")), &["unchecked-sample 5"]);
    assert_messages("---\nsolver: two-knights\n---\n", &["nothing-to-run 2"]);
    assert_messages(&(fence("cobol tab", "DISPLAY 2") + &sample("1", "2") + DOUBLE), &["unknown-language 1"]);
}

#[test]
fn a_block_belongs_to_the_nearest_problem_around_it() {
    let note = format!(
        "---\nproblems:\n  knights: {{solver: two-knights}}\n---\n\n{}{DOUBLE}\n## Knights\n\n### Deeper\n\n{}## After\n\n{}",
        sample("1", "2"),
        sample("2", "0\n6"),
        sample("4", "8"),
    );
    let checked = assert_messages(&note, &[]);
    let mut programs: Vec<_> = checked.runs().iter().map(|run| run["program"].as_str().unwrap()).collect();
    programs.sort();
    assert_eq!(programs, ["Python", "Python", "two-knights"]);
    assert_messages(
        "---\nproblems:\n  nights: {solver: two-knights}\n---\n## Knights\n",
        &["unknown-problem 3"],
    );
}
