//! Older versions of Node take `import` only in a file that is named as a module, and none takes `require` there.

use std::sync::LazyLock;

use regex::Regex;

/// Comments and literals are matched too, so that nothing in them is taken for a statement.
static STATEMENT: LazyLock<Regex> = LazyLock::new(|| {
    let skipped = r#"//[^\n]*|/\*.*?\*/|`(?:\\.|[^`\\])*`|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#;
    let statement = r#"^[ \t]*(?:import|export)(?:[ \t]*["'{*]|[ \t]+[A-Za-z_$])"#;
    Regex::new(&format!("(?ms){skipped}|({statement})")).expect("the pattern is a constant")
});

pub fn is_module(code: &str) -> bool {
    STATEMENT.captures_iter(code).any(|found| found.get(1).is_some())
}

#[cfg(test)]
mod tests {
    use super::is_module;

    #[test]
    fn only_a_real_import_or_export_makes_a_module() {
        for code in ["import fs from 'fs'", "// it's\n  import{a}from'b'", "import 'a'", "export const a = 1"]
        {
            assert!(is_module(code), "{code}");
        }
        for code in ["/*\nimport it first\n*/", "a = `\nexport b`", "import ('fs')", "exports.a = 1"] {
            assert!(!is_module(code), "{code}");
        }
    }
}
