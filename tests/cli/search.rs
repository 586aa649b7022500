//! The search index's files. `tests/browser/search.test.js` covers what they find.

use std::collections::BTreeMap;

use crate::support::{TestSite, files_in};

fn index(site: &TestSite) -> BTreeMap<String, String> {
    site.run("build --no-verify").success();
    let files = files_in(&site.path("output/assets/search"));
    files.into_iter().map(|(name, bytes)| (name, String::from_utf8(bytes).unwrap())).collect()
}

fn index_text(note: &str) -> String {
    index(&TestSite::with_note(note)).into_values().collect()
}

#[test]
fn what_the_page_does_not_show_is_not_indexed() {
    let index = index_text(
        "Shown %% remark %% <!-- aside -->\n\n```python hidden title=\"caption\"\nconcealed = 1\n```\n\n\
         ```python tab=\"Visible\"\nx = 1\n```\n\n```python tab=\"Veiled\" hidden\nx = 2\n```\n\n\
         <div hidden>covered</div>\n\nIt is <span style=\"display: none\">unseen</span>.\n",
    )
    .to_lowercase();
    assert!(index.contains("shown") && index.contains("visible"));
    for word in ["remark", "aside", "caption", "concealed", "veiled", "covered", "unseen"] {
        assert!(!index.contains(word), "{word}");
    }
}

#[test]
fn blocks_separate_words_and_emphasis_does_not() {
    let index = index_text(
        "<p>one</p><p>two<br>three</p>\n\n|four|five|\n|-|-|\n|six|seven|\n\n- eight\n- nine\n\n**B**readth $\\log n$",
    );
    for word in ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "breadth", "log"] {
        assert!(index.contains(&format!("[\"{word}\",[")), "{word}");
    }
    assert!(!index.contains("\\\\log"));
}

#[test]
fn the_index_holds_no_markup() {
    let index = index_text("---\ntitle: '`</script><b>`'\n---\n## `<i>`\n\n`<img src=x>`");
    assert!(index.contains("img src=x") && !index.contains('<'));
}

#[test]
fn an_edit_changes_few_files_and_never_reuses_a_name() {
    let site = TestSite::new(&[]);
    let mut random = fastrand::Rng::with_seed(1);
    for number in 0..100 {
        let word = |_| (0..3).map(|_| random.lowercase()).chain([' ']).collect::<String>();
        site.write(&format!("content/{number}.md"), (0..800).map(word).collect::<String>());
    }
    let before = index(&site);
    site.write("content/7.md", format!("Narwhal {}", site.read("content/7.md")));
    let after = index(&site);
    let changed: Vec<_> = after.keys().filter(|name| before.get(*name) != after.get(*name)).collect();
    assert!(after.len() > 40 && changed.len() <= 4, "{changed:?} of {}", after.len());
    assert!(changed.iter().all(|name| *name == "index.js" || !before.contains_key(*name)));
}
