use std::collections::BTreeMap;

use scraper::{Html, Selector};

use super::Typesetter;
use crate::diagnostic::Span;
use crate::markdown::Math;
use crate::paths::SourcePath;

/// The HTML of each of a note's formulas, or the message about it.
fn note(typesetter: &Typesetter, formulas: &[&str], display: bool) -> Vec<Result<String, String>> {
    let mut note = typesetter.for_note();
    let typeset = |tex: &&str| {
        let (mut html, mut diagnostics) = (String::new(), Vec::new());
        let math = Math { tex: (*tex).into(), display, span: Span::file(&SourcePath::new("a.md")) };
        note.write(&math, &mut html, &mut diagnostics);
        diagnostics.pop().map_or(Ok(html), |diagnostic| Err(diagnostic.message))
    };
    formulas.iter().map(typeset).collect()
}

fn plain() -> Typesetter {
    Typesetter::new(&BTreeMap::new())
}

fn one(tex: &str) -> Result<String, String> {
    note(&plain(), &[tex], false).remove(0)
}

fn text_in(html: &str, selector: &str) -> String {
    let html = Html::parse_fragment(html);
    html.select(&Selector::parse(selector).unwrap()).flat_map(|element| element.text()).collect()
}

/// What a reader sees, without spaces.
fn shown(result: &Result<String, String>) -> String {
    match result {
        Ok(html) => text_in(html, ".katex-html").replace(|c: char| c.is_whitespace() || c == '\u{200b}', ""),
        Err(message) => message.clone(),
    }
}

fn shown_in_note(typesetter: &Typesetter, formulas: &[&str]) -> Vec<String> {
    note(typesetter, formulas, true).iter().map(shown).collect()
}

#[test]
fn mathjax_spellings_are_typeset_and_annotated_as_written() {
    let cases = [
        (r"\text{drop_last} \textit{a^b} \texttt{#1}", "drop_lasta^b#1"),
        (r"\text{50% & more, $x_1$} + y", "50%&more,x1+y"),
        (r"\begin{eqnarray} c &=& d \\ e &<& f \end{eqnarray}", "ce=<df"),
        (r"\begin{align} a &= b \end{align}", "a=b"),
        (r"\begin{equation} a \\ b \end{equation}", "ab"),
        (r"\begin{equation}\begin{split} a &= b \end{split}\end{equation}", "a=b"),
        (r"\begin{multline} a \\ \shoveleft b \end{multline}", "ab"),
        (r"\begin{alignat}{1} a &= b \end{alignat}", "a=b"),
        (r"\begin{aligned}[t] a &= b \end{aligned}", "a=b"),
        (r"\begin{array}{l@{\quad}p{2cm}} a & \hfill b \end{array}", "ab"),
        (r"\mbox{if } a \* b", "ifa∗b"),
        (r"\require{cancel} \cancel{x} \tag{7}", "x(7)"),
        (r"\bbox[yellow]{a} \bbox[5px, border: 1px solid red]{b} \style{color: red}{c}", "abc"),
        (r"{\cal O}(n) \\ \scr F", "O(n)F"),
        (r"x_\max + 2^\sqrt{n} + y^\overline{k}", "xmax+2n+yk"),
        (r"\pmatrix{1 & 2 \cr 3 & 4}", "(1324)"),
        (r"\root 3 \of x \buildrel f \over \to y", "3x→fy"),
        (r"\unicode{x3b1} \enclose{horizontalstrike}{b} \big{(} \cfrac[l]12", "αb(21"),
        (r"\sideset{_a}{^b}\sum \verb|%_|", "a∑b%_"),
        ("总数 ≤ n，é\u{a0}+\u{200b}\u{3000}1", "总数≤n，eˊ+1"),
        (r"\text{O(n \log n) \times \alpha \dots}", "O(nlogn)×α…"),
        (r"\begin{split} a &= b & c \end{split}", "a=bc"),
        (r"\raise 1pt {a} \lower.5ex\hbox{b} \raise-2px c", "abc"),
        (r"\overunderset{a}{b}{c} \sqrt[\uproot2\leftroot{1} 3]{x} \skew3\hat y", "bca3xy^"),
        (r"\Rule{1em}{1em}{0pt} \Space{1em}{1em}{1pt} \mathtip{a}{b} \splitfrac cd \framebox{e}", "adce"),
        ("n % 2 = 50%", "n%2=50%"),
        ("(a + b) % MOD\n+ c % d % in all cases\n% e\n+ f % + g", "(a+b)%MOD+c%d+f"),
        ("a % remark }\n+ b\\", "a+b"),
    ];
    let typeset: Vec<_> = cases.iter().map(|&(tex, _)| (tex, shown(&one(tex)))).collect();
    let wrong: Vec<_> = typeset.iter().zip(cases).filter(|(got, case)| got.1 != case.1).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
    for (tex, _) in cases {
        let html = one(tex).unwrap();
        assert_eq!(text_in(&html, "annotation"), tex);
        assert!(!html.contains("eqn-num") && !html.contains("katex-display"), "{tex}");
    }
}

