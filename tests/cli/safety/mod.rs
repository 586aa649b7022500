//! Nothing of the user's is lost, and no page is stale or half written.

#[cfg(unix)]
mod accidents;
mod foreign_files;
mod saved_files;

use std::collections::BTreeMap;

use crate::support::{TestSite, files_in};

/// What the site's sources give with no cache and no earlier output.
fn clean_build(site: &TestSite) -> BTreeMap<String, Vec<u8>> {
    let elsewhere = TestSite::new(&[]);
    let mut build = site.command("build --no-cache --output");
    crate::support::Ran::of(build.arg(elsewhere.root())).success();
    files_in(elsewhere.root())
}

/// Names the files that differ, since their bytes are too many to print.
#[track_caller]
fn assert_same_files(actual: &BTreeMap<String, Vec<u8>>, expected: &BTreeMap<String, Vec<u8>>) {
    let differing: Vec<_> = actual
        .keys()
        .chain(expected.keys())
        .filter(|name| actual.get(*name) != expected.get(*name))
        .collect();
    assert!(differing.is_empty(), "these files differ: {differing:?}");
}
