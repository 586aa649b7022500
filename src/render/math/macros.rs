//! Macros that authors define. We expand them ourselves, to count what they produce.

use std::sync::Arc;

use katex::define_function::{FunctionContext, FunctionSpec};
use katex::lexer::Lexer;
use katex::macros::builtins::BUILTIN_MACROS;
use katex::macros::{MacroContextInterface, MacroDefinition, MacroExpansion, MacroExpansionResult};
use katex::parser::parse_node::ParseNode;
use katex::types::Token;
use katex::{KatexContext, ParseError, Settings, StrictSetting};

use super::guard::{self, Fault};

/// Macros in which KaTeX keeps the state of one formula.
pub const SCRATCH: [&str; 3] = [r"\df@tag", r"\@eqnsw", r"\current@color"];

const DEFINING: [&str; 4] = [r"\def", r"\gdef", r"\edef", r"\xdef"];
const ALIASING: [&str; 4] = [r"\let", r"\\globallet", r"\futurelet", r"\\globalfuture"];
const PREFIXES: [&str; 3] = [r"\global", r"\long", r"\\globallong"];

pub type Expander<'a, 'b> = &'a mut dyn MacroContextInterface<'b>;
pub type Expanded = Result<MacroExpansionResult, ParseError>;

/// Its lists of tokens run backwards, as all of KaTeX's do.
struct Macro {
    expansion: MacroExpansion,
    /// Makes the first argument optional.
    default: Option<Vec<Token>>,
}

impl Macro {
    fn new(tokens: Vec<Token>, num_args: usize, default: Option<Vec<Token>>) -> Self {
        Self { expansion: MacroExpansion { tokens, num_args, ..Default::default() }, default }
    }

    fn into_definition(self) -> MacroDefinition {
        MacroDefinition::Function(Arc::new(move |expander| self.expand(expander)))
    }

    fn expand(&self, expander: Expander) -> Expanded {
        let arguments = self.read_arguments(expander)?;
        let mut tokens = Vec::new();
        let mut body = self.expansion.tokens.iter().rev();
        while let Some(token) = body.next() {
            let next = if token.text == "#" { body.next() } else { None };
            let argument = next.and_then(parameter_number).and_then(|number| arguments.get(number - 1));
            guard::spend_tokens(argument.map_or(1, Vec::len))?;
            match (argument, next) {
                (Some(argument), _) => tokens.extend(argument.iter().rev().cloned()),
                (None, Some(next)) if next.text != "#" => tokens.extend([token.clone(), next.clone()]),
                (None, _) => tokens.push(token.clone()),
            }
        }
        tokens.reverse();
        Ok(MacroExpansionResult::Expansion(MacroExpansion { tokens, ..Default::default() }))
    }

    fn read_arguments(&self, expander: Expander) -> Result<Vec<Vec<Token>>, ParseError> {
        let delimiters = |index: usize| self.expansion.delimiters.as_ref()?.get(index);
        for expected in delimiters(0).into_iter().flatten() {
            if expander.pop_token()?.text != *expected {
                return Err(malformed(format!("a macro must be followed by `{expected}`")));
            }
        }
        let read = |index| match &self.default {
            Some(default) if index == 0 => Ok(option(expander)?.unwrap_or_else(|| default.clone())),
            _ => Ok(expander.consume_arg(delimiters(index + 1))?.tokens),
        };
        (0..self.expansion.num_args).map(read).collect()
    }
}

fn parameter_number(token: &Token) -> Option<usize> {
    token.text.parse().ok().filter(|number| (1..=9).contains(number))
}

fn malformed(reason: impl Into<String>) -> ParseError {
    Fault::new(reason, r"a definition looks like `\newcommand{\half}[1]{\frac{#1}{2}}`").raise()
}

/// A macro from the settings. It has as many arguments as the highest `#N` in it.
pub fn from_text(body: &str) -> MacroDefinition {
    let Ok(tokens) = lex(body) else {
        // KaTeX says what is wrong with it, where it is used.
        return MacroDefinition::String(body.to_owned());
    };
    let parameters = tokens.windows(2).filter(|pair| pair[1].text == "#");
    let count = parameters.filter_map(|pair| parameter_number(&pair[0])).max().unwrap_or(0);
    Macro::new(tokens, count, None).into_definition()
}

fn lex(tex: &str) -> Result<Vec<Token>, ParseError> {
    let settings = Settings::builder().strict(StrictSetting::Bool(false)).build();
    let mut lexer = Lexer::new(tex.into(), &settings);
    let tokens = std::iter::repeat_with(|| lexer.lex());
    let mut tokens: Vec<_> = tokens
        .take_while(|token| !token.as_ref().is_ok_and(|token| token.text == "EOF"))
        .collect::<Result<_, _>>()?;
    tokens.reverse();
    Ok(tokens)
}

