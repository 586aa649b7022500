//! The theme's templates, compiled when the first page needs them.

use std::sync::OnceLock;

use tera::{Context, ErrorKind, Tera};

use super::theme::Theme;
use crate::diagnostic::{self, Code, Diagnostic, Span};

const FOLDER: &str = "templates/";

pub struct Templates<'a> {
    theme: &'a Theme,
    /// What every template sees.
    shared: Context,
    compiled: OnceLock<Result<Tera, Diagnostic>>,
}

impl<'a> Templates<'a> {
    pub fn new(theme: &'a Theme, shared: Context) -> Self {
        Self { theme, shared, compiled: OnceLock::new() }
    }

    /// `size` is a guess at the page's bytes.
    pub fn render(&self, name: &str, context: &Context, size: usize) -> Result<Vec<u8>, Diagnostic> {
        let tera = self.compiled.get_or_init(|| self.compile()).as_ref().map_err(Clone::clone)?;
        let mut page = Vec::with_capacity(size);
        diagnostic::contain_panic(|| tera.render_to(name, context, &mut page))
            .unwrap_or_else(|panic| Err(tera::Error::message(panic)))
            .map_err(|error| self.diagnose(&error, name))?;
        Ok(page)
    }

    fn compile(&self) -> Result<Tera, Diagnostic> {
        let mut sources = Vec::new();
        for (name, bytes) in self.theme.files_in(FOLDER) {
            sources.push((name, crate::text::clean_text(bytes, &self.theme.folder.join(FOLDER).join(name))?));
        }
        let mut tera = Tera::new();
        tera.global_context().extend(self.shared.clone());
        tera.add_raw_templates(sources.iter().map(|(name, text)| (*name, &**text)))
            .map_err(|error| self.diagnose(&error, "base.html"))?;
        Ok(tera)
    }

    /// `fallback` is the template to blame when the error names none.
    fn diagnose(&self, error: &tera::Error, fallback: &str) -> Diagnostic {
        let file = |name: &str| self.theme.folder.join(FOLDER).join(name);
        let (span, message) = match error.kind() {
            ErrorKind::SyntaxError(report) | ErrorKind::RenderingError(report) => {
                let text = self.theme.text(&format!("{FOLDER}{}", report.filename())).unwrap_or_default();
                let span = Span::of_range(&file(report.filename()), &text, 1, report.span().range.clone());
                // That list lacks `site`, and differs from page to page, which would repeat the message.
                let message = report.message().split(" Available variables:").next();
                (span, message.unwrap_or_default().to_owned())
            }
            ErrorKind::MissingParent { current: name, .. }
            | ErrorKind::CircularExtend { tpl: name, .. }
            | ErrorKind::CircularInclude { tpl: name, .. } => (Span::file(&file(name)), error.to_string()),
            // Unknown filters and includes come as a finished report, whose arrow line holds the place.
            _ => {
                let report = error.to_string();
                let place = report.lines().find_map(|line| {
                    let mut parts = line.trim().strip_prefix("--> ")?.split(':');
                    Some(Span::line(&file(parts.next()?), parts.next()?.parse().ok()?))
                });
                let first_line = report.lines().next().unwrap_or_default().trim_start_matches("error: ");
                (place.unwrap_or_else(|| Span::file(&file(fallback))), first_line.to_owned())
            }
        };
        Diagnostic::new(Code::BadTemplate, span, message)
            .help("mend the template, or delete it to use the built-in one")
    }
}
