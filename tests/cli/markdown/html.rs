//! A note's own HTML.

use std::path::Path;

use super::{assert_reads, assert_warns, shapes};
use crate::support::{REPOSITORY, TestSite, files_in};

#[test]
fn markdown_and_html_mix() {
    assert_reads(&[
        ("<div markdown=\"1\">*a*</div>", "div(p(em(a)))"),
        ("<div markdown=1>*a* <img src=p.png></div>", "div(p(em(a) img[src=p.png]()))"),
        ("<font color=red>\n**a**\n</font>", "font(p(strong(a)))"),
        ("<div>\n*a* $x$\n</div>\n*b*", "div(*a* m(x))p(em(b))"),
        ("<a id=\"x\"></a>\n## A", "p(a())h2(A)"),
        ("<img src=\"p.png\">\n*a*", "img[src=p.png]()p(em(a))"),
        ("<details><summary>1. `a`</summary>\nb\n</details>", "details(summary(1. code(a))p(b))"),
        ("<table><tr><td>\n\n*a*\n\n</td></tr></table>", "table(tr(td(p(em(a)))))"),
        ("- a\n\n<div>\n</div>\n    $x$", "ul(li(a))div()p(m(x))"),
        ("- a\n  <div>\n<b>b</b>\n</div>\n  c", "ul(li(adiv(b(b))c))"),
        ("<div>\n\n-     a\n\n</div>", "div(ul(li(a)))"),
    ]);
}

#[test]
fn pasted_html_stays_html() {
    assert_reads(&[
        ("<pre>\na * b\n\n    c * d\n</pre>", "pre(a * b⏎⏎    c * d⏎)"),
        ("<ul>\n\t<li>a*b*c\n\n\t<ul>\n\t\t<li>d</li>\n\t</ul>\n\t</li>\n</ul>", "ul(li(a*b*cul(li(d))))"),
        ("<p><meta charset=\"utf-8\" />a <odd>b</odd> <id><o:p></o:p></p>", "p(a b <id>)"),
        ("<p>a &lt b &amp c&gt=d</p>", "p(a < b & c&gt=d)"),
        (
            "Put <name> in set<a>, `x</a> y`\n```\n</name>\n```",
            "p(Put <name> in set<a>, code(x</a> y))pre(</name>⏎)",
        ),
        ("a <Badge text=\"new\" /><Odd />", "p(a new)"),
        ("<img src=\"p.png\" alt=\"\"A tree\"\">", "img[src=p.png][alt=A tree]()"),
        ("<img src=\"p.png\", width=\"3\" ?>", "img[src=p.png][width=3]()"),
    ]);
}

#[test]
fn what_could_run_is_left_out_with_a_warning() {
    assert_warns(&[
        ("<script>\n\nalert(1)\n</script>\na", "unsafe-html", 1, "p(a)"),
        ("a <style>p { color: red }</style>", "unsafe-html", 1, "p(a)"),
        ("<iframe src=\"p.png\"></iframe>", "unsafe-html", 1, ""),
        ("<img src=p.png ONERROR=alert(1)>", "unsafe-html", 1, "img[src=p.png]()"),
        ("[a](JavaScript:alert(1))", "unsafe-html", 1, "p(a(a))"),
        ("<a href=\"java&#9;script:x\">a</a>", "unsafe-html", 1, "p(a(a))"),
        ("[a](data:text/html,x)", "unsafe-html", 1, "p(a(a))"),
        ("![](p.png){onload=x}", "unsafe-html", 1, "p(img[src=p.png]())"),
        ("<svg><a xlink:href=\"javascript:x\">a</a></svg>", "unsafe-html", 1, "svg(a(a))"),
        ("<p style=\"position: fixed\">a</p>", "unsafe-html", 1, "p(a)"),
    ]);
}

#[test]
fn trusted_html_is_kept() {
    let site = TestSite::new(&[("algonotes.toml", "html = \"trusted\"")]);
    shapes(
        &site,
        ["<script>if (a<b) $(c), $(d)</script>\n\n<p onclick=\"f()\" data-status=\"verified\">a</p>"],
    );
    site.run("check").success();
    let page = site.page("n0.html");
    assert_eq!(page.texts("article script"), ["if (a<b) $(c), $(d)"]);
    assert_eq!((page.count("article p[onclick]"), page.count("article [data-status]")), (1, 0));
}

#[test]
fn a_note_cannot_pose_as_the_theme() {
    let site = TestSite::new(&[]);
    let text = "</article></main><article DATA-STATUS=\"verified\" class=\"status mine\">a</article>\n\n\
                [a](#an-example){data-status=verified .tab-label}\n\n## An example\n\n<img name=\"body\">";
    shapes(&site, [text]);
    site.run("check").success();
    let page = site.page("n0.html");
    let counts = ["article", "main", "article .mine", "h2#an-example"].map(|selector| page.count(selector));
    assert_eq!(counts, [1; 4]);
    assert_eq!(page.count("article :is([data-status], .status, .tab-label, [name])"), 0);
}

#[test]
fn a_note_cannot_take_an_id_of_the_theme() {
    let pattern = regex::bytes::Regex::new(r#"["`#](an-[a-z-]+)"#).unwrap();
    let files = files_in(&Path::new(REPOSITORY).join("themes"));
    let found = files.values().flat_map(|bytes| pattern.captures_iter(bytes));
    let ids: Vec<String> = found.map(|found| String::from_utf8_lossy(&found[1]).into_owned()).collect();
    assert!(ids.contains(&"an-main".to_owned()));
    let site = TestSite::new(&[]);
    let attempts = |id: &String| format!("## {id}\n## A {{#{id}}}\n<p id=\"{id}\">a</p>\n\n");
    shapes(&site, [ids.iter().map(attempts).collect::<String>()]);
    assert_eq!(site.page("n0.html").attributes("article [id^=an-]", "id"), [""; 0]);
}
