//! TeX cut into commands and characters.

/// Yields `\word`, `\` with one other character, or one character. Together they are the whole text.
#[derive(Clone, Copy)]
pub struct Tokens<'a> {
    rest: &'a str,
}

impl<'a> Tokens<'a> {
    pub fn new(tex: &'a str) -> Self {
        Self { rest: tex }
    }

    pub fn rest(&self) -> &'a str {
        self.rest
    }

    pub fn skip_spaces(&mut self) {
        self.rest = self.rest.trim_start();
    }

    /// Skips to the end of the line, as `%` does.
    pub fn skip_line(&mut self) {
        self.take_bytes(self.rest.find('\n').unwrap_or(self.rest.len()));
    }

    /// Takes `text` if it comes next, after any spaces.
    pub fn eat(&mut self, text: &str) -> bool {
        self.rest.trim_start().strip_prefix(text).map(|rest| self.rest = rest).is_some()
    }

    /// The inside of the next `{…}`, or else the next token.
    pub fn argument(&mut self) -> &'a str {
        self.skip_spaces();
        if self.eat("{") { self.until("}") } else { self.next().unwrap_or_default() }
    }

    /// The inside of a `[…]`, if one comes next.
    pub fn option(&mut self) -> Option<&'a str> {
        self.eat("[").then(|| self.until("]"))
    }

    /// Takes all up to the first `end` outside braces, and `end` itself. Without one it takes the rest.
    pub fn until(&mut self, end: &str) -> &'a str {
        let start = self.rest;
        let mut depth = 0_usize;
        while let Some(token) = self.next() {
            match token {
                _ if token == end && depth == 0 => {
                    return &start[..start.len() - self.rest.len() - end.len()];
                }
                "{" => depth += 1,
                "}" => depth = depth.saturating_sub(1),
                _ => {}
            }
        }
        start
    }

    fn take_bytes(&mut self, count: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(count);
        self.rest = rest;
        taken
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let mut characters = self.rest.chars();
        let length = match characters.next()? {
            '\\' => match characters.as_str().bytes().take_while(u8::is_ascii_alphabetic).count() {
                0 => 1 + characters.next().map_or(0, char::len_utf8),
                letters => 1 + letters,
            },
            other => other.len_utf8(),
        };
        Some(self.take_bytes(length))
    }
}
