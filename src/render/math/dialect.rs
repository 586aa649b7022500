//! Commands and symbols that MathJax takes and KaTeX alone does not.

use std::sync::Arc;

use katex::KatexContext;
use katex::macros::{MacroDefinition, MacroExpansionResult};
use katex::parser::parse_node::NodeType;
use katex::symbols::{Font, Group, Mode, NonAtom};

use super::macros::{Expanded, Expander, option, text_of};

/// `\@firstoftwo{}` drops one argument, and `\@secondoftwo` keeps the second of two.
const MACROS: &[(&str, &str)] = &[
    (r"\*", "*"),
    (r"\-", ""),
    (r"\/", ""),
    (r"\hfil", ""),
    (r"\hfill", ""),
    (r"\hfilll", ""),
    (r"\require", r"\@firstoftwo{}"),
    (r"\label", r"\@firstoftwo{}"),
    (r"\vspace", r"\@firstoftwo{}"),
    (r"\style", r"\@secondoftwo"),
    (r"\class", r"\@secondoftwo"),
    (r"\cssId", r"\@secondoftwo"),
    (r"\mbox", r"\textnormal{#1}"),
    (r"\textsc", r"\text{#1}"),
    (r"\textsl", r"\textit{#1}"),
    (r"\ensuremath", r"\TextOrMath{$#1$}{{#1}}"),
    (r"\shoveleft", "{#1}"),
    (r"\shoveright", "{#1}"),
    // What `\raise` and `\lower` are respelt as.
    (r"\raise@math", r"\raisebox{#1}{$#2$}"),
    (r"\framebox", r"\fbox"),
    (r"\Aboxed", r"\boxed"),
    (r"\mathtip", r"\@firstoftwo"),
    (r"\texttip", r"\@firstoftwo"),
    (r"\uproot", r"\@firstoftwo{}"),
    (r"\leftroot", r"\@firstoftwo{}"),
    (r"\skew", r"\@firstoftwo{}"),
    (r"\nonscript", ""),
    (r"\mathup", r"\mathrm"),
    (r"\mathbfit", r"\boldsymbol"),
    (r"\symbf", r"\boldsymbol"),
    (r"\Rule", r"\rule[-#3]{#1}{#2}"),
    (r"\Space", r"\kern{#1}\rule[-#3]{0em}{#2}"),
    (r"\overunderset", r"\overset{#1}{\underset{#2}{#3}}"),
    (r"\stackbin", r"\mathbin{\overset{#1}{#2}}"),
    (r"\splitfrac", r"\genfrac{}{}{0pt}{}{#1}{#2}"),
    (r"\ketbra", r"\ket{#1}\bra{#2}"),
    (r"\scr", r"\mathscr"),
    (r"\mit", r"\mathnormal"),
    (r"\oldstyle", r"\rm"),
    (r"\Tiny", r"\tiny"),
    (r"\strut", r"\rule[-0.3em]{0em}{1.2em}"),
    (r"\mspace", r"\mskip{#1}"),
    (r"\Arrowvert", r"\Vert"),
    (r"\arrowvert", r"\vert"),
    (r"\iiiint", r"\int\!\!\!\!\iiint"),
    (r"\idotsint", r"\int\cdots\int"),
    (r"\bigtimes", r"\mathop{\Large\times}"),
    (r"\sideset", r"\mathop{{}#1\!#3\nolimits#2}"),
    (r"\prescript", r"{}^{#1}_{#2}{#3}"),
    (r"\cancelto", r"\cancel{#2}^{#1}"),
    (r"\overparen", r"\overgroup"),
    (r"\underparen", r"\undergroup"),
    (r"\array", r"\begin{matrix}#1\end{matrix}"),
    (r"\matrix", r"\begin{matrix}#1\end{matrix}"),
    (r"\pmatrix", r"\begin{pmatrix}#1\end{pmatrix}"),
    (r"\cases", r"\begin{cases}#1\end{cases}"),
    (r"\eqalign", r"\begin{aligned}#1\end{aligned}"),
    (r"\displaylines", r"\begin{gathered}#1\end{gathered}"),
];

pub fn macros() -> impl Iterator<Item = (&'static str, MacroDefinition)> {
    let computed = [
        (r"\bbox", MacroDefinition::StaticFunction(bbox)),
        (r"\enclose", MacroDefinition::StaticFunction(enclose)),
        (r"\unicode", MacroDefinition::StaticFunction(unicode)),
    ];
    MACROS.iter().map(|&(name, body)| (name, MacroDefinition::StaticStr(body))).chain(computed)
}

/// `\bbox[yellow, 5px, border: 1px solid]{x}` keeps its border or else its background.
fn bbox(expander: Expander) -> Expanded {
    let options = text_of(&option(expander)?.unwrap_or_default());
    let is_color = |word: &&str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphabetic());
    Ok(MacroExpansionResult::String(match options.split(',').map(str::trim).find(is_color) {
        _ if options.contains("border") => r"\boxed{#1}".into(),
        Some(color) => format!(r"\colorbox{{{color}}}{{$#1$}}"),
        None => "{#1}".into(),
    }))
}

fn enclose(expander: Expander) -> Expanded {
    let notation = text_of(&expander.consume_arg(None)?.tokens);
    option(expander)?;
    let command = match notation.trim() {
        "horizontalstrike" => r"\sout",
        "updiagonalstrike" => r"\cancel",
        "downdiagonalstrike" => r"\bcancel",
        both if both.contains("strike") => r"\xcancel",
        "top" => r"\overline",
        "bottom" => r"\underline",
        _ => r"\boxed",
    };
    Ok(MacroExpansionResult::String(command.into()))
}

/// `\unicode{x3B1}` or `\unicode{945}`
fn unicode(expander: Expander) -> Expanded {
    option(expander)?;
    let code = text_of(&expander.consume_arg(None)?.tokens).trim().to_uppercase().replace('X', "\"");
    Ok(MacroExpansionResult::String(format!(r"{{\char{code}}}")))
}

pub fn extend(context: &mut KatexContext) {
    for (name, symbol) in [("_", '_'), ("^", '^'), ("#", '#')] {
        let group = Group::NonAtom(NonAtom::TextOrd);
        context.symbols.define_symbol(Mode::Text, Font::Main, group, Some(symbol), name, false);
    }
    // These need no braces after `_` or `^`, as in `x_\max` and `2^\sqrt{n}`.
    use NodeType::{Accent, Enclose, Mclass, Op, OperatorName, Overline, Sqrt, Underline};
    for function in context.functions.values_mut() {
        if let Some(Accent | Enclose | Mclass | Op | OperatorName | Overline | Sqrt | Underline) =
            function.node_type
        {
            Arc::make_mut(function).allowed_in_argument = true;
        }
    }
}
