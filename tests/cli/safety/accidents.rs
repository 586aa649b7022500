//! Kills, full disks, missing rights, damaged caches and builds that overlap.

use std::fs;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use super::{assert_same_files, clean_build};
use crate::support::{BINARY, Ran, TestSite, files_in};

const NOTES: usize = 40;
const NOBODY: u32 = 65_534;

/// Rewrites every note. Half of them change their names from one edition to the next.
fn write_edition(site: &TestSite, edition: usize) {
    fs::remove_dir_all(site.path("content")).ok();
    for number in 0..NOTES {
        let name = format!("content/{}/{}.md", number % 4, number + number % 2 * edition * NOTES);
        site.write(&name, format!("# Note {number}\n\nEdition {edition} has $x^{{{number}}}$.\n"));
    }
}

/// Built once, and edited since.
fn edited_site() -> TestSite {
    let site = TestSite::new(&[("output/CNAME", "mine")]);
    write_edition(&site, 0);
    site.run("build").success();
    write_edition(&site, 1);
    site
}

#[track_caller]
fn assert_next_build_is_right(site: &TestSite) {
    site.run("build").success();
    let mut output = site.output();
    assert_eq!(output.remove("CNAME").unwrap(), b"mine");
    assert_same_files(&output, &clean_build(site));
}

#[test]
fn a_build_killed_at_any_moment_leaves_whole_files() {
    let site = edited_site();
    let old = site.output();
    let started = Instant::now();
    let new = clean_build(&site);
    let whole_build = started.elapsed();
    // Writing is a small part of a build, so most kills are timed from its start.
    let while_reading = [0, 1, 2, 3].map(|quarters| (false, whole_build * quarters / 4));
    let while_writing = [0, 1, 2, 4, 6, 9, 13, 20].map(|steps| (true, Duration::from_micros(500) * steps));
    for (waits, delay) in while_reading.into_iter().chain(while_writing) {
        write_edition(&site, 1);
        let notes = files_in(&site.path("content"));
        let mut build = site.command("build").stderr(Stdio::null()).spawn().unwrap();
        while waits && !site.path("output/.algonotes-staging").exists() && build.try_wait().unwrap().is_none()
        {
            std::thread::yield_now();
        }
        std::thread::sleep(delay);
        build.kill().unwrap();
        build.wait().unwrap();

        assert_same_files(&files_in(&site.path("content")), &notes);
        for (name, bytes) in site.output().iter().filter(|(name, _)| !name.starts_with(".algonotes-")) {
            assert!(old.get(name) == Some(bytes) || new.get(name) == Some(bytes), "{name} is half written");
        }
        // Going back shows whether the killed build left a page that the manifest does not know.
        write_edition(&site, 0);
        site.run("build").success();
        assert_same_files(&site.output(), &old);
    }
}

#[test]
fn a_full_disk_changes_nothing() {
    let site = edited_site();
    let before = site.output();
    let mut build = Command::new("sh");
    // With the signal ignored, a write past the limit fails as it does on a full disk.
    build.args(["-c", "trap '' XFSZ; ulimit -f 1; exec \"$0\" build", BINARY]).current_dir(site.root());
    Ran::of(&mut build).exits(2).says("cannot write");
    assert_same_files(&site.output(), &before);
    assert_next_build_is_right(&site);
}

/// Root may write anywhere, so root runs a copy of the binary as another user.
fn build_with_read_only(site: &TestSite, folder: &str) -> Ran {
    let chmod = |mode, path| Ran::of(Command::new("chmod").args(["-R", mode]).arg(site.path(path))).success();
    let mut build = site.command("build");
    let is_root = std::os::unix::fs::MetadataExt::uid(&site.root().metadata().unwrap()) == 0;
    if is_root {
        Ran::of(Command::new("cp").arg(BINARY).arg(site.path("algonotes"))).success();
        build = Command::new(site.path("algonotes"));
        build.arg("build").current_dir(site.root()).uid(NOBODY).gid(NOBODY);
    }
    chmod("a+rwX", "");
    chmod("a-w", folder);
    let ran = Ran::of(&mut build);
    chmod("u+w", folder);
    ran
}

#[test]
fn a_read_only_output_folder_is_an_error_that_names_it() {
    let site = edited_site();
    let before = site.output();
    build_with_read_only(&site, "output").exits(2).says("output").says("ermission denied");
    assert_same_files(&site.output(), &before);
    build_with_read_only(&site, "output/1").exits(2).says("output/1");
    assert_next_build_is_right(&site);
}

#[test]
fn a_read_only_cache_stops_nothing() {
    let site = edited_site();
    build_with_read_only(&site, ".algonotes").success();
    assert!(site.read("output/0/0.html").contains("Edition 1"));
    assert_next_build_is_right(&site);
}

#[test]
fn a_damaged_cache_changes_no_page_and_no_verdict() {
    let sample = |answer| {
        format!("---\nsolver: two-knights\n---\n\n$a+b$\n\n```input\n1\n```\n\n```output\n{answer}\n```\n")
    };
    let site = TestSite::new(&[
        ("output/CNAME", "mine"),
        ("content/a.md", &sample(0)),
        ("content/private/b.md", &sample(1)),
    ]);
    let damages: [fn(&mut Vec<u8>); 4] = [
        |bytes| bytes.clear(),
        |bytes| bytes.truncate(bytes.len() / 2),
        |bytes| bytes.fill(0xff),
        |bytes| bytes.iter_mut().skip(40).step_by(17).for_each(|byte| *byte ^= 1),
    ];
    for damage in damages {
        site.run("build").success();
        site.run("check content/private/b.md").exits(1);
        let cache = files_in(&site.path(".algonotes"));
        assert!(cache.len() > 1);
        for (name, mut bytes) in cache {
            damage(&mut bytes);
            site.write(&format!(".algonotes/{name}"), bytes);
        }
        site.run("check content/private/b.md").exits(1).says("wrong-answer");
        fs::remove_file(site.path("output/a.html")).unwrap();
        assert_next_build_is_right(&site);
    }
}

#[test]
fn builds_at_once_all_succeed() {
    let site = edited_site();
    std::thread::scope(|scope| {
        for arguments in ["build", "build --no-cache", "check", "build"] {
            scope.spawn(|| site.run(arguments).success());
        }
    });
    let output = site.output();
    assert_next_build_is_right(&site);
    assert_same_files(&site.output(), &output);
}
