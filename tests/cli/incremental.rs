//! A rebuild, and the site that `watch` serves, are always what a clean build gives.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use fastrand::Rng;

use crate::support::{TestSite, assert_same_files, files_in};
use crate::watch::server::Server;

/// `ALGONOTES_SEEDS=200 cargo test random_changes` searches for longer.
const DEFAULT_SEEDS: u64 = 3;
const CHANGES_PER_SEED: usize = 25;

const NAMES: [&str; 9] = [
    "index",
    "bfs",
    "dfs",
    "graphs/index",
    "graphs/flow",
    "graphs/deep/cut",
    "数 论/gcd",
    "private/todo",
    "z",
];
const WORDS: [&str; 8] = ["heap", "trie", "lower_bound", "queue", "二分", "prefix", "sieve", "matching"];

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

fn random_block(rng: &mut Rng) -> String {
    let (word, name, n) = (pick(rng, &WORDS), pick(rng, &NAMES), rng.u8(1..5));
    match rng.u8(..10) {
        0 => format!("## The {word}"),
        1 => format!("See [it](</{name}.md#the-{word}>)."),
        2 => format!("See [it](</{name}.md>) and [[{word}]]."),
        3 => format!("It takes $\\cost{{n^{n}}}$ steps."),
        4 => format!("--8<-- \"parts/{n}.txt\""),
        5 => format!("![{word}](/picture-{n}.svg)"),
        6 => format!("!!! note \"{word}\"\n\n    ```cpp\n    int {word} = {n};\n    ```"),
        7 => format!("# {word} {n}"),
        _ => format!("A {word} holds {n} things."),
    }
}

fn random_note(rng: &mut Rng) -> String {
    let keys = [
        format!("title: {}\n", pick(rng, &WORDS)),
        format!("tags: [{}]\n", pick(rng, &WORDS)),
        format!("aliases: [{}]\n", pick(rng, &WORDS)),
        format!("order: {}\n", rng.u8(..4)),
        format!("date: 2024-03-0{}\n", rng.u8(1..9)),
    ];
    let keys: String = keys.into_iter().filter(|_| rng.bool()).collect();
    let blocks: Vec<String> = (0..rng.u8(1..6)).map(|_| random_block(rng)).collect();
    let (solver, sample) = match rng.u8(..12) {
        0 => ("solver: two-knights\n", "```input\n2\n```\n\n```output\n0\n7\n```\n"),
        1..4 => ("solver: two-knights\n", "```input\n2\n```\n\n```output\n0\n6\n```\n"),
        _ => ("", ""),
    };
    format!("---\nprivate: false\n{keys}{solver}---\n\n{}\n\n{sample}", blocks.join("\n\n"))
}

fn random_settings(rng: &mut Rng) -> String {
    let lines = [
        format!("title = '{}'\n", pick(rng, &WORDS)),
        "base_url = 'https://example.org/'\n".into(),
        "urls = 'directory'\n".into(),
        "exclude = ['deep/']\n".into(),
        format!("math.macros.cost = 'O(#1 + {})'\n", rng.u8(..3)),
    ];
    lines.into_iter().filter(|_| rng.bool()).collect()
}

/// Writes the file, or now and then deletes it.
fn write_or_remove(site: &TestSite, rng: &mut Rng, path: &str, text: String) {
    if rng.u8(..4) == 0 { _ = fs::remove_file(site.path(path)) } else { site.write(path, text) }
}

/// `privacy` allows changes that make a note private, which `watch` would go on showing.
fn change(site: &TestSite, rng: &mut Rng, privacy: bool) {
    let mut note = || loop {
        let name = pick(rng, &NAMES);
        if privacy || !name.starts_with("private") {
            return format!("content/{name}.md");
        }
    };
    let (path, other) = (note(), note());
    let old = fs::read_to_string(site.path(&path)).ok();
    let (word, n, block) = (pick(rng, &WORDS), rng.u8(1..5), random_block(rng));
    match (rng.u8(..14), old) {
        (0..3, Some(old)) => site.write(&path, format!("{old}\n{block}\n")),
        (3, Some(_)) => {
            fs::create_dir_all(site.path(&other).parent().unwrap()).unwrap();
            fs::rename(site.path(&path), site.path(&other)).unwrap();
        }
        (4, Some(_)) => fs::remove_file(site.path(&path)).unwrap(),
        (5 | 6, Some(old)) if privacy => {
            let (from, to) =
                if old.contains("private: true") { ("true", "false") } else { ("false", "true") };
            site.replace(&path, &format!("private: {from}"), &format!("private: {to}"));
        }
        (7, _) => write_or_remove(site, rng, &format!("content/parts/{n}.txt"), format!("## The {word}\n")),
        (8, _) => {
            write_or_remove(site, rng, &format!("content/picture-{n}.svg"), format!("<svg id='{word}'/>"))
        }
        (9, _) => {
            let settings = random_settings(rng);
            write_or_remove(site, rng, "algonotes.toml", settings);
        }
        (10, _) => {
            let file =
                pick(rng, &["themes/default/templates/parts/footer.html", "themes/default/assets/prose.css"]);
            write_or_remove(site, rng, file, format!("/* {word} */"));
        }
        (11, _) => {
            let entries = format!("- [{word}](<{}.md>)\n- [Search](bfs.md)\n", pick(rng, &NAMES));
            let file = pick(rng, &["content/SUMMARY.md", "static/robots.txt"]);
            write_or_remove(site, rng, file, entries);
        }
        _ => site.write(&path, random_note(rng)),
    }
}