#[test]
fn a_colour_may_be_given_in_a_model() {
    for color in ["[rgb]{0.2, 0.2, 0.2}", "[RGB]{51,51,51}", "[gray]{.2}", "[HTML]{333333}"] {
        assert!(one(&format!(r"\color{color} x")).unwrap().contains("color:#333333"), "{color}");
    }
    assert!(one(r"\textcolor[hsb]{1,1,1}{x}").unwrap_err().contains("Invalid color"));
}

#[test]
fn a_definition_holds_for_the_rest_of_its_note_only() {
    for definition in [
        r"\newcommand{\f}{g}",
        r"\renewcommand\f{g}",
        r"\providecommand*{\f}[1][g]{#1}",
        r"\def\f{g}",
        r"{\gdef\f{g}}",
        r"\global\let\f=g",
        r"\let\f g",
        r"\DeclareMathOperator*{\f}{g}",
        r"\begin{aligned}\newcommand{\f}{g}\end{aligned}",
    ] {
        let typesetter = plain();
        for _second_time_from_the_memo in 0..2 {
            let shown = shown_in_note(&typesetter, &[r"\f", definition, r"\f"]);
            assert!(shown[0].contains("Undefined control sequence"), "{definition}: {shown:?}");
            assert_eq!(shown[1..], ["", "g"], "{definition}");
        }
        assert_eq!(shown_in_note(&typesetter, &[definition, r"\f+1"])[1], "g+1");
        assert_eq!(shown_in_note(&typesetter, &[r"\def\f{h}", r"\f"])[1], "h");
    }
}

#[test]
fn macros_take_optional_delimited_and_nested_arguments() {
    let formulas = [
        r"\newcommand{\p}[2][2]{#2^#1} \p{x} \p[3]{y}",
        r"\def\pair(#1,#2){#2#1} \pair(a,bc)",
        r"\def\make#1{\def\made##1{#1##1}} \make a \made b",
        r"\DeclarePairedDelimiter\abs{\lvert}{\rvert} \abs{x}",
        r"\newcommand{\R}{Q} \R",
    ];
    assert_eq!(shown_in_note(&plain(), &formulas), ["x2y3", "bca", "ab", "∣x∣", "Q"]);
}

#[test]
fn a_note_can_replace_a_configured_macro_for_itself() {
    let macros = [(r"\op", r"\text{#1_#2}"), (r"\color", r"\@secondoftwo")];
    let typesetter = Typesetter::new(&macros.map(|(name, body)| (name.into(), body.into())).into());
    let formulas = [r"\op ab", r"\color{?}c", r"\def\op{z}", r"\op ab"];
    assert_eq!(shown_in_note(&typesetter, &formulas), ["a_b", "c", "", "zab"]);
    assert_eq!(shown_in_note(&typesetter, &[r"\op cd"]), ["c_d"]);
}

#[test]
fn a_formula_leaves_nothing_behind_for_the_next() {
    let next = r"\left( x \middle| y \right)";
    for first in [r"\color{red} \nothing", r"a \tag{1} \nothing", r"a \nonumber", r"\Set{ a | \nothing }"] {
        assert_eq!(note(&plain(), &[first, next], false)[1], one(next), "{first}");
    }
}

#[test]
fn references_show_the_tag_of_their_label() {
    let formulas = [
        r"\eqref{later}",
        r"a \label{a}",
        r"\begin{align} b \label{b} \tag{x} \\ c \tag{y} \label{c} \end{align}",
        r"\begin{equation} d \label{later} \end{equation}",
        r"\eqref{a} \ref{b} \eqref{c} \eqref{later}",
    ];
    assert_eq!(shown_in_note(&plain(), &formulas), ["(later)", "a(1)", "bc(x)(y)", "d(2)", "(1)x(y)(2)"]);
}

