//! Formulas, links and marks, and the text that only looks like them.

use super::{assert_reads, assert_warns};

#[test]
fn every_spelling_of_math() {
    assert_reads(&[
        (r"$a_1 * b_2 * c$ and \(d\), $`e`$, $$$f$$$", "p(m(a_1 * b_2 * c) and m(d), m(e), m(f))"),
        ("<p>$$$$$$a$$$$$$ $$$b$$$$$$c$$$</p>", "p(M(a) m(b)m(c))"),
        (r"<p><var>A_i \lt N</var><var>file_name</var></p>", r"p(var(m(A_i \lt N))var(file_name))"),
        (r"$ n \log n $", r"p(m(n \log n))"),
        ("$$a$$\n$$b$$", "p(M(a) M(b))"),
        ("\\[\na\n\\]", "p(M(a))"),
        ("\\begin{align*}\na\n\n+ b\n\\end{align*}", r"p(M(\begin{align*} a + b \end{align*}))"),
        ("```math\na\n```", "M(a)"),
        (r"$\text{if $x$}$", r"p(m(\text{if $x$}))"),
        ("## On $n$\n\n[$a$](Other.md)", "h2(On m(n))p(a[href=Other.html](m(a)))"),
        ("<p>$a &lt; b$</p>", "p(m(a < b))"),
    ]);
}

#[test]
fn markdown_never_cuts_a_formula() {
    assert_reads(&[
        ("$$\na\n===\nb\n---\n+ c\n> d\n1. e\n$$", "p(M(a === b --- + c > d 1. e))"),
        ("So $a\n- b$ holds", "p(So m(a - b) holds)"),
        ("- a\n  $$\nb\n\n  = c\n  $$", "ul(li(a M(b = c)))"),
        ("> $$\n> a\n>\n> > b\n> $$", "blockquote(p(M(a > b)))"),
        (r"$a[[i]] <b> \% c == d == e$", r"p(m(a[[i]] <b> \% c == d == e))"),
    ]);
}

#[test]
fn text_that_looks_like_markup_stays_text() {
    let texts = [
        "It costs $5 and $10, or $3-$4.",
        "Set $HOME:$PATH first.",
        "a vector<int>, a List<B>, a set<a>, map<string, vector<int>> and a<b and c>d",
        "[[1,2]], [[\"a\"]], [[1,2],[3,4]], a[[0]] and [[nodiscard]]",
        "i++ and ++j, C++ and c++; a == b == c, x==y==z",
        "a %% b and x %% 2, 100%% sure, or printf(\"%d%%\") too",
        "{{ x }} and {% if y %} and {a b}",
        "f[i](a b) is no link",
        "the xor of x ^result",
    ];
    let shapes = texts.map(|text| format!("p({text})"));
    assert_reads(&texts.iter().zip(&shapes).map(|(text, shape)| (*text, &**shape)).collect::<Vec<_>>());
    assert_reads(&[(r"\[4\] and a\[i\], \$x\$ and `$y$`", "p([4] and a[i], $x$ and code($y$))")]);
}

#[test]
fn links_and_pictures() {
    assert_reads(&[
        ("[[Other]] [[Other#Part|$x$]]", "p(a[href=Other.html](Other) a[href=Other.html#part](m(x)))"),
        (
            "[[#^key]] [[#^123456]]\n\nText. ^key\n\nText ^123456",
            "p(a[href=#key](^key) a[href=#123456](^123456))p(Text.)p(Text)",
        ),
        ("![[p.png|30]]", "p(img[src=p.png][alt=p][width=30]())"),
        ("![a](p.png){ width=\"30\" }", "p(img[src=p.png][alt=a][width=30]())"),
        ("![a](p.png ':size=30x20')", "p(img[src=p.png][alt=a][width=30]())"),
        ("![a](p q.png)", "p(img[src=p q.png][alt=a]())"),
        ("[a](Other.md ':)'){: .b }", "p(a[href=Other.html][title=:)](a))"),
        ("[a](#/Other.md)", "p(a[href=Other.html](a))"),
        ("见https://a.org/$x_y$。", "p(见a[href=https://a.org/$x_y$](https://a.org/$x_y$)。)"),
        ("!!! tip\n    [a][r]\n\n[r]: Other.md", "box:tip(title(Tip)p(a[href=Other.html](a)))"),
    ]);
}

#[test]
fn marks() {
    assert_reads(&[
        ("==a *b*== ~~c~~ ++ctrl+c++", "p(mark(a em(b)) del(c) kbd(Ctrl)+kbd(C))"),
        ("**注意：**这是**(甲)**和**`x`**的", "p(strong(注意：)这是strong((甲))和strong(code(x))的)"),
        (
            "$B$**-smooth**, **so:**$x$ and **$n$**th",
            "p(m(B)strong(-smooth), strong(so:)m(x) and strong(m(n))th)",
        ),
        ("`#!python f()` `g`{.cpp} `#!/bin/sh -e`", "p(code(f()) code(g) code(#!/bin/sh -e))"),
    ]);
}

#[test]
fn an_unclosed_formula_is_reported() {
    assert_warns(&[
        ("$$\na\n```c\nb\n```", "unclosed-math", 1, "p($$ a)pre:c(b⏎)"),
        ("a\n\n\\begin{align}\nb", "unclosed-math", 3, r"p(a)p(\begin{align} b)"),
    ]);
}
