//! What a cold build costs when its input is ten times as large.

use fastrand::Rng;

use crate::notes;
use crate::site::Site;

pub fn run() {
    println!("{:24} {:>8} {:>8} {:>6} {:>8} {:>8} {:>6}", "", "s", "10× s", "ratio", "MB", "10× MB", "ratio");
    compare("notes", 1000, |count| Site::new(notes::collection(count)));
    compare("sections in a note", 300, |count| one_note("", notes::prose, count));
    compare("formula pairs in a note", 500, |count| one_note("", notes::formulas, count));
    compare("tab groups in a note", 100, |count| one_note("", notes::tabs, count));
    compare("samples in a note", 50, |count| one_note("---\nsolver: tree-find\n---\n", notes::sample, count));
}

fn one_note(front_matter: &str, part: fn(&mut Rng) -> String, count: usize) -> Site {
    Site::new([("content/note.md".into(), format!("{front_matter}{}", notes::repeated(part, count)))])
}

fn compare(what: &str, count: usize, site: impl Fn(usize) -> Site) {
    let [small, large] = [count, count * 10].map(|count| site(count).cold_build());
    println!(
        "{:24} {:8.3} {:8.3} {:6.1} {:8.0} {:8.0} {:6.1}",
        format!("{count} {what}"),
        small.seconds,
        large.seconds,
        large.seconds / small.seconds,
        small.megabytes,
        large.megabytes,
        large.megabytes / small.megabytes
    );
}
