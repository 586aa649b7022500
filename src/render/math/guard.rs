//! Bounds on the work that one formula can cause.
//!
//! KaTeX's hooks are plain function pointers and it discards a macro's error, so what they have to
//! count and report is kept for the thread.

use std::cell::{Cell, RefCell};
use std::sync::{Arc, OnceLock};

use katex::define_function::{FunctionDefSpec, FunctionPropSpec, HtmlBuilder};
use katex::macros::builtins::BUILTIN_MACROS;
use katex::macros::{MacroContextInterface, MacroDefinition};
use katex::parser::parse_node::NodeType;
use katex::types::ParseErrorKind;
use katex::{KatexContext, ParseError};

pub const MAX_BYTES: usize = 32 * 1024;
pub const MAX_EXPANSIONS: usize = 20_000;
/// Tokens that the author's macros produce in one formula.
pub const MAX_EXPANDED_TOKENS: usize = 50_000;
/// Groups laid out for one formula. KaTeX lays some out twice, which doubles with each level.
pub const MAX_LAYOUTS: usize = 50_000;
/// KaTeX's own limit on groups, which we also put on macros that expand each other.
pub const MAX_DEPTH: usize = 32;
pub const MAX_COLUMN_PAIRS: usize = 100;
/// Larger rules and spaces are drawn at this size.
pub const MAX_SIZE_IN_EM: f64 = 500.0;

#[derive(Clone, Debug)]
pub struct Fault {
    pub reason: String,
    pub help: &'static str,
}

impl Fault {
    pub fn new(reason: impl Into<String>, help: &'static str) -> Self {
        Self { reason: reason.into(), help }
    }

    pub fn over_limit(reason: String) -> Self {
        Self::new(reason, "split the formula, and check that no macro uses itself")
    }

    /// Makes this the formula's fault. The error that it returns only serves to stop KaTeX.
    pub fn raise(self) -> ParseError {
        FAULT.with_borrow_mut(|first| _ = first.get_or_insert(self));
        ParseError::new(ParseErrorKind::MacroTooManyExpansions)
    }
}

thread_local! {
    static FAULT: RefCell<Option<Fault>> = const { RefCell::new(None) };
    static DEFINES: Cell<bool> = const { Cell::new(false) };
    static TOKENS: Cell<usize> = const { Cell::new(0) };
    static LAYOUTS: Cell<usize> = const { Cell::new(0) };
    static DEPTH: Cell<usize> = const { Cell::new(0) };
}

/// Runs the work of one formula. Also says whether it defined a macro.
pub fn watch<T>(work: impl FnOnce() -> Result<T, Fault>) -> (Result<T, Fault>, bool) {
    for counter in [&TOKENS, &LAYOUTS, &DEPTH] {
        counter.set(0);
    }
    let result = work();
    (FAULT.take().map_or(result, Err), DEFINES.take())
}

pub fn note_definition() {
    DEFINES.set(true);
}

pub fn check_length(tex: &str) -> Result<(), Fault> {
    if tex.len() > MAX_BYTES {
        let reason = format!("it is longer than the limit of {MAX_BYTES} bytes");
        return Err(Fault::new(reason, "split the formula, or add the `$` that should end it"));
    }
    Ok(())
}

pub fn spend_tokens(count: usize) -> Result<(), ParseError> {
    TOKENS.set(TOKENS.get().saturating_add(count));
    if TOKENS.get() > MAX_EXPANDED_TOKENS {
        let reason = format!("its macros grow past the limit of {MAX_EXPANDED_TOKENS} tokens");
        return Err(Fault::over_limit(reason).raise());
    }
    Ok(())
}

pub fn too_many_expansions() -> Fault {
    Fault::over_limit(format!("its macros expand more often than the limit of {MAX_EXPANSIONS} times"))
}

pub fn too_deep() -> Fault {
    Fault::over_limit(format!("it nests deeper than the limit of {MAX_DEPTH} levels (a fraction takes two)"))
}

/// Runs a step of KaTeX that can call itself without a limit of its own.
pub fn nested<T>(step: impl FnOnce() -> Result<T, ParseError>) -> Result<T, ParseError> {
    if DEPTH.get() >= MAX_DEPTH {
        return Err(too_deep().raise());
    }
    DEPTH.set(DEPTH.get() + 1);
    let result = step();
    DEPTH.set(DEPTH.get() - 1);
    result
}

/// Replacements for KaTeX's macros that print to the terminal or recurse.
pub fn macros() -> impl Iterator<Item = (&'static str, MacroDefinition)> {
    let printing = [r"\message", r"\errmessage", r"\show"]
        .map(|name| (name, MacroDefinition::StaticStr(r"\@firstoftwo{}")));
    let recursive = [r"\expandafter", r"\dots", r"\bra@ket", r"\bra@set"].into_iter().filter_map(|name| {
        let MacroDefinition::StaticFunction(stock) = *BUILTIN_MACROS.get(name)? else { return None };
        let bounded = move |context: &mut dyn MacroContextInterface| nested(|| stock(context));
        Some((name, MacroDefinition::Function(Arc::new(bounded))))
    });
    printing.into_iter().chain(recursive)
}

pub fn extend(context: &mut KatexContext) {
    count_layouts(context);
    // Without `trust`, KaTeX would put these commands' names in place of their content, and say nothing.
    context.define_function(FunctionDefSpec {
        node_type: None,
        names: &[
            r"\href",
            r"\url",
            r"\includegraphics",
            r"\htmlClass",
            r"\htmlId",
            r"\htmlStyle",
            r"\htmlData",
        ],
        props: FunctionPropSpec { allowed_in_text: true, allowed_in_argument: true, ..Default::default() },
        handler: Some(|call, _, _| {
            let reason = format!("`{}` is switched off", call.func_name);
            Err(Fault::new(reason, "put links, images and HTML outside the formula").raise())
        }),
        html_builder: None,
        mathml_builder: None,
    });
}

fn count_layouts(context: &mut KatexContext) {
    static STOCK: OnceLock<HtmlBuilder> = OnceLock::new();
    STOCK.get_or_init(|| context.html_group_builders[&NodeType::OrdGroup]);
    context.html_group_builders.insert(NodeType::OrdGroup, |node, options, context| {
        let size = if let katex::parser::parse_node::ParseNode::OrdGroup(group) = node {
            group.body.len()
        } else {
            0
        };
        LAYOUTS.set(LAYOUTS.get() + size.max(1));
        if LAYOUTS.get() > MAX_LAYOUTS {
            let reason = format!("laying it out takes more than the limit of {MAX_LAYOUTS} steps");
            return Err(Fault::over_limit(reason).raise());
        }
        STOCK.wait()(node, options, context)
    });
}
