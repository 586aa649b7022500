//! Toolchains that are missing, broken, replaced or hidden behind a version manager.

use std::ffi::OsString;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::{DOUBLE, assert_passes, doubling, fence, with_keys};
use crate::support::{Checked, Ran, TestSite};

pub fn script(folder: &Path, name: &str, text: &str) -> PathBuf {
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join(name), format!("#!/bin/sh\n{text}\n")).unwrap();
    fs::set_permissions(folder.join(name), fs::Permissions::from_mode(0o755)).unwrap();
    folder.join(name)
}

pub fn path_with(folder: &Path) -> OsString {
    env::join_paths([folder.to_owned()].into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap())))
        .unwrap()
}

fn check_with(site: &TestSite, folder: &Path, flags: &str) -> Checked {
    Ran::of(site.command(&format!("check --format json {flags}")).env("PATH", path_with(folder))).checked()
}

#[test]
fn a_missing_toolchain_fails_check_and_is_published_as_not_verified() {
    let site =
        TestSite::with_note(&doubling(&[("python tab", DOUBLE), ("cpp tab expect=compile-error", "no")]));
    assert_eq!(site.check().verdicts(), ["accepted", "compile-error"]);
    let without = |arguments| Ran::of(site.command(arguments).env("PATH", site.path("nowhere")));
    let checked = without("check --format json").exits(1).checked();
    assert_eq!((checked.verdicts(), checked.codes()), (vec!["not-run"; 2], vec!["missing-toolchain"; 2]));
    without("build").success().says("no `g++` or `clang++` on PATH");
    assert_eq!(site.page("note.html").attributes("article .code", "data-status"), ["not-verified"; 4]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_toolchain_that_breaks_under_confinement_is_not_the_notes_fault() {
    let folder = tempfile::tempdir().unwrap();
    let (bin, settings) = (folder.path().join("bin"), folder.path().join("settings"));
    fs::write(&settings, "").unwrap();
    let body = format!(
        "[ $1 = --version ] || cat {} || exit; PATH=/usr/bin:/bin exec cc \"$@\"",
        settings.display()
    );
    script(&bin, "gcc", &body);
    let right = "#include <stdio.h>\nint main(void) { puts(\"4\"); }";
    let site = TestSite::with_note(&doubling(&[("c tab", right), ("c tab expect=compile-error", "no")]));
    let checked = check_with(&site, &bin, "");
    assert_eq!((checked.verdicts(), checked.codes()), (vec!["not-run"; 2], vec!["not-run"; 2]));
    assert!(checked.diagnostics()[0]["message"].as_str().unwrap().contains("--no-sandbox"));
    assert_eq!(check_with(&site, &bin, "--no-sandbox").verdicts(), ["accepted", "compile-error"]);
}

#[test]
fn a_cached_check_starts_nothing_and_still_sees_a_manager_switch_versions() {
    let folder = tempfile::tempdir().unwrap();
    let (root, log) = (folder.path().display(), folder.path().join("log"));
    script(&folder.path().join("shims"), "python3", "exec pyenv exec python3");
    script(
        &folder.path().join("bin"),
        "pyenv",
        &format!("echo >> {root}/log; echo {root}/versions/$(cat {root}/version)/bin/$2"),
    );
    let install = |name: &str, version: &str, answer: u32| {
        let text = format!("echo >> {root}/log; [ $1 = --version ] && echo {version} || echo {answer}");
        script(&folder.path().join(format!("versions/{name}/bin")), "python3", &text);
    };
    install("old", "1.0", 4);
    install("newer", "2.0", 5);
    fs::write(folder.path().join("version"), "old").unwrap();
    let site = TestSite::with_note(&doubling(&[("python solution", DOUBLE)]));
    let check = || check_with(&site, &folder.path().join("shims"), "--no-sandbox");
    assert_passes(&check(), 1);
    fs::remove_file(&log).unwrap();
    assert_passes(&check(), 1);
    assert!(!log.exists());

    fs::write(folder.path().join("version"), "newer").unwrap();
    assert_eq!(check().verdicts(), ["wrong-answer"]);
    install("newer", "2.0.1", 4);
    assert_passes(&check(), 1);
}

#[test]
fn a_sites_files_do_not_choose_the_toolchain() {
    let site = TestSite::with_note(&doubling(&[
        ("python tab", DOUBLE),
        ("rust tab", "fn main() { println!(\"4\") }"),
    ]));
    site.write(".python-version", "no-such-version");
    site.write("rust-toolchain.toml", "[toolchain]\npath = '/no/such/toolchain'");
    assert_passes(&site.check(), 2);
}

#[test]
#[cfg(target_os = "linux")]
fn the_precompiled_header_is_made_when_it_pays_and_changes_no_verdict() {
    let cache = tempfile::tempdir().unwrap();
    let program = |body: &str| format!("// A comment.\n#include <bits/stdc++.h>\nint main() {{ {body} }}");
    let site = TestSite::with_note(&with_keys(
        "time_limit: 20s",
        &doubling(&[("cpp tab", &program("std::cout << 4;"))]),
    ));
    let check = || Ran::of(site.command("check --format json").env("XDG_CACHE_HOME", cache.path())).checked();
    let has_header =
        || walkdir::WalkDir::new(cache.path()).into_iter().flatten().any(|it| it.file_name() == "all.h.gch");
    assert_passes(&check(), 1);
    assert!(!has_header());

    let checks_bounds = format!(
        "#define _GLIBCXX_ASSERTIONS\n{}",
        program("std::vector<int> a(1); a.reserve(9); a[5] = 4; std::cout << a[5];")
    );
    let more = [program("std::cout << 5;"), program("std::cout << missing;"), checks_bounds];
    site.write(
        "content/note.md",
        site.read("content/note.md") + &more.map(|code| fence("cpp tab", &code)).concat(),
    );
    assert_eq!(check().verdicts(), ["accepted", "wrong-answer", "compile-error", "runtime-error"]);
    assert!(has_header());
}
