//! The options that docsify writes into a link's title or after a heading.

use crate::markdown::attributes::Attributes;

/// What a title such as `':size=50x100 :ignore'` asks for, if it holds only options.
pub fn title_options(title: &str) -> Option<Attributes> {
    let mut attributes = Attributes::new();
    for word in title.split_whitespace() {
        let option = word.strip_prefix(':').filter(|option| !option.ends_with(':'))?;
        match option.split_once('=') {
            Some(("size", size)) => {
                let sides = ["width", "height"].into_iter().zip(size.split('x'));
                attributes.extend(sides.map(|(name, length)| (name.to_owned(), length.to_owned())));
            }
            Some((name @ ("class" | "id" | "target"), value)) => {
                attributes.push((name.to_owned(), value.to_owned()));
            }
            _ => option.starts_with(char::is_alphabetic).then_some(())?,
        }
    }
    Some(attributes)
}

/// What a heading's last word asks for, and where that word starts.
pub fn heading_option(text: &str) -> Option<(Attributes, usize)> {
    let (before, word) = text.rsplit_once(' ')?;
    let attributes = match word {
        "{docsify-ignore}" | "{docsify-ignore-all}" => Attributes::new(),
        _ => vec![("id".to_owned(), word.strip_prefix(":id=")?.to_owned())],
    };
    Some((attributes, before.len()))
}

/// `#/guide` is docsify's address of `/guide`.
pub fn without_router(url: &str) -> &str {
    url.strip_prefix('#').filter(|path| path.starts_with('/')).unwrap_or(url)
}
