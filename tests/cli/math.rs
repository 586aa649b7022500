//! Formulas on the page, and the messages about them.

use crate::support::{Page, TestSite};

/// What a reader sees of each formula that the selector holds.
fn shown(page: &Page, within: &str) -> Vec<String> {
    let invisible = |c: char| c.is_whitespace() || c == '\u{200b}';
    page.texts(&format!("{within} .katex-html")).iter().map(|text| text.replace(invisible, "")).collect()
}

#[test]
fn a_formula_is_html_with_mathml_and_its_fonts_are_in_the_site() {
    let site = TestSite::new(&[("content/note.md", "$a<b$\n\n$$c$$\n"), ("content/prose.md", "No math.\n")]);
    site.run("build").success();
    let page = site.page("note.html");
    assert_eq!(shown(&page, "article"), ["a<b", "c"]);
    assert_eq!(page.texts("article .katex math annotation"), ["a<b", "c"]);
    assert_eq!(shown(&page, "article .katex-display"), ["c"]);
    assert_eq!(page.count("link[href*='katex.min.css']"), 1);
    assert_eq!(site.page("prose.html").count("link[href*='katex.min.css']"), 0);
    assert!(site.path("output/assets/katex/fonts/KaTeX_Math-Italic.woff2").is_file());
}

#[test]
fn tex_that_mathjax_takes_passes_check() {
    let site = TestSite::with_note(
        r"$\text{max_flow}$, $\mbox{if } a \* b$ and $x_\max$.

\begin{eqnarray}
a &=& b \label{first}
\end{eqnarray}

By $\eqref{first}$.
",
    );
    site.run("check").success();
    site.run("build").success();
    assert_eq!(shown(&site.page("note.html"), "article"), ["max_flow", "ifa∗b", "xmax", "a=b(1)", "(1)"]);
}

#[test]
fn bad_tex_is_published_as_its_source_and_fails_check() {
    let site = TestSite::with_note("# Title\n\nFirst $x$, then $\\nosuch{<b>}$.\n");
    site.run("build").success().says("content/note.md:3:17").says(r"Undefined control sequence: \nosuch");
    let page = site.page("note.html");
    assert_eq!(page.texts("article code.math-error"), [r"\nosuch{<b>}"]);
    assert_eq!(shown(&page, "article"), ["x"]);
    let checked = site.check();
    assert_eq!(checked.status, Some(1));
    assert_eq!(checked.places(), ["bad-tex content/note.md:3"]);
}

#[test]
fn the_same_mistake_is_reported_in_each_place() {
    let site = TestSite::new(&[("content/a.md", "$a^b^c$\n\n$a^b^c$\n"), ("content/b.md", "$a^b^c$\n")]);
    let places = ["bad-tex content/a.md:1", "bad-tex content/a.md:3", "bad-tex content/b.md:1"];
    assert_eq!(site.check().places(), places);
}

#[test]
fn a_definition_holds_for_the_rest_of_its_note_only() {
    let site = TestSite::new(&[
        ("content/a.md", "$\\f$\n\n# Title\n\n$\\newcommand{\\f}{g}$\n\n## On $\\f$\n\n## More\n\n$\\f$\n"),
        ("content/b.md", "$\\f$\n"),
        ("content/c.md", "$\\def\\f{h}$ $\\f$\n"),
    ]);
    assert_eq!(site.check().places(), ["bad-tex content/a.md:1", "bad-tex content/b.md:1"]);
    site.run("build").success();
    assert_eq!(shown(&site.page("a.html"), "article h2"), ["g"]);
    assert_eq!(shown(&site.page("c.html"), "article"), ["", "h"]);
    assert_eq!(site.page("a.html").count(".math-error"), 1);
    crate::support::assert_same_files(&site.output(), &site.build_clean().1);
}

#[test]
fn configured_macros_reach_every_note_and_an_edit_of_them_is_seen() {
    let site = TestSite::new(&[
        ("algonotes.toml", "[math.macros]\npair = '(#1, #2)'\n"),
        ("content/note.md", "# On $\\pair ab$\n\n$\\pair cd$\n"),
    ]);
    site.run("build").success();
    assert_eq!(shown(&site.page("note.html"), "article"), ["(a,b)", "(c,d)"]);
    site.replace("algonotes.toml", "(#1, #2)", "[#2; #1]");
    site.run("build").success();
    assert_eq!(shown(&site.page("note.html"), "article"), ["[b;a]", "[d;c]"]);
}

#[test]
fn a_title_gets_its_formula_as_plain_text() {
    let site = TestSite::with_note("# Sorting in $O(n \\log n)$ for $n \\le 10^6$\n");
    site.run("build").success();
    let title = site.page("note.html").texts("head title").remove(0);
    assert!(title.starts_with("Sorting in O(n log n) for n ≤ 10⁶"), "{title}");
}

#[test]
fn a_formula_that_would_hang_or_grow_without_end_is_refused_by_its_limit() {
    for (tex, limit) in [
        (r"\begin{alignedat}{99999999} a \end{alignedat}".to_owned(), "100 pairs"),
        (r"\def\a{\a}\a".to_owned(), "20000 times"),
        (r"\def\a#1{\a{#1#1}}\a x".to_owned(), "50000 tokens"),
        ("x+".repeat(100_000), "32768 bytes"),
        (format!("{}x{}", "{".repeat(5_000), "}".repeat(5_000)), "32 levels"),
    ] {
        let site = TestSite::with_note(&format!("$$ {tex} $$\n\n$y$\n"));
        site.run("build").success().says("bad-tex").says(&format!("the limit of {limit}"));
        let page = site.page("note.html");
        assert!(page.texts("code.math-error") == [tex.as_str()], "{tex:.40}");
        assert_eq!(shown(&page, "article"), ["y"]);
    }
}

#[test]
fn a_formula_cannot_add_links_or_print_to_the_terminal() {
    let site = TestSite::with_note("$\\href{javascript:alert(1)}{a}$ $\\message{noise} b$\n");
    let ran = site.run("build").success().says("`\\href` is switched off");
    assert!(!ran.stdout.contains("noise") && !ran.stderr.lines().any(|line| line.starts_with("noise")));
    let page = site.page("note.html");
    assert_eq!(page.count("a[href^='javascript']"), 0);
    assert_eq!(shown(&page, "article"), ["b"]);
}
