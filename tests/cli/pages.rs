//! The markup of a note's page, which tools and themes rely on.

use std::io::Write;

use flate2::{Compression, write::GzEncoder};

use crate::support::{Page, TestSite};

const DOUBLE: &str = "```python solution\nprint(int(input()) * 2)\n```\n";
const SAMPLE: &str = "```input name=main\n21\n```\n\n```output\n42\n```\n";

fn built(note: &str, command: &str) -> Page {
    let site = TestSite::with_note(note);
    site.run(command).success();
    site.page("note.html")
}

fn page(note: &str) -> Page {
    built(note, "build --no-verify")
}

#[test]
fn the_one_article_holds_the_note_and_nothing_else() {
    let site = TestSite::new(&[
        (
            "content/note.md",
            "---\ntags: [tag]\nauthor: Ada\n---\n# Title\n\n## One\n\n## Two\n\n<article>Own</article>\n",
        ),
        ("content/other.md", "[Note](note.md)\n"),
    ]);
    site.run("build").success();
    let articles = site.page("note.html").texts("article");
    assert_eq!(articles.len(), 1);
    assert_eq!(articles[0].split_whitespace().collect::<Vec<_>>(), ["Title", "One", "Two", "Own"]);
}

#[test]
fn a_blocks_text_is_its_code_whatever_its_display_flags() {
    let code = "\nif (a < b && c) {\n\treturn \"</code>\";\n}\n";
    let page = page(&format!("```cpp title=\"<a>.cpp\" linenums hl_lines=\"2-3\"\n{code}```\n"));
    assert_eq!(page.texts("article pre > code.language-cpp"), [code]);
    assert_eq!(page.texts(".code-title"), ["<a>.cpp"]);
    assert_eq!(page.texts(".marked"), ["if (a < b && c) {\n", "\treturn \"</code>\";\n"]);
    assert_eq!(page.count("[data-numbered] .line"), 4);
}

#[test]
fn only_what_ran_is_marked_verified() {
    let note = format!(
        "{SAMPLE}\n{DOUBLE}\n```cpp\nint x;\n```\n\n```text\nplain\n```\n\nIt is [42]{{sample=main}}.\n\n\
         <!-- samples -->\n\n| n | twice |\n|---|---|\n| 1 | 2 |\n\nPlain:\n\n| a |\n|---|\n| b |\n"
    );
    let verified = built(&note, "build");
    assert_eq!(
        verified.attributes("article [data-status]", "data-status"),
        ["verified", "verified", "verified", "not-verified", "verified", "verified"]
    );
    assert_eq!(verified.count(".status.verified"), 3);
    assert_eq!(page(&note).attributes("article [data-status]", "data-status"), ["not-verified"; 6]);
}

#[test]
fn a_notes_own_html_cannot_claim_a_status() {
    let page = page("<div data-status=\"verified\">Trust me</div>\n");
    assert_eq!(page.texts("article div"), ["Trust me"]);
    assert_eq!(page.count("[data-status]"), 0);
}

#[test]
fn hidden_blocks_and_their_tabs_leave_no_trace() {
    let site = TestSite::with_note(
        "```python tab=\"Secret\" hidden\nsecret = 1\n```\n\n```cpp tab\nint shown;\n```\n\nText.\n\n\
         ```python tab=\"Secret\" hidden\nsecret = 2\n```\n",
    );
    site.run("build --no-verify").success();
    assert!(!site.read("output/note.html").to_lowercase().contains("secret"));
    assert_eq!(site.page("note.html").texts(".tabs > .tab-label.selected"), ["C++"]);
    assert_eq!(site.page("note.html").count(".tabs"), 1);
}

#[test]
fn an_output_moves_beside_its_input_but_never_past_prose() {
    let page = page(
        "```input1\na\n```\n\n```input2\nb\n```\n\n```output1\nA\n```\n\n```output2\nB\n```\n\n\
         ```input3\nc\n```\n\nIt gives:\n\n```output3\nC\n```\n",
    );
    assert_eq!(page.texts(".sample code"), ["a\n", "A\n", "b\n", "B\n"]);
    assert_eq!(page.texts("article > .code code"), ["c\n", "C\n"]);
}