#[test]
fn bad_tex_is_reported_with_its_reason() {
    for (tex, reason) in [
        (r"\nosuch", r"Undefined control sequence: \nosuch"),
        ("a^b^c", "Double superscript"),
        (r"\newcommand{\f}[x]{y}", "from 0 to 9 arguments"),
        (r"\newcommand{\f}[1]{#1} \f", r"`\f` lacks an argument"),
        (r"\href{javascript:x}{y}", "switched off"),
        (r"\htmlStyle{color: red}{y}", "switched off"),
    ] {
        let message = one(tex).unwrap_err();
        assert!(message.contains(reason), "{tex}: {message}");
    }
}

fn on_a_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(2 << 20).spawn(test).unwrap().join().unwrap();
}

fn nest(open: &str, close: &str, depth: usize) -> String {
    format!("{}x{}", open.repeat(depth), close.repeat(depth))
}

#[test]
fn a_formula_past_a_limit_is_refused_by_the_name_of_the_limit() {
    on_a_small_stack(|| {
        for tex in [
            "x+".repeat(20_000),
            r"\begin{alignedat}{99999999} a \end{alignedat}".into(),
            r"\def\n{9999}\begin{alignat*}{\n\n} a \end{alignat*}".into(),
            r"\def\a{\a}\a".into(),
            r"\def\a#1{\a{#1#1}}\a x".into(),
            r"\gdef\df@tag#1{\df@tag{#1#1}}\df@tag x".into(),
            r"\newcommand{\a}[1]{\a{#1#1}}\a x".into(),
            r"\def\a{xx}".to_owned() + &r"\edef\a{\a\a}".repeat(60),
            r"\expandafter".repeat(2_500),
            r"\dots".repeat(6_000),
            r"\global".repeat(4_000),
            r"\color{red}".repeat(2_500),
            nest("{", "}", 10_000),
            nest(r"\Set{", "}", 2_000),
            nest(r"\frac1{", "}", 3_000),
            nest(r"\left(", r"\right)", 2_000),
            nest(r"\begin{matrix}", r"\end{matrix}", 1_000),
            nest(r"\sqrt", " ", 5_000),
            nest(r"x^\hat{", "}", 4_000),
        ] {
            let message = one(&tex).err().unwrap_or_default();
            assert!(message.contains("the limit of"), "{tex:.40}: {message}");
        }
    });
}

#[test]
fn the_deepest_formulas_that_are_taken_fit_a_small_stack() {
    on_a_small_stack(|| {
        for (open, close) in [
            ("{", "}"),
            (r"\frac1{", "}"),
            ("x^{", "}"),
            (r"\hat{", "}^2"),
            (r"\overbrace{", "}^2"),
            (r"\sqrt[3]{", "}"),
            (r"\left(", r"\middle|\right)"),
            (r"\text{$", "$}"),
            (r"\begin{pmatrix}", r"\end{pmatrix}"),
            (r"\sum\limits_{", "}"),
        ] {
            let deepest = (1..40).take_while(|&depth| one(&nest(open, close, depth)).is_ok()).count();
            assert!((7..39).contains(&deepest), "{open} nests {deepest} deep");
        }
    });
}

#[test]
fn huge_sizes_give_small_html() {
    for tex in [
        r"\left\{ \rule{1em}{99999999999em} \right|",
        r"\def\arraystretch{99999999999} \begin{Bmatrix} a \\[99999999999em] b \end{Bmatrix}",
        r"\sqrt{\raisebox{99999999999em}{x}}",
    ] {
        assert!(one(tex).unwrap().len() < 20_000, "{tex}");
    }
}

/// The pieces are the words of this file's raw strings.
#[test]
fn fuzz_any_tex_is_typeset_or_reported_without_a_panic() {
    let formulas = include_str!("tests.rs").split("r\"").filter_map(|rest| rest.split('"').next());
    let pieces: Vec<&str> = formulas.flat_map(str::split_whitespace).chain(["{", "}", "é", "\n"]).collect();
    crate::fuzz::fuzz(2_000, |random| {
        let words: Vec<&str> =
            (0..random.usize(1..8)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let tex = words.join(" ");
        crate::tex::plain_text(&tex);
        match one(&tex) {
            Ok(html) => assert_eq!(text_in(&html, "annotation"), tex),
            Err(message) => assert!(!message.contains("KaTeX failed"), "{tex}: {message}"),
        }
    });
}
