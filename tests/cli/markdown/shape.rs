//! A page's note as one short line, free of the theme's wrappers.
//!
//! An element is `tag(content)`, a formula is `m(tex)` or `M(tex)`, a code block is `pre:language(text)`,
//! a box is `box:kind(title(…)…)`, and a tab is `tab(label)panel(…)`.

use scraper::{ElementRef, Html, Selector};

use crate::support::Page;

const SHOWN_ATTRIBUTES: [&str; 6] = ["href", "src", "alt", "title", "start", "width"];
const PHRASES: [&str; 14] =
    ["a", "b", "code", "del", "em", "i", "img", "input", "kbd", "mark", "span", "strong", "sub", "sup"];

pub fn of_page(page: &Page) -> String {
    let title = first(page.0.root_element(), "article h1").unwrap();
    let article = first(page.0.root_element(), "article").unwrap();
    let holds_title = |child: ElementRef| child.descendent_elements().any(|inner| inner == title);
    content(article, &|child| !holds_title(child))
}

pub fn of_html(html: &str) -> String {
    content(Html::parse_fragment(html).root_element(), &|_| true)
}

fn first<'a>(parent: ElementRef<'a>, selector: &str) -> Option<ElementRef<'a>> {
    parent.select(&Selector::parse(selector).unwrap()).next()
}

/// White space counts only between phrases.
fn content(parent: ElementRef, is_shown: &dyn Fn(ElementRef) -> bool) -> String {
    let (mut done, mut phrases) = (String::new(), String::new());
    let flush =
        |phrases: &mut String| std::mem::take(phrases).split_ascii_whitespace().collect::<Vec<_>>().join(" ");
    for child in parent.children() {
        match ElementRef::wrap(child) {
            None => phrases.extend(child.value().as_text().map(|text| &**text)),
            Some(child) if !is_shown(child) => {}
            Some(child) if PHRASES.contains(&child.value().name()) => phrases += &element(child),
            Some(child) => done += &(flush(&mut phrases) + &element(child)),
        }
    }
    done + &flush(&mut phrases)
}

fn element(node: ElementRef) -> String {
    let has = |class| node.value().classes().any(|own| own == class);
    let text = |selector| first(node, selector).unwrap_or(node).text().collect::<String>();
    let name = match node.value().name() {
        _ if has("katex-display") => return format!("M({})", text("annotation")),
        _ if has("katex") => return format!("m({})", text("annotation")),
        "pre" => {
            let class = first(node, "code").and_then(|code| code.attr("class")).unwrap_or_default();
            let language = class.replace("language-", ":").replace(":text", "");
            return format!("pre{language}({})", text("code").replace('\n', "⏎"));
        }
        _ if has("status") => return String::new(),
        _ if has("tab-label") => "tab".to_owned(),
        _ if has("tab-panel") => "panel".to_owned(),
        _ if has("tabs") => "tabs".to_owned(),
        _ if has("box-title") || has("code-title") => "title".to_owned(),
        tag if has("box") => {
            let fold = if node.attr("open").is_some() { "+" } else { "-" };
            format!("box:{}{}", node.attr("data-kind").unwrap(), if tag == "details" { fold } else { "" })
        }
        "div" if has("code") || has("table") => return content(node, &|_| true),
        "span" | "tbody" | "thead" => return content(node, &|_| true),
        tag => tag.to_owned(),
    };
    let attribute = |name: &str| {
        let value = node.attr(name).filter(|value| !value.is_empty())?;
        Some(format!("[{name}={}]", percent_encoding::percent_decode_str(value).decode_utf8_lossy()))
    };
    let attributes: String = SHOWN_ATTRIBUTES.into_iter().filter_map(attribute).collect();
    format!("{name}{attributes}({})", content(node, &|_| true))
}
