//! One formula through KaTeX.

use std::collections::BTreeMap;
use std::fmt::{self, Write};
use std::sync::LazyLock;

use katex::macro_expander::MacroMap;
use katex::parser::parse_node::NodeType;
use katex::tree::VirtualNode;
use katex::types::ParseErrorKind;
use katex::{KatexContext, ParseError, Settings, StrictMode, StrictSetting};

use super::guard::{self, Fault};
use super::respell::respell;
use super::{dialect, environments, macros};
use crate::diagnostic::contain_panic;
use crate::markdown::Math;

static CONTEXT: LazyLock<KatexContext> = LazyLock::new(|| {
    let mut context = KatexContext::default();
    dialect::extend(&mut context);
    environments::extend(&mut context);
    macros::extend(&mut context);
    guard::extend(&mut context);
    context
});

/// Whether `command` takes no argument and cannot stand in text, as `\times` and `\log`.
pub fn is_math_symbol(command: &str) -> bool {
    match CONTEXT.functions.get(command) {
        Some(function) => function.node_type == Some(NodeType::Op) && function.num_args == 0,
        None => CONTEXT.symbols.get_math(command).is_some() && CONTEXT.symbols.get_text(command).is_none(),
    }
}

pub struct Typeset {
    pub html: Result<Box<str>, Fault>,
    /// Whether the formula changed the macros, even if it then failed.
    pub defines: bool,
}

/// KaTeX with the macros defined so far.
#[derive(Clone)]
pub struct Engine {
    macros: MacroMap,
}

impl Engine {
    pub fn new(configured: &BTreeMap<String, String>) -> Self {
        let configured =
            configured.iter().map(|(name, body)| (name.clone(), macros::from_text(&respell(body))));
        let built_in = dialect::macros().chain(macros::definers()).chain(guard::macros());
        Self { macros: built_in.map(|(name, body)| (name.to_owned(), body)).chain(configured).collect() }
    }

    /// Typesets `tex`. The annotation gets `math.tex`, which is what the author wrote.
    pub fn typeset(&mut self, tex: &str, math: &Math) -> Typeset {
        // Parsing removes this macro, whoever defined it.
        let color = self.macros.remove_entry(r"\color");
        self.macros.extend(color.clone());
        let mut settings = settings(std::mem::take(&mut self.macros));
        let (html, defines) = guard::watch(|| {
            guard::check_length(tex)?;
            match contain_panic(|| render(&respell(tex), math, &mut settings)) {
                Ok(rendered) => rendered.map_err(|error| explain(&error, &settings)),
                Err(panic) => Err(Fault::new(format!("KaTeX failed ({panic})"), "write it in another way")),
            }
        });
        self.macros = settings.macros.into_inner();
        self.macros.extend(color);
        for name in macros::SCRATCH {
            self.macros.remove(name);
        }
        Typeset { html, defines }
    }
}

fn settings(macros: MacroMap) -> Settings {
    Settings::builder()
        .macros(macros)
        .global_group(true)
        .strict(StrictSetting::Mode(StrictMode::Ignore))
        .max_expand(guard::MAX_EXPANSIONS)
        .max_size(guard::MAX_SIZE_IN_EM)
        .build()
}

fn render(tex: &str, math: &Math, settings: &mut Settings) -> Result<Box<str>, ParseError> {
    // MathJax takes `align` and `\tag` inline too. KaTeX refuses them only while it parses.
    settings.display_mode = true;
    let tree = katex::parse(&CONTEXT, tex, settings)?;
    settings.display_mode = math.display;
    markup(&katex::build_tree::build_tree(&CONTEXT, &tree, &math.tex, settings)?)
}

/// As `to_markup`, whose buffer starts empty and moves ten times for a usual formula.
fn markup(node: &impl VirtualNode) -> Result<Box<str>, ParseError> {
    let mut html = String::with_capacity(16 << 10);
    match write!(html, "{}", fmt::from_fn(|out| node.write_markup(out).map_err(|_| fmt::Error))) {
        Ok(()) => Ok(html.as_str().into()),
        // Only this one says why.
        Err(fmt::Error) => node.to_markup().map(Into::into),
    }
}

fn explain(error: &ParseError, settings: &Settings) -> Fault {
    const MEND: &str = r"correct the TeX; if this is no formula, write each `$` as `\$`";
    match &*error.kind {
        // KaTeX calls a macro undefined when it fails to expand.
        ParseErrorKind::UndefinedControlSequence { name } if macros::exists(name, settings) => {
            Fault::new(format!("`{name}` lacks an argument, or cannot stand here"), MEND)
        }
        kind @ ParseErrorKind::UndefinedControlSequence { .. } => Fault::new(
            kind.to_string(),
            r"check its spelling, or define it with `\newcommand` or under `[math] macros`",
        ),
        ParseErrorKind::MacroTooManyExpansions => guard::too_many_expansions(),
        ParseErrorKind::NestingLimitExceeded { .. } => guard::too_deep(),
        // These two would quote KaTeX's own data structures.
        ParseErrorKind::InvalidEnvironmentName { .. } => Fault::new("Invalid environment name", MEND),
        ParseErrorKind::ExpectedEnvironmentAfterEnd { .. } => Fault::new(r"Expected a name after \end", MEND),
        kind => Fault::new(kind.to_string(), MEND),
    }
}
