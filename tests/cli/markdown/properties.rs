//! What holds for any note.

use algonotes::markdown::{Node, walk};
use fastrand::Rng;

use super::blocks::{CONTAINERS, wrap};
use super::{parse, shapes};
use crate::fuzz::fuzz;
use crate::support::{TestSite, assert_same_files};

/// Marks that hide nothing from the page. They are separated by `¦`.
const MARKS: &str = "\n¦\n¦\n¦\n\n¦\n\n¦ ¦  ¦    ¦\t¦> ¦- ¦1. ¦* ¦# ¦## ¦---¦===¦: ¦|¦\n|-|-|\n¦$¦$$¦$`¦`$¦\\(¦\\)¦\\[¦\\]¦\
    \\¦`¦``¦*¦**¦_¦~~¦==¦[¦]¦[[¦]]¦[ ] ¦é¦中¦，¦\u{a0}¦\u{fffc}¦&amp;¦&¦\n```\n¦\n~~~\n¦\n!!! note\n¦\n??? tip \"T\"\n¦\
    \n=== \"T\"\n¦> [!tip]\n¦\n::: tip\n¦\n::: code-group\n¦\n::: tabs\n¦\n== T\n¦\n:::\n¦\n/// tab | T\n¦\n///\n¦?> ¦\
    <!-- tabs:start -->¦<!-- tabs:end -->¦<Tabs>¦</Tabs>¦<TabItem value=\"T\">¦</TabItem>¦\\begin{align}¦\\end{align}¦\
    <div>¦</div>¦<div markdown>¦<p>¦</p>¦<b>¦</b>¦<pre>¦</pre>¦<ul>¦<li>¦</li>¦</ul>¦<dl>¦<dd>¦<table>¦<tr>¦<td>¦</td>¦\
    </table>¦<caption>¦<details>¦</details>¦<summary>¦</summary>¦<h2>¦</h2>¦<a href=\"#\">¦</a>¦<svg>¦</svg>¦\
    <math>¦</math>¦<title>¦</title>¦<mi>¦</mi>¦<ruby>¦<rt>¦<article>¦</article>¦</main>¦</body>¦<x>¦</x>¦<br>";

/// Marks that may take words for a comment, a URL, a label or a flag.
const HIDING_MARKS: &str = "%%¦<!--¦-->¦<¦>¦</¦<a ¦<img src=\"¦/>¦(¦)¦](¦![¦]:¦[^¦[^1]¦[^1]: ¦{¦}¦{#¦{: .¦]{sample=a}¦=¦\"¦'¦\
    ```¦~~~¦```c tab¦!!! ¦:::¦///¦=== ¦++¦+¦@¦.¦:¦^¦1¦a¦http://a¦www.¦<script>¦</script>¦<style>¦<textarea>¦<plaintext>¦\
    <select>¦<Tabs ¦<!-- tab:¦<!-- samples -->¦--8<--¦\n--8<-- \"part\"\n¦ --8<-- \"part:2\"\n¦\0";

/// Marks at random, and between them the words `w0w`, `w1w` and so on. Also gives the words' count.
fn soup(rng: &mut Rng, marks: &[&str]) -> (String, usize) {
    // A few marks at a time meet each other more often.
    let chosen: Vec<&str> = (0..rng.usize(2..24)).map(|_| marks[rng.usize(..marks.len())]).collect();
    let (mut text, mut words) = (String::new(), 0);
    for _ in 0..rng.usize(1..40) {
        match rng.u8(..8) {
            0 => text.push('\n'),
            1 | 2 => (text, words) = (format!("{text}w{words}w"), words + 1),
            _ => text.push_str(chosen[rng.usize(..chosen.len())]),
        }
    }
    (text, words)
}

fn all_marks() -> Vec<&'static str> {
    MARKS.split('¦').chain(HIDING_MARKS.split('¦')).collect()
}

#[test]
fn fuzz_markdown_never_panics() {
    let marks = all_marks();
    fuzz(10_000, |rng| {
        let (text, part) = (soup(rng, &marks).0, soup(rng, &marks).0);
        let parsed = std::panic::catch_unwind(|| parse(&text, &[("part", &part)]));
        assert!(parsed.is_ok(), "{text:?} with the part {part:?}");
    });
}

