//! Grids, graphs, trees and diagrams as SVG.

use crate::diagnostic::Diagnostic;
use crate::markdown::CodeBlock;
use crate::note::checks::View;

/// One `<svg class="picture" role="img">`, coloured by `currentColor` and the theme's variables.
pub fn draw(_view: View, _block: &CodeBlock) -> Result<String, Diagnostic> {
    Ok(String::new()) // PENDING
}
