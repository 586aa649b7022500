//! Seeded random pages, imported and built.

use fastrand::Rng;

use super::{export_of, one_line};
use crate::fuzz::fuzz;
use crate::support::TestSite;

const PAGES: usize = 150;

fn soup(rng: &mut Rng, parts: &[&str], most: usize) -> String {
    (0..rng.usize(1..=most)).map(|_| parts[rng.usize(..parts.len())]).collect()
}

/// Each text as the page `p0`, `p1`…, with a page `Target` to link to.
fn import_all(texts: &[String]) -> TestSite {
    let pages = texts.iter().enumerate().map(|(index, text)| (format!("P{index}"), text.clone()));
    let pages: Vec<_> = pages.chain([("Target".into(), "Text.".into())]).collect();
    let site = TestSite::new(&[("wiki.xml", &export_of(&pages))]);
    site.run("import -q wiki.xml").success();
    site
}

fn evidence(site: &TestSite, texts: &[String], index: usize) -> String {
    format!("{:?} became:\n{}", texts[index], site.read(&format!("content/p{index}.md")))
}

#[test]
fn fuzz_wikitext_gives_sound_markdown() {
    const MARKUP: &str = "\n¦\n¦\n\n¦ ¦ ¦word¦é¦中¦1¦''¦'''¦'''''¦=¦==¦\n=¦\n*¦\n#¦\n:¦\n;¦*¦#¦:¦;¦\n ¦\n----¦\n{|¦\n|¦\n|-¦\n!¦\n|+¦\n|}¦|¦||¦!!¦\
        [[¦]]¦[¦]¦[[Target¦[[File:a¦[[Category:c]]¦[http://a.b ¦http://a.b/¦{{¦}}¦{¦}¦{{!}}¦{{DISPLAYTITLE:¦<math>¦</math>¦\
        <math>x</math>¦<math display=block>¦<ref>¦</ref>¦<ref name=a/>¦<references>¦</references>¦<nowiki>¦</nowiki>¦<code>¦</code>¦\
        <pre>¦</pre>¦<source lang=c>¦</source>¦<tabber>¦</tabber>¦|-|¦<blockquote>¦</blockquote>¦<div>¦</div>¦<sub>¦</sub>¦<br>¦\
        <h2>¦</h2>¦<!--¦-->¦<¦>¦&¦&lt;¦&#10;¦\\¦$¦`¦%%¦\t¦\u{a0}¦colspan=2¦__TOC__";
    fuzz(1, |rng| {
        let parts: Vec<_> = MARKUP.split('¦').collect();
        let texts: Vec<_> = (0..PAGES).map(|_| soup(rng, &parts, 40)).collect();
        let site = import_all(&texts);
        // These are faults that the page had on the wiki too.
        let is_inherited =
            |code: &str| code == "bad-tex" || code.starts_with("broken-") && code != "broken-include";
        let fault = |message: &serde_json::Value| {
            let code = message["code"].as_str().filter(|code| !is_inherited(code))?;
            let index = message["file"].as_str().unwrap().trim_matches(|c: char| !c.is_ascii_digit());
            let index: usize = index.parse().unwrap();
            let is_unused_reference = code == "bad-footnote" && texts[index].contains("<references>");
            (!is_unused_reference)
                .then(|| format!("{code} on line {}: {}", message["line"], evidence(&site, &texts, index)))
        };
        let faults: String = site.check().diagnostics().iter().filter_map(fault).collect();
        assert!(faults.is_empty(), "{faults}");
    });
}

#[test]
fn fuzz_wikitext_text_reads_back_in_every_place() {
    const SIGNS: &str = "a¦b¦1¦中¦ ¦ ¦ ¦*¦**¦_¦__¦`¦```¦$¦$$¦\\¦\\alpha¦[¦]¦[[¦]]¦(¦)¦{¦}¦<¦>¦<b>¦<!--¦-->¦&¦&amp;¦#¦!¦!!!¦?¦|¦~¦~~¦=¦==¦===¦+¦++¦-¦---¦\
        %¦%%¦:¦:::¦.¦^¦\"¦'¦@¦/¦--8<--¦www.a.org¦http://a.org/¦{#a}¦[x]¦\\begin{align}";
    /// The wikitext around two texts, and the element that then holds them.
    const PLACES: &[(&str, &str, &str, &str)] = &[
        ("", "", "", "> p"),
        ("", "'''", "'''", "> p"),
        ("''", "''", "", "> p"),
        ("", "[[Target|", "]]", "> p"),
        ("[[Target|", "]]", "", "> p"),
        ("<code>", "</code>", "", "> p"),
        ("", "<code>", "</code>", "> p"),
        ("", "<br>", "", "> p"),
        ("Text\n== ", "", " ==", "h2"),
        ("* ", "", "", "li"),
        (": ", "", "", "blockquote"),
        ("; a\n: ", "", "", "dd"),
        ("; ", "", "\n: a", "dt"),
        ("{|\n! a\n|-\n| ", "", "\n|}", "td"),
        ("{|\n! a\n|-\n| ", "<code>", "</code>\n|}", "td"),
        ("{|\n| colspan=2 | ", "", "\n|}", "td"),
        ("<tabber>", "", "=a</tabber>", ".tab-label"),
        ("<tabber>", "", "=<pre>a</pre></tabber>", ".tab-label"),
        ("{{DISPLAYTITLE:", "", "}}", "h1"),
    ];
    fuzz(1, |rng| {
        let signs: Vec<_> = SIGNS.split('¦').collect();
        let mut text = || {
            std::iter::repeat_with(|| one_line(&soup(rng, &signs, 6))).find(|text| !text.is_empty()).unwrap()
        };
        let cases: Vec<_> = PLACES.iter().cycle().take(PAGES).map(|place| (place, text(), text())).collect();
        let literal = |text: &str| format!("<nowiki>{}</nowiki>", html_escape::encode_text(text));
        let texts: Vec<_> = cases
            .iter()
            .map(|((before, between, after, _), a, b)| {
                format!("{before}{}{between}{}{after}", literal(a), literal(b))
            })
            .collect();
        let site = import_all(&texts);
        site.run("build").success().never_says("warning[");
        let fault = |(index, ((.., selector), a, b)): (usize, (&(_, _, _, &str), String, String))| {
            let shown = site.page(&format!("p{index}.html")).texts(&format!("article {selector}")).concat();
            (one_line(&shown) != a + &b)
                .then(|| format!("{shown:?} is shown. {}", evidence(&site, &texts, index)))
        };
        let faults: String = cases.into_iter().enumerate().filter_map(fault).collect();
        assert!(faults.is_empty(), "{faults}");
    });
}