fn assert_keeps_words(text: &str, words: usize) {
    let document = parse(text, &[]);
    // A wiki link's target is shown by where it leads.
    let mut shown: String = document.references.iter().map(|reference| &*reference.target).collect();
    walk(&document.nodes, &mut |node| match node {
        Node::Text(text) | Node::Code(text) => shown += text,
        Node::Math(math) => shown += &math.tex,
        // The words on a fence's own line are its flags.
        Node::CodeBlock(block) => {
            let first_line = text.lines().nth(block.span.line as usize - 1);
            let opening = first_line.filter(|line| line.contains("```") || line.contains("~~~"));
            shown += &format!("{}{:?}{opening:?}", block.code.text, block.flags);
        }
        Node::Callout(callout) => shown += &callout.kind,
        _ => {}
    });
    let lost = (0..words).find(|word| !shown.contains(&format!("w{word}w")));
    assert_eq!(lost, None, "{text:?}");
}

#[test]
fn fuzz_markdown_loses_no_word() {
    let marks: Vec<&str> = MARKS.split('¦').collect();
    fuzz(10_000, |rng| {
        let (text, words) = soup(rng, &marks);
        assert_keeps_words(&text, words);
    });
}

#[test]
fn what_the_fuzzer_found_loses_no_word() {
    assert_keeps_words("w0w\n````===<p>w1w\nw2w", 3);
    assert_keeps_words("/// tab | T\n    w0w: w1w\n///", 2);
}

#[test]
fn no_note_breaks_the_page_around_it() {
    let (marks, mut rng) = (all_marks(), Rng::with_seed(1));
    let is_refused = |text: &String| parse(text, &[]).diagnostics.iter().any(|found| found.is_error());
    let texts: Vec<String> =
        (0..1500).map(|_| soup(&mut rng, &marks).0).filter(|text| !is_refused(text)).collect();
    let site = TestSite::new(&[]);
    shapes(&site, &texts);
    for (index, text) in texts.iter().enumerate() {
        // If the note's end tag ends the note, a browser puts this mark right after it.
        let html = site
            .read(&format!("output/n{index}.html"))
            .replace("</article>", "<hr id=in></article><hr id=out>");
        let page = crate::support::Page(scraper::Html::parse_document(&html));
        let counts =
            ["article", "article > #in", "main article + #out", "article script"].map(|css| page.count(css));
        assert_eq!(counts, [1, 1, 1, 0], "{text:?}");
    }
}

/// Containers inside each other at random, around prose, formulas and code. Also gives its shape.
fn nested_note(rng: &mut Rng, depth: usize) -> (String, String) {
    let word = format!("w{}", rng.u32(..));
    let (mut text, mut shape) = match rng.u8(..3) {
        0 => (format!("*{word}* ${word}$\n"), format!("p(em({word}) m({word}))")),
        1 => (format!("$$\n{word}\n\n- 1\n$$\n"), format!("p(M({word} - 1))")),
        _ => (format!("```c\n{word}\n\n  :::\n```\n"), format!("pre:c({word}⏎⏎  :::⏎)")),
    };
    if depth > 0 {
        let (container, (inner, inner_shape)) =
            (rng.choice(CONTAINERS).unwrap(), nested_note(rng, depth - 1));
        text += &format!("\n{}\n{word}\n", wrap(container, &inner));
        shape += &format!("{}p({word})", container.3.replace('_', &inner_shape));
    }
    (text, shape)
}

#[test]
fn deep_notes_keep_every_word_and_line_in_its_place() {
    let mut rng = Rng::with_seed(2);
    let notes: Vec<_> = (0..200).map(|_| nested_note(&mut rng, 5)).collect();
    super::assert_reads(&notes.iter().map(|(text, shape)| (&**text, &**shape)).collect::<Vec<_>>());
}

#[test]
fn line_ends_marks_and_tabs_make_no_difference() {
    let note = "# A\n\n!!! note\n    a\n    $$\n    b\n    $$\n\n    === \"C\"\n        ```c\n        d\n        ```\n\n\
                - e\n    - f\n\n| g |\n|---|\n| h |\n\n::: tip\ni\n:::\n";
    let built = |text: &str| TestSite::with_note(text).build_clean().1;
    let clean = built(note);
    assert!(clean.contains_key("note.html"));
    let windows = format!("\u{feff}{}", note.replace('\n', "\r\n"));
    for saved in [&windows, &note.replace("    ", "\t"), note.trim_end()] {
        assert_same_files(&built(saved), &clean);
    }
}
