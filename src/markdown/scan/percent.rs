//! What a `%%` looks like: a comment's mark, a modulo or a percent sign.

/// Words that name a number, in lower case and in the singular.
const QUANTITIES: &str = "acc ans answer base block bucket cap capacity cnt col count cur denominator dividend \
    divisor hash height id idx index key len length limit max min mod modulo modulus num number numerator offset \
    period pos position prime product radix rem res result row size step stride sum total val value width";

/// Words that name nothing.
const PRONOUNS: &str = "here it that there these this those what which";

/// What goes on with a sentence after an expression.
const CONNECTIVES: &str = "and but equals gives is or then while = == != < > + - * /";

fn lists(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed.eq_ignore_ascii_case(word))
}

/// `100%% sure`, or `%d%%` as in `printf`.
fn is_percentage(text: &str, at: usize) -> bool {
    let follows_number = match text.as_bytes()[..at] {
        [.., b'%', b'%', b'd' | b'f' | b's'] => false,
        [.., b'0'..=b'9'] | [.., b'%', b'd' | b'f' | b's'] => true,
        [.., b'.', b'0'..=b'9', b'f'] => true,
        _ => false,
    };
    follows_number && !text[at + 2..].starts_with(char::is_alphanumeric)
}

/// A `%%` that is spaced as an operator is, between two words.
struct Operator<'a> {
    /// Empty after a bracket.
    left: &'a str,
    right: &'a str,
}

impl<'a> Operator<'a> {
    fn at(text: &'a str, at: usize) -> Option<Self> {
        let (before, after) = (&text[..at], &text[at + 2..]);
        let is_even = before.ends_with(' ') == after.starts_with(' ');
        let (before, after) = (before.trim_end_matches(' '), after.trim_start_matches(' '));
        let is_part = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let left = &before[before.trim_end_matches(is_part).len()..];
        let right = &after[..after.len() - after.trim_start_matches(is_part).len()];
        let has_sides = !right.is_empty() && (!left.is_empty() || before.ends_with([')', ']']));
        (is_even && has_sides).then_some(Self { left, right })
    }

    /// How many of its sides look like numbers.
    fn operands(&self) -> usize {
        if self.right.starts_with(|c: char| c.is_ascii_digit()) && !self.right.ends_with(char::is_alphabetic)
        {
            return 2;
        }
        usize::from(is_operand(self.left)) + usize::from(is_operand(self.right))
    }
}

/// A letter, a number, or the nothing that follows a bracket.
fn is_short_operand(word: &str) -> bool {
    word.len() <= 1 || word.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_operand(word: &str) -> bool {
    let is_identifier = word.starts_with(|c: char| c.is_ascii_lowercase())
        && word.contains(|c: char| c == '_' || c.is_ascii_uppercase());
    is_short_operand(word)
        || is_identifier
        || lists(QUANTITIES, word)
        || word.strip_suffix('s').is_some_and(|one| lists(QUANTITIES, one))
}

/// Whether the `%%` at `at` is more likely a modulo than the start of a comment that nothing closes.
pub fn may_be_modulo(text: &str, at: usize) -> bool {
    Operator::at(text, at).is_some_and(|operator| {
        operator.operands() == 2 || is_short_operand(operator.left) || is_short_operand(operator.right)
    })
}

/// `a %% b`, `total %% size` or `100%%`
pub fn is_arithmetic(text: &str, at: usize) -> bool {
    is_percentage(text, at) || Operator::at(text, at).is_some_and(|operator| operator.operands() == 2)
}

/// Whether the marks at `open` and `close` read as two modulos about as well as they do as one comment.
pub fn may_be_two_modulos(text: &str, open: usize, close: usize) -> bool {
    let inside = &text[open + 2..close];
    let Some(second) = Operator::at(text, close) else { return false };
    let Some(first) = Operator::at(text, open) else {
        return is_percentage(text, open) && is_operand(second.left);
    };
    let after_name = &inside.trim_start_matches(' ')[first.right.len()..];
    let Some(next_word) = after_name.split_whitespace().next() else { return false };
    // `a %% a remark %% b` has only the letters that any example has.
    let has_name = is_operand(first.right)
        || is_operand(second.left)
        || [first.left, second.right].iter().any(|word| !is_short_operand(word) && is_operand(word));
    let names_numbers = has_name && first.operands() > 0 && second.operands() > 0;
    let goes_on = first.right.starts_with(|c: char| c.is_ascii_lowercase())
        && !lists(PRONOUNS, first.right)
        && (lists(CONNECTIVES, next_word) || after_name.starts_with([',', '.', ';']));
    names_numbers || goes_on || second.operands() == 2 || inside.contains("\n\n")
}
