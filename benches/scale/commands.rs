//! The other commands, on a small input and on a large one.

use crate::notes;
use crate::site::{Cost, Site};

const CACHE: &[&str] = &[".algonotes"];

pub fn run() {
    let show =
        |what: &str, cost: Cost| println!("{what:36} {:8.3} s {:6.0} MB", cost.seconds, cost.megabytes);
    show("--help", Site::new([]).cost("--help", &[]));
    for count in [10, 5000] {
        let site = Site::new(notes::collection(count));
        show(&format!("check, {count} notes, cold"), site.cost("check", CACHE));
        show(&format!("check, {count} notes, warm"), site.cost("check", &[]));
        let site = Site::new([("wiki.xml".into(), notes::wiki_export(count))]);
        show(&format!("import, {count} pages"), site.cost("import wiki.xml", &["content"]));
    }
    for count in [5, 500] {
        let note = format!("---\nsolver: tree-find\n---\n{}", notes::repeated(notes::sample, count));
        let site = Site::new([("content/note.md".into(), note)]);
        show(&format!("bless, {count} samples"), site.cost("bless", CACHE));
    }
}
