//! The elements and attributes that a note may use.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Block,
    Inline,
    /// Part of an SVG picture or a MathML formula.
    Foreign,
    /// Runs code, loads a page or takes input. Kept only where HTML is trusted.
    Active,
    /// Comes along when a whole page is pasted. Only its content is kept.
    Wrapper,
}

const ELEMENTS: [(Kind, &str); 5] = [
    (
        Kind::Block,
        "address article aside blockquote caption center col colgroup dd details div dl dt figcaption figure \
         footer h1 h2 h3 h4 h5 h6 header hgroup hr li main nav ol p pre section summary table tbody td tfoot \
         th thead tr ul",
    ),
    (
        Kind::Inline,
        "a abbr audio b bdi bdo big br cite code del dfn em font i img input ins kbd mark picture q rp rt ruby \
         s samp small source span strike strong sub sup time track tt u var video wbr",
    ),
    (
        Kind::Foreign,
        "svg circle clippath defs desc ellipse g image line lineargradient marker mask path pattern polygon \
         polyline radialgradient rect stop symbol text textpath title tspan use \
         math annotation menclose mfrac mi mmultiscripts mn mo mover mpadded mphantom mprescripts mroot mrow \
         ms mspace msqrt mstyle msub msubsup msup mtable mtd mtext mtr munder munderover semantics",
    ),
    (Kind::Active, "base button canvas embed form iframe link object option script select style textarea"),
    (Kind::Wrapper, "body head html meta"),
];

const ATTRIBUTES: &str = "abbr align alt autoplay bgcolor border cellpadding cellspacing checked class color \
    colspan controls datetime decoding default dir disabled download face headers height hidden hreflang id \
    kind label lang loading loop media muted name open playsinline preload rel reversed role rowspan scope \
    size span srclang start style target title translate type valign value width";

/// The classes by which the theme shows a verdict, and by which its scripts find their parts.
const THEME_CLASSES: &str =
    "checked-table claim code sample scheme-switch search-open sidebar status tab-label tab-panel tabs toc";

/// The word after `an-` in each of the theme's ids. Others, such as `an-example`, are the note's to use.
const THEME_IDS: &str = "backlinks main search sidebar tab toc";

pub fn is_theme_class(class: &str) -> bool {
    THEME_CLASSES.split(' ').any(|taken| taken == class)
}

pub fn is_theme_id(id: &str) -> bool {
    let word = id.strip_prefix("an-").and_then(|rest| rest.split('-').next());
    word.is_some_and(|word| THEME_IDS.split(' ').any(|taken| taken == word))
}

/// The element's name in lower case, and its kind.
pub fn known(name: &str) -> Option<(&'static str, Kind)> {
    static KNOWN: LazyLock<FxHashMap<&str, Kind>> = LazyLock::new(|| {
        ELEMENTS.iter().flat_map(|(kind, names)| names.split(' ').map(|name| (name, *kind))).collect()
    });
    let found = KNOWN.get_key_value(name).or_else(|| KNOWN.get_key_value(name.to_ascii_lowercase().as_str()));
    found.map(|(name, kind)| (*name, *kind))
}

pub fn is_void(name: &str) -> bool {
    matches!(
        name,
        "base"
            | "br"
            | "col"
            | "embed"
            | "hr"
            | "img"
            | "input"
            | "link"
            | "meta"
            | "source"
            | "track"
            | "wbr"
    )
}

/// Whether an attribute of this name is harmless on any HTML element. Those that hold a URL are not listed.
pub fn is_known_attribute(name: &str) -> bool {
    static KNOWN: LazyLock<FxHashSet<&str>> = LazyLock::new(|| ATTRIBUTES.split(' ').collect());
    KNOWN.contains(name) || name.starts_with("data-") || name.starts_with("aria-")
}