pub fn exists(name: &str, settings: &Settings) -> bool {
    settings.macros.borrow().contains_key(name) || BUILTIN_MACROS.contains_key(name)
}

/// Takes the next token if it is `text`.
fn eat(expander: Expander, text: &str) -> Result<bool, ParseError> {
    expander.consume_spaces()?;
    Ok(expander.future_mut()?.text == text && expander.pop_token().is_ok())
}

/// Reads a `[…]`, if one comes next.
pub fn option(expander: Expander) -> Result<Option<Vec<Token>>, ParseError> {
    if eat(expander, "[")? {
        Ok(Some(expander.consume_arg(Some(&vec!["]".into()]))?.tokens))
    } else {
        Ok(None)
    }
}

pub fn text_of(tokens: &[Token]) -> String {
    tokens.iter().rev().map(Token::text).collect()
}

/// LaTeX's defining commands. As in MathJax, they define globally and may replace any command.
pub fn definers() -> [(&'static str, MacroDefinition); 5] {
    use MacroDefinition::{StaticFunction, StaticStr};
    [
        (r"\newcommand", StaticFunction(|expander| new_command(expander, true))),
        (r"\renewcommand", StaticFunction(|expander| new_command(expander, true))),
        (r"\providecommand", StaticFunction(|expander| new_command(expander, false))),
        (r"\DeclareMathOperator", StaticFunction(declare_operator)),
        (r"\DeclarePairedDelimiter", StaticStr(r"\newcommand{#1}[1]{\left#2##1\right#3}")),
    ]
}

fn new_command(expander: Expander, replaces: bool) -> Expanded {
    eat(expander, "*")?;
    let mut name = expander.consume_arg(None)?.tokens;
    name.retain(|token| token.text != " ");
    let [name] = &name[..] else { return Err(malformed("a new command needs one name")) };
    let count = match option(expander)?.map(|count| text_of(&count).trim().parse()) {
        None => 0,
        Some(Ok(count @ 0..=9)) => count,
        Some(_) => return Err(malformed("a command takes from 0 to 9 arguments")),
    };
    let default = option(expander)?;
    let body = expander.consume_arg(None)?.tokens;
    if replaces || !expander.is_defined(name.text()) {
        guard::note_definition();
        expander.macros_mut().set(
            name.text(),
            Some(Macro::new(body, count, default).into_definition()),
            true,
        );
    }
    Ok(MacroExpansionResult::Empty)
}

fn declare_operator(expander: Expander) -> Expanded {
    let star = if eat(expander, "*")? { "*" } else { "" };
    Ok(MacroExpansionResult::String(format!(r"\newcommand{{#1}}{{\operatorname{star}{{#2}}}}")))
}

/// Puts [`define`] in front of TeX's defining commands. Each stays under a name that no token can have.
pub fn extend(context: &mut KatexContext) {
    for name in DEFINING.into_iter().chain(ALIASING).chain(PREFIXES) {
        let stock = Arc::clone(&context.functions[name]);
        let watched = FunctionSpec { handler: Some(define), ..FunctionSpec::clone(&stock) };
        context.functions.insert(name.to_owned(), Arc::new(watched));
        context.functions.insert(format!("stock {name}"), stock);
    }
}

fn define(
    call: FunctionContext,
    args: Vec<ParseNode>,
    options: Vec<Option<ParseNode>>,
) -> Result<ParseNode, ParseError> {
    let FunctionContext { func_name: command, parser, token, break_on_token_text } = call;
    let stock =
        parser.ctx.functions[&format!("stock {command}")].handler.expect("defining commands have handlers");
    let name = parser.gullet.future_mut()?.text;
    if !PREFIXES.contains(&command) && !SCRATCH.contains(&name.as_str()) {
        guard::note_definition();
    }
    let call = FunctionContext { func_name: command, parser: &mut *parser, token, break_on_token_text };
    let node = guard::nested(|| stock(call, args, options))?;
    if DEFINING.contains(&command)
        && let Some(MacroDefinition::Expansion(expansion)) = parser.gullet.macros().get(&name).cloned()
    {
        let counted = Macro { expansion, default: None }.into_definition();
        parser.gullet.macros_mut().set(&name, Some(counted), matches!(command, r"\gdef" | r"\xdef"));
    }
    Ok(node)
}
