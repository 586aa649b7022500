//! Code on the page: its colours, and its text.

use regex::Regex;
use scraper::{ElementRef, Selector};

use crate::support::{Page, TestSite};

const SAMPLES: &str = include_str!("samples.md");

fn page_of(note: &str) -> Page {
    let site = TestSite::with_note(note);
    site.run("build").success().never_says("warning[");
    site.page("note.html")
}

fn fence(language: &str, code: &str) -> String {
    format!("~~~~{language}\n{code}~~~~\n\n")
}

/// The block's text, with the classes that `expected` speaks of marked as in the samples.
fn marked(block: ElementRef, expected: &str) -> String {
    let piece = |node| {
        let Some(span) = ElementRef::wrap(node) else { return node.value().as_text().unwrap().to_string() };
        let (class, text) = (span.attr("class").unwrap(), span.text().collect::<String>());
        let counts = matches!(class, "s" | "c") || expected.contains(&format!("⟨{class} "));
        if counts { format!("⟨{class} {text}⟩") } else { text }
    };
    block.children().map(piece).collect()
}

#[test]
fn each_token_of_the_samples_has_its_class() {
    let page = page_of(&Regex::new("⟨. |⟩").unwrap().replace_all(SAMPLES, ""));
    let fences = Regex::new(r"(?ms)^```\w+\n(.*?)^```$").unwrap();
    let expected: Vec<&str> =
        fences.captures_iter(SAMPLES).map(|fence| fence.get(1).unwrap().as_str()).collect();
    assert_eq!(page.count("pre code"), expected.len());
    let mut wrong = String::new();
    for (block, expected) in page.0.select(&Selector::parse("pre code").unwrap()).zip(expected) {
        let actual = marked(block, expected);
        if actual.trim_end() != expected.trim_end() {
            wrong += &format!("expected:\n{expected}actual:\n{actual}\n");
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn common_languages_have_colours_by_any_of_their_names() {
    let names = "C++ py python3 rs golang js ts jsx C# cs mysql sh kt rb lua julia r ocaml F# objc scheme fortran \
        nasm perl elixir erlang dart zig lisp clojure toml css";
    let code = "x = f(\"text\", 1)\na { b: \"text\" }\n";
    let page = page_of(&names.split(' ').map(|name| fence(name, code)).collect::<String>());
    let blocks = page
        .0
        .select(&Selector::parse("pre code").unwrap())
        .map(|block| block.inner_html())
        .collect::<Vec<_>>();
    let plain: Vec<_> = names.split(' ').zip(blocks).filter(|(_, html)| !html.contains("<span")).collect();
    assert!(plain.is_empty(), "{plain:?}");
}

#[test]
fn plain_text_and_unknown_languages_have_no_colours() {
    let languages = ["", "text", "plain", "pseudocode", "no-such-language"];
    let page = page_of(&languages.map(|language| fence(language, "if \"a\" < 1 // b\n")).concat());
    assert_eq!(page.count("pre code"), languages.len());
    assert_eq!(page.count("pre code span"), 0);
}

#[test]
fn the_text_of_a_block_is_its_code() {
    let code = "\t\"</code><script>&amp;\" /* 总数\u{a0}😀\n\n  */ 'é' {{ x }} \\\n";
    let languages =
        ["cpp", "python", "rust", "html", "markdown", "text", "cpp linenums", "java hl_lines=\"2\""];
    let page = page_of(&languages.map(|language| fence(language, code)).concat());
    assert_eq!(page.texts("pre code"), [code; 8]);
    assert_eq!(page.count("article script"), 0);
}

#[test]
fn windows_line_ends_give_the_same_colours() {
    let note = fence("cpp", "#if 0\na\n#endif\n// b \\\nc\n\"d\ne\n");
    let [unix, windows] =
        [note.clone(), note.replace('\n', "\r\n")].map(|note| page_of(&note).texts("pre span"));
    assert_eq!(unix, windows);
    assert!(unix.contains(&"c".to_owned()));
}

/// At quadratic cost, any of these would take hours.
#[test]
fn huge_lines_and_unclosed_tokens_keep_their_text() {
    let delimiters = (0..20_000).map(|number| format!("R\"{number}(){number}\" ")).collect();
    for (language, line) in [
        ("cpp", "a".repeat(1 << 20)),
        ("cpp", format!("\"{}", "\\\"".repeat(200_000))),
        ("cpp", delimiters),
        ("rust", "/* ".repeat(100_000)),
        ("rust", format!("r{}", "#".repeat(200_000))),
        ("python", "f'{".repeat(50_000)),
        ("javascript", "`${".repeat(50_000)),
        ("javascript", "=/[".repeat(30_000)),
        ("json", "[".repeat(1 << 20)),
        ("json", "[\n".repeat(50_000) + "]"),
    ] {
        let code = line + "\n";
        assert!(
            page_of(&fence(language, &code)).texts("pre code") == [code.as_str()],
            "{language}: {code:.20}"
        );
    }
}
