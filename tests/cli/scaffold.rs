//! `init` and `new`.

use crate::support::{Ran, TestSite, files_in};

const WORKFLOW: &str = ".github/workflows/notes.yml";

fn new_note(site: &TestSite, title: &str) -> String {
    Ran::of(site.command("new --").arg(title)).success().stdout.trim_end().to_owned()
}

#[test]
fn a_new_site_passes_check_with_no_toolchain() {
    let site = TestSite::new(&[]);
    site.run("init 'my notes'").success().says("watch --open -C 'my notes'");
    let checked =
        Ran::of(site.command("-C 'my notes' check --format json").env("PATH", "")).success().checked();
    assert_eq!(checked.verdicts(), ["accepted"]);
    site.run("-C 'my notes' build").success();
    assert!(site.read("my notes/output/first-note.html").contains("data-status=\"verified\""));
    assert!(site.read("my notes/.gitignore").contains("/output/"));
}

#[test]
fn the_workflow_has_full_history_and_distrusts_a_committed_cache() {
    let site = TestSite::new(&[]);
    site.run("init").success();
    let workflow: serde_json::Value = serde_saphyr::from_str(&site.read(WORKFLOW)).unwrap();
    let steps = workflow["jobs"]["check"]["steps"].as_array().unwrap();
    let step = |command| {
        steps.iter().position(|step| step["run"].as_str().is_some_and(|run| run.starts_with(command)))
    };
    assert_eq!(steps[0]["with"]["fetch-depth"], 0);
    assert!(
        [
            step("rm -rf .algonotes").unwrap(),
            step("algonotes check").unwrap(),
            step("algonotes build").unwrap()
        ]
        .is_sorted()
    );
    assert_eq!(workflow["jobs"]["publish"]["needs"], "check");
}

#[test]
fn init_changes_no_file_and_adds_no_examples_to_notes() {
    let own = [("algonotes.toml", "title = 'Mine'"), ("content/README.md", "Mine."), (".gitignore", "mine")];
    let site = TestSite::new(&own);
    site.run("init").success().says("Kept .gitignore");
    own.iter().for_each(|(path, text)| assert_eq!(site.read(path), *text));
    let files = files_in(site.root());
    assert!(files.len() == own.len() + 1 && files.contains_key(WORKFLOW));
    site.run("init").success().never_says("Created");
    assert_eq!(files_in(site.root()), files);
}

#[test]
fn init_leaves_a_mkdocs_project_its_settings_and_remembers_a_vault() {
    let mkdocs = TestSite::new(&[("mkdocs.yml", "site_name: Wiki"), ("docs/index.md", "Text.")]);
    mkdocs.run("init").success().says("Kept mkdocs.yml");
    assert!(!mkdocs.path("algonotes.toml").exists() && !mkdocs.path("content").exists());
    assert_eq!(new_note(&mkdocs, "Heaps"), "docs/heaps.md");

    let vault = TestSite::new(&[("Heaps.md", "Text.")]);
    vault.run("init --content .").success();
    vault.run("build").success();
    assert_eq!(vault.page("Heaps.html").texts("article h1"), ["Heaps"]);
}

#[test]
fn any_title_names_a_safe_file_and_reads_back_the_same() {
    let long = "长".repeat(200);
    let titles = [
        ("Binary search", "binary-search"),
        ("Dijkstra's \"trick\": #1", "dijkstras-trick-1"),
        ("0/1 Knapsack", "0-1-knapsack"),
        ("../../escape\\me", "escape-me"),
        ("二分查找：入门", "二分查找-入门"),
        ("C++", "c-plus-plus"),
        ("C#", "c-sharp"),
        ("A*", "a-star"),
        ("__init__ & <b>[x](y) &amp; *z* $5", "init-b-x-y-amp-z-star-5"),
        ("{{ date }}", "date"),
        ("- null", "null"),
        ("Index", "index-note"),
        ("CON", "con-note"),
        ("???", "note"),
        (&long, &long[..120]),
    ];
    let site = TestSite::new(&[]);
    titles.iter().for_each(|(title, slug)| assert_eq!(new_note(&site, title), format!("content/{slug}.md")));
    site.run("check").success();
    site.run("build").success();
    for (title, slug) in titles {
        assert_eq!(site.page(&format!("{slug}.html")).texts("article h1"), [title]);
    }
}

#[test]
fn a_title_may_hold_a_formula() {
    let site = TestSite::new(&[]);
    assert_eq!(new_note(&site, r"Sorting in $n \log n$"), "content/sorting-in-n-log-n.md");
    site.run("build").success();
    assert_eq!(site.page("sorting-in-n-log-n.html").count("article h1 .katex"), 1);
}

#[test]
fn new_overwrites_nothing_and_stays_in_the_content_folder() {
    let site = TestSite::new(&[("content/heaps.md", "Mine."), ("content/Tries.markdown", "Mine.")]);
    site.run("new Heaps").exits(2).says("content/heaps.md already exists");
    site.run("new tries").exits(2).says("content/Tries.markdown already exists");
    for arguments in
        ["new", "new ' '", "new A --today", "new A --in ..", "new A --in a/../../b", "new A --in .git"]
    {
        site.run(arguments).exits(2);
    }
    assert_eq!(files_in(site.root()).into_values().collect::<Vec<_>>(), [b"Mine.", b"Mine."]);
    assert_eq!(site.run("new Heaps --in trees/").success().stdout, "content/trees/heaps.md\n");
}

#[test]
fn todays_note_is_private_dated_and_made_once() {
    let site = TestSite::with_note("Public.");
    let path = site.run("new --today").success().stdout.trim_end().to_owned();
    let date =
        path.strip_prefix("content/private/journal/").unwrap().trim_end_matches(".md").replace('/', "-");
    assert!(
        date.parse::<jiff::civil::Date>().is_ok() && site.read(&path).contains(&format!("date: {date}\n"))
    );
    site.run(&format!("check {path}")).success();
    site.write(&path, "A secret.");
    site.run("new --today").success();
    assert_eq!(site.read(&path), "A secret.");
    site.run("build").success();
    assert!(site.output().keys().all(|name| !name.contains("journal")));
}

#[test]
fn a_site_overrides_each_template() {
    let site = TestSite::new(&[
        ("themes/default/scaffold/note.md", "\u{feff}# {{ title }}\r\n"),
        ("themes/default/scaffold/journal.md", "Dear diary"),
        ("themes/default/scaffold/site/content/index.md", "Home of {{ title }}"),
        ("themes/default/scaffold/site/dot-editorconfig", "{{ kept }}"),
    ]);
    site.run("init").success();
    assert_eq!([site.read("content/index.md"), site.read(".editorconfig")], ["Home of Notes", "{{ kept }}"]);
    assert_eq!(site.read(&new_note(&site, "Heaps")), "# Heaps\n");
    assert_eq!(site.read(site.run("new --today").success().stdout.trim_end()), "Dear diary");

    site.write("themes/default/scaffold/note.md", "Fine\n{{ titel }}");
    site.run("new Tries").exits(2).says("themes/default/scaffold/note.md:2");
    assert!(!site.path("content/tries.md").exists());
}
