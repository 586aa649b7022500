//! Each kind of markup.

use super::{imported, one_line, page_of};
use crate::support::{Page, TestSite};

fn texts(page: &Page, selector: &str) -> Vec<String> {
    page.texts(&format!("article {selector}")).iter().map(|text| one_line(text)).collect()
}

#[test]
fn plain_markup_becomes_plain_markdown() {
    let wikitext = "\
== Idea ==
A '''bold''' and ''slanted''
line, with <code>a[[0]]</code> and <math>n^2</math>.<ref>See [https://example.org/x the book].</ref>
----
* one
*# two
*# three
:Indented.
{| class=\"wikitable\"
! k !! f(k)
|-
| 1 || 0
|}
<syntaxhighlight lang=\"cpp\">
if (a < b)
    return ''x'';
</syntaxhighlight>
[[Category:Dynamic programming|Sort key]][[category:C++]]";
    let markdown = "\
---
title: Note
tags: [Dynamic programming, C++]
---

## Idea

A **bold** and *slanted* line, with `a[[0]]` and $n^2$.[^1]

***

- one
  1. two
  2. three

> Indented.

| k | f(k) |
|---|---|
| 1 | 0 |

```cpp
if (a < b)
    return ''x'';
```

[^1]: See [the book](https://example.org/x).
";
    assert_eq!(imported(wikitext).read("content/note.md"), markdown);
}

#[test]
fn emphasis_holds_beside_any_character() {
    let page =
        page_of("'''''both'''''\n''Dijkstra'''s\na'''(b)'''c, 中'''粗，'''文, '' padded '', ''open\nplain");
    assert_eq!(texts(&page, "strong"), ["both", "(b)", "粗，"]);
    assert_eq!(texts(&page, "em"), ["both", "Dijkstra'", "padded", "open"]);
}

#[test]
fn lists_keep_their_nesting_and_their_numbers() {
    let page =
        page_of("# a\n#: more\n#* b\n#*# c\n#\n# d <pre>x\n y</pre>\n\n# again\n;Term: meaning\n:second");
    assert_eq!(texts(&page, "ol > li > ul > li > ol > li"), ["c"]);
    assert_eq!(page.texts("article ol > li:nth-child(3) pre code")[0].trim_end(), "x\n y");
    assert_eq!(texts(&page, "ol + ol"), ["again"]);
    assert_eq!(
        (texts(&page, "dt"), texts(&page, "dd")),
        (vec!["Term".into()], vec!["meaning".into(), "second".into()])
    );
}

#[test]
fn a_formula_is_displayed_where_it_stands_alone() {
    let page = page_of(
        "In 2<math>a</math><math>b</math>, <math>50%</math>. So <math display=\"block\">c</math> holds.\n\n\
         <math>\nd\n\n= e\n</math>\n\n:<math>\\begin{align} f &= \\C \\end{align}</math>\n\n\
         <center><math>g</math>.</center>\n\n* <math>h</math>",
    );
    assert_eq!(
        texts(&page, ".katex-display annotation"),
        ["c", "d = e", r"\begin{aligned} f &= \mathbb{C} \end{aligned}", "g."]
    );
    assert_eq!(page.count("article .katex"), 8);
}

#[test]
fn a_formula_may_hold_what_would_end_it_in_markdown() {
    let page = page_of("<math>a</b</math> and\n\n<math>c\n<d\n~~~ e://f</math>");
    assert_eq!(texts(&page, "annotation"), ["a<{}/b", "c <d ~~~ e:/{}/f"]);
}

#[test]
fn a_table_loses_no_cell() {
    let page = page_of(
        "{|\n|+ Caption\n! Offset\n|-\n| a || style=\"color:red\" | b || <math>|c|</math>\n|-\n\
         ! d\n| <code>x || y</code> || e {{!}} f\n|}",
    );
    let cells = texts(&page, "tbody td");
    assert_eq!([&cells[..2], &cells[3..]].concat(), ["a", "b", "d", "x || y", "e | f"]);
    assert_eq!(texts(&page, "td annotation"), ["|c|"]);
    assert!(texts(&page, "p").contains(&"Caption".into()));

    let page = page_of("{|\n! colspan=2 | Wide\n|-\n|\n* one\n* ''two''\n|\n{|\n| inner\n|}\n|}\nAfter");
    assert_eq!(texts(&page, "th[colspan='2']"), ["Wide"]);
    assert_eq!((texts(&page, "td li em"), texts(&page, "td td")), (vec!["two".into()], vec!["inner".into()]));
}

#[test]
fn both_tabber_spellings_give_tabs() {
    let code = |language| format!("<syntaxhighlight lang=\"{language}\">\nx = 1 |-| 2\n</syntaxhighlight>\n");
    let (cpp, python) = (code("cpp"), code("python"));
    let page = page_of(&format!(
        "<tabber>\n|-|C++=\n{cpp}|-|Python 3=\n{python}</tabber>\n<tabber>\nIdea=Some ''text''.\n|-|\nCode=\n{cpp}</tabber>"
    ));
    assert_eq!(texts(&page, ".tab-label"), ["C++", "Python 3", "Idea", "Code"]);
    assert_eq!(texts(&page, "code.language-cpp"), ["x = 1 |-| 2"; 2]);
    assert_eq!(page.count("article .tabs"), 2);
}

#[test]
fn code_stays_literal() {
    let page = page_of(
        "<pre>\n&lt;b> ''a'' ```\n--8<-- \"x\"\n</pre>\n<source lang=\"output\">&lt;\t{{x}}</source>\n\
         \x20'''if''' a\n   b[[0]]\n<code><nowiki>`[[x]]`</nowiki></code> <code>a<sub>i</sub>*b*</code>",
    );
    let blocks: Vec<_> =
        page.texts("article pre code").iter().map(|code| code.trim_end().to_owned()).collect();
    assert_eq!(blocks, ["<b> ''a'' ```\n--8<-- \"x\"", "&lt;\t{{x}}", "if a\n  b[[0]]"]);
    assert_eq!(
        (texts(&page, "p code"), texts(&page, "code sub")),
        (vec!["`[[x]]`".into(), "ai*b*".into()], vec!["i".into()])
    );
}

#[test]
fn prose_that_looks_like_markdown_stays_prose() {
    let lines = [
        "It costs $5 or $10, and x_1 * y_2 * z is __not__ `code`.",
        "vector<int> and List<B>, with i<b and c>d.",
        "The arrays [[1,2],[3,4]], [[x, y]] and {{1, 2}, {3, 4}}.",
        "1986. A year",
        "- no list",
        "> no quote",
        "!!! note",
        "[1]: no definition",
        "[x](y) z]: nor this",
        "[a](b) ![c](d) [^1] %% shown %% a ==b== c ++ctrl++ ~~d~~ \\(e\\)",
    ];
    assert_eq!(texts(&page_of(&lines.join("\n\n")), "> p"), lines);
}

#[test]
fn a_named_reference_is_one_footnote() {
    let page = page_of("A<ref name=\"k\"/> b<ref name=k>''Knuth''</ref> c<ref>Tarjan</ref>\n<references/>");
    assert_eq!(page.count("article sup a"), 3);
    assert_eq!((page.count("article ol li"), texts(&page, "li em")), (2, vec!["Knuth".into()]));
}

#[test]
fn a_footnote_survives_in_a_label_and_in_a_heading_with_a_block() {
    let page = page_of("<tabber>A<ref>one</ref>=a</tabber>\n<h2>B<ref>two</ref><pre>b</pre></h2>");
    assert_eq!((page.count("article sup a"), page.count("article ol li")), (2, 2));
}

#[test]
fn a_display_title_is_the_title() {
    let page = page_of(
        "{{DISPLAYTITLE:<span style=\"color:red\">iPod</span>: ''a'' <math>n^2</math> story}}__NOTOC__Text.",
    );
    assert_eq!(
        (texts(&page, "h1 em"), texts(&page, "h1 annotation")),
        (vec!["a".into()], vec!["n^2".into()])
    );
    assert!(texts(&page, "h1")[0].starts_with("iPod: a "));
    assert_eq!(texts(&page, "> p"), ["Text."]);
}

#[test]
fn what_the_wiki_hid_or_disarmed_stays_so() {
    let site = imported(
        "<!-- secret\n\n-- too --><includeonly>secret</includeonly>\n<div onclick=\"secret()\">Shown</div> <script>x</script>",
    );
    site.run("build").success().never_says("warning[");
    assert!(
        site.read("content/note.md").contains("secret") && !site.read("output/note.html").contains("secret")
    );
    assert_eq!(texts(&site.page("note.html"), "code"), ["<script>x</script>"]);
}

#[test]
fn what_cannot_be_converted_is_shown_and_reported_with_its_line() {
    let kept =
        ["{{cite|a={{b}}}}", "{{#if: x | y }}", "<gallery>\nA.png\n</gallery>", "[[Special:AllPages|All]]"];
    let site = TestSite::new(&[("Note.wiki", &format!("Text\n\n{}\n\nSee <math>x", kept.join("\n\n")))]);
    let ran = site.run("import Note.wiki").success().says("5 warnings").says("content/note.md");
    ["3:1", "5:1", "7:1", "11:1", "13:5"]
        .iter()
        .fold(ran, |ran, place| ran.says(&format!("Note.wiki:{place}\n")));
    site.run("build").success().never_says("warning[");
    assert_eq!(texts(&site.page("note.html"), "code"), kept.map(one_line));
}

#[test]
fn a_picture_works_once_its_file_is_copied() {
    let site =
        TestSite::new(&[("Note.wiki", "[[Image:my tree.svg|thumb|200px|alt=A tree|Its ''caption'']]")]);
    site.run("import Note.wiki").success().says("content/files/My_tree.svg");
    site.write("content/files/My_tree.svg", "<svg/>");
    site.run("build").success().never_says("warning[");
    let page = site.page("note.html");
    assert_eq!(
        (page.attributes("article img", "alt"), texts(&page, "em")),
        (vec!["A tree".into()], vec!["caption".into()])
    );
}

#[test]
fn a_definition_with_no_term_keeps_its_blocks() {
    for wikitext in [";<pre>a\n b</pre>", ";<pre>a\n b</pre></sub>"] {
        assert_eq!(page_of(wikitext).texts("article blockquote pre code").concat().trim_end(), "a\n b");
    }
}

#[test]
fn a_no_break_space_in_a_formula_is_a_space() {
    assert_eq!(
        page_of("<math display=block>a\n-\u{a0}b</math>").texts("annotation").concat().trim(),
        "a\n- b"
    );
}

#[test]
fn a_reference_inside_code_follows_it() {
    let page = page_of("<code>x<sub>i</sub><ref>Note</ref></code>");
    assert_eq!(
        (page.texts("article code"), page.count("article code + .footnote-ref")),
        (vec!["xi".into()], 1)
    );
}

#[test]
fn an_empty_tab_takes_none_of_the_code_below_it() {
    let page = page_of("<tabber>\nEmpty=\n</tabber>\n code");
    assert_eq!((page.count("article pre"), page.count(".tabs pre")), (1, 0));
}
