//! Nothing of the user's is lost, and no page is stale or half written.

#[cfg(unix)]
mod accidents;
mod foreign_files;
mod saved_files;

use std::collections::BTreeMap;

use crate::support::{TestSite, assert_same_files};

/// What the site's sources give with no cache and no earlier output.
fn clean_build(site: &TestSite) -> BTreeMap<String, Vec<u8>> {
    let (ran, files) = site.build_clean();
    ran.success();
    files
}
