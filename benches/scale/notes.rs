//! Seeded notes in which no two formulas, programs or paragraphs are alike, so that no memo hides the work.

use fastrand::Rng;

const NOTES_PER_FOLDER: usize = 100;

/// Some words are common and most are rare, as in real prose.
fn word(rng: &mut Rng) -> String {
    const SYLLABLES: [&str; 16] =
        ["ra", "ti", "mon", "se", "gra", "ph", "lo", "ver", "tex", "qu", "en", "di", "sum", "ca", "bi", "no"];
    let rank = 20_000_f64.powf(rng.f64()) as usize + SYLLABLES.len();
    let digits = std::iter::successors(Some(rank), |rest| Some(rest / 16).filter(|rest| *rest > 0));
    digits.map(|digit| SYLLABLES[digit % 16]).collect()
}

fn words(rng: &mut Rng, count: usize) -> String {
    (0..count).map(|_| word(rng)).collect::<Vec<_>>().join(" ")
}

pub fn prose(rng: &mut Rng) -> String {
    format!(
        "## {}\n\n{} **{}**, `{}` {}.\n\n",
        words(rng, 3),
        words(rng, 40),
        word(rng),
        word(rng),
        words(rng, 40)
    )
}

pub fn formulas(rng: &mut Rng) -> String {
    let (a, b) = (rng.u32(..), rng.u32(..));
    format!(
        "It takes $O(n^{{{a}}} \\log n)$ steps, since\n\n$$\n\\sum_{{i=1}}^{{{b}}} \\frac{{n}}{{i}} \\le n \\ln n\n$$\n\n"
    )
}

pub fn tabs(rng: &mut Rng) -> String {
    let mut lines = |line: &str| -> String {
        let fill = |_| line.replace("NAME", &word(rng)).replace("NUMBER", &rng.u32(..).to_string());
        (0..15).map(fill).collect()
    };
    let cpp = lines("    for (int i = 0; i < n; ++i) NAME[i] += NUMBER; // \"NAME\"\n");
    let python = lines("    NAME = [x + NUMBER for x in range(n) if x != 'NAME']\n");
    format!(
        "```cpp tab\nvoid solve(int n) {{\n{cpp}}}\n```\n\n```python tab\ndef solve(n):\n{python}```\n\n{}.\n\n",
        word(rng)
    )
}

/// A sample for the `tree-find` solver.
pub fn sample(rng: &mut Rng) -> String {
    let value = rng.u32(..1_000_000_000);
    format!("```input\n1\n{value}\n{value}\n```\n\n```output\ntrue\n```\n\n")
}

pub fn repeated(part: fn(&mut Rng) -> String, count: usize) -> String {
    let mut rng = Rng::with_seed(1);
    (0..count).map(|_| part(&mut rng)).collect()
}

/// Where note `number` is in the content folder and in the site, with no extension.
pub fn name(number: usize) -> String {
    format!("topic-{}/note-{number}", number / NOTES_PER_FOLDER)
}

/// About 7 KB each, with prose, math, tabs, a tag and a link.
pub fn collection(count: usize) -> impl Iterator<Item = (String, String)> {
    (0..count).map(move |number| {
        let rng = &mut Rng::with_seed(number as u64);
        let (title, tag, other) = (words(rng, 3), rng.u8(..30), name(rng.usize(..count)));
        let body =
            [prose, formulas, tabs, prose, formulas, prose, formulas, tabs].map(|part| part(rng)).concat();
        let text =
            format!("---\ntitle: {title}\ntags: [tag{tag}]\n---\n\nSee [this](../{other}.md).\n\n{body}");
        (format!("content/{}.md", name(number)), text)
    })
}

/// A MediaWiki XML export.
pub fn wiki_export(pages: usize) -> String {
    let rng = &mut Rng::with_seed(1);
    let page = |number| {
        let text = format!(
            "== {} ==\n{} '''{}''' [[Page {}]] &lt;math&gt;n^{number}&lt;/math&gt;\n* {}\n{{|\n! a !! b\n|-\n| 1 || 2\n|}}\n",
            words(rng, 2),
            words(rng, 200),
            word(rng),
            rng.usize(..pages),
            words(rng, 9)
        );
        format!(
            "<page><title>Page {number}</title><ns>0</ns><revision><text>{text}</text></revision></page>\n"
        )
    };
    format!("<mediawiki>\n{}</mediawiki>\n", (0..pages).map(page).collect::<String>())
}