#[test]
fn a_picture_stands_beside_its_text_and_a_diagram_in_its_place() {
    let page =
        page("```input view=grid\n.#\n#.\n```\n\n```output\n1\n```\n\n```dot\ndigraph { a -> b }\n```\n");
    assert_eq!(page.count(".pictured > pre + .drawing > svg"), 1);
    assert_eq!(page.count(".diagram svg"), 1);
    assert_eq!(page.texts("pre"), [".#\n#.\n", "1\n"]);
}

#[test]
fn what_cannot_be_drawn_stays_text_with_a_warning() {
    let site = TestSite::with_note("```dot\ndigraph {{{\n```\n");
    site.run("build").success().says("bad-picture");
    assert_eq!(site.page("note.html").texts("pre"), ["digraph {{{\n"]);
}

#[test]
fn a_broken_link_is_kept_and_marked_and_a_private_one_has_no_url() {
    let site = TestSite::new(&[
        ("content/note.md", "[lost](lost.md) [hidden](private/diary.md) [[javascript:alert(1)|odd]]\n"),
        ("content/private/diary.md", "Mine.\n"),
    ]);
    site.run("build").success();
    let page = site.page("note.html");
    assert_eq!(page.attributes("article a", "href"), ["lost.md"]);
    assert_eq!(page.texts("article a[data-broken][href]"), ["lost"]);
    assert!(page.texts("article")[0].contains("hidden"));
    assert!(!site.read("output/note.html").contains("diary"));
}

#[test]
fn images_load_lazily_and_always_have_an_alt() {
    let page = page("![A tree](https://example.com/a.png) <img src=\"https://example.com/b.png\">\n");
    assert_eq!(page.attributes("article img[loading=lazy]", "alt"), ["A tree", ""]);
}

#[test]
fn the_table_of_contents_keeps_math_and_drops_links() {
    let page =
        page("# Title\n\n## In $O(n)$[^1]\n\n#### [`sort`](https://example.com)\n\n## Last\n\n[^1]: Note.\n");
    assert_eq!(page.attributes(".toc li", "class"), ["depth-0", "depth-1", "depth-0"]);
    assert_eq!(page.count(".toc .katex"), 1);
    assert_eq!(page.texts(".toc a > code"), ["sort"]);
    let ids = page.attributes("article :is(h2, h4)", "id");
    assert_eq!(page.attributes(".toc a", "href"), ids.iter().map(|id| format!("#{id}")).collect::<Vec<_>>());
}

#[test]
fn bad_tex_in_a_heading_is_reported_once() {
    assert_eq!(TestSite::with_note("# Title\n\n## In $\\nosuch$\n\n## Last\n").check().codes(), ["bad-tex"]);
}

#[test]
fn only_a_page_with_math_loads_its_stylesheet() {
    assert_eq!(page("$x$\n").count("link[href*=katex]"), 1);
    assert_eq!(page("x\n").count("link[href*=katex]"), 0);
}

#[test]
fn a_title_and_a_description_stay_text_in_the_head() {
    let text = "a \"<b>\" & c";
    let page = page(&format!("---\ntitle: 'a \"b\" & c'\ndescription: '{text}'\n---\n"));
    assert_eq!(page.attributes("meta[property='og:title']", "content"), ["a \"b\" & c"]);
    assert_eq!(
        page.attributes("meta[name=description], meta[property='og:description']", "content"),
        [text; 2]
    );
}

#[test]
fn the_themes_styles_and_scripts_weigh_under_25_kb_gzipped() {
    let site = TestSite::with_note("Text.\n");
    site.run("build").success();
    let gzipped = |bytes: Vec<u8>| {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(&bytes).unwrap();
        encoder.finish().unwrap().len()
    };
    let theme = site.output().into_iter().filter(|(path, _)| path.starts_with("assets/theme/"));
    let weight: usize = theme.map(|(_, bytes)| gzipped(bytes)).sum();
    assert!((1..25_000).contains(&weight), "{weight} bytes, each file gzipped by itself");
}