/// Calls `compare` with a site after each of its changes, and with what `start` made of it.
fn after_random_changes<T>(
    privacy: bool,
    start: impl Fn(&TestSite) -> T,
    compare: impl Fn(&TestSite, &mut T),
) {
    let seeds = std::env::var("ALGONOTES_SEEDS").map_or(DEFAULT_SEEDS, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        let (site, mut rng) = (TestSite::new(&[]), Rng::with_seed(seed));
        for name in &NAMES[..5] {
            site.write(&format!("content/{name}.md"), random_note(&mut rng).replace("\n7\n", "\n6\n"));
        }
        let mut state = start(&site);
        for step in 0..CHANGES_PER_SEED {
            println!("seed {seed}, change {step}");
            change(&site, &mut rng, privacy);
            compare(&site, &mut state);
        }
    }
}

/// The lines of the messages that `-q` leaves.
fn messages_in(stderr: &str) -> Vec<&str> {
    stderr.lines().map(str::trim_end).filter(|line| !line.is_empty()).collect()
}

#[test]
fn after_random_changes_a_rebuild_is_a_clean_build() {
    after_random_changes(
        true,
        |site| site.output(),
        |site, last_good| {
            let (clean, files) = site.build_clean();
            let rebuilt = site.run("build -q");
            assert_eq!(
                (rebuilt.status, messages_in(&rebuilt.stderr)),
                (clean.status, messages_in(&clean.stderr))
            );
            if clean.status == Some(0) {
                *last_good = files;
            }
            assert_same_files(&site.output(), last_good);
            assert_eq!(site.run("check -q").stderr, clean.stderr);
        },
    );
}

#[test]
fn after_random_changes_watch_serves_a_clean_build() {
    after_random_changes(
        false,
        |site| (Server::start(site), BTreeMap::new()),
        |site, (server, earlier)| {
            let (clean, mut files) = site.build_clean();
            files.remove(".algonotes-manifest.json");
            server.settle();
            let shown = server.messages().join("\n");
            let (mut shown, mut expected) = (messages_in(&shown), messages_in(&clean.stderr));
            // The overlay puts errors and the saved file first.
            shown.sort_unstable();
            expected.sort_unstable();
            assert_eq!(shown, expected);
            if clean.status != Some(0) {
                return;
            }
            let get = |path: &str| {
                let encoded = percent_encoding::utf8_percent_encode(path, percent_encoding::NON_ALPHANUMERIC);
                server.get(&encoded.to_string().replace("%2F", "/"))
            };
            let served = files.keys().map(|path| (path.clone(), get(path).body)).collect();
            assert_same_files(&served, &files);
            for gone in earlier.keys().filter(|path| !files.contains_key(*path)) {
                let gone: &String = gone;
                assert_ne!(get(gone).status, 200, "{gone} is still served");
            }
            *earlier = files;
        },
    );
}

#[test]
fn an_edit_that_keeps_the_size_and_the_modification_time_is_seen() {
    let site = TestSite::new(&[
        ("content/note.md", "One. ![](a.svg)\n\n--8<-- \"part.txt\"\n"),
        ("content/part.txt", "One."),
        ("content/a.svg", "One."),
    ]);
    // Only a file that has been still for two seconds is remembered by its stamp.
    std::thread::sleep(Duration::from_millis(2200));
    site.run("build").success();
    for path in ["content/note.md", "content/part.txt", "content/a.svg"] {
        let modified = fs::metadata(site.path(path)).unwrap().modified().unwrap();
        site.replace(path, "One", "Two");
        File::options().write(true).open(site.path(path)).unwrap().set_modified(modified).unwrap();
        site.run("build").success();
        assert_same_files(&site.output(), &site.build_clean().1);
    }
    assert_eq!(site.read("output/a.svg"), "Two.");
}

#[test]
fn a_rebuild_rewrites_only_what_changed() {
    let site =
        TestSite::new(&[("content/a.md", "# A\n\nOne.\n\nThen $x$."), ("content/b.md", "# B\n\nTwo.")]);
    let times = || -> BTreeMap<String, SystemTime> {
        let time = |path: &str| fs::metadata(site.path("output").join(path)).unwrap().modified().unwrap();
        site.output().into_keys().map(|path| (path.clone(), time(&path))).collect()
    };
    site.run("build").success();
    let first = times();
    site.run("build").success();
    site.run("build --no-cache").success();
    assert_eq!(times(), first);

    site.replace("content/a.md", "$x$", "$y$");
    site.run("build").success();
    let mut rewritten = times();
    rewritten.retain(|path, time| first.get(path) != Some(time) && path.ends_with(".html"));
    assert_eq!(rewritten.into_keys().collect::<Vec<_>>(), ["a.html"]);
}

#[test]
fn the_cache_stops_growing() {
    let site = TestSite::new(&[]);
    let size_after = |editions: std::ops::Range<u32>| {
        for edition in editions {
            for note in 0..100 {
                site.write(&format!("content/{note}.md"), format!("Edition {edition} of note {note}."));
            }
            site.run("build").success();
        }
        let mut tables = files_in(&site.path(".algonotes"));
        // Stamps have a larger allowance than these few builds can fill.
        tables.remove("stamps");
        tables.values().map(Vec::len).sum::<usize>()
    };
    let (early, late) = (size_after(10..14), size_after(14..24));
    assert!(late < early * 5 / 4, "{early} bytes grew to {late}");
}

#[test]
fn a_cache_that_git_tracks_is_not_believed() {
    let site = TestSite::with_note("---\nsolver: two-knights\n---\n```input\n1\n```\n```output\n0\n```\n");
    let cached = || site.check().runs()[0]["cached"] == true;
    site.git("init -q");
    assert_eq!((cached(), cached()), (false, true));
    site.git("add --force .algonotes");
    assert!(!cached());
    site.run("check").success().says("git rm");
}
