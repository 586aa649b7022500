//! Java names a file after its public class, and is started by the name of the class that has `main`.

use std::sync::LazyLock;

use regex::Regex;

use super::Names;

/// Comments and literals are matched too, so that nothing in them is taken for code.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?s)//[^\n]*|/\*.*?\*/|"""(?:\\.|[^\\])*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[\w$.]+|[{}(;]"#;
    Regex::new(pattern).expect("the pattern is a constant")
});

pub fn names(code: &str) -> Names {
    let tokens = TOKEN.find_iter(code).map(|token| token.as_str());
    let tokens: Vec<&str> = tokens.filter(|token| !token.starts_with(['/', '"', '\''])).collect();
    let (mut package, mut public, mut main) = (String::new(), None, None);
    // For each open brace, the type whose body it starts.
    let mut open: Vec<Option<&str>> = Vec::new();
    let (mut declared, mut is_public) = (None, false);
    for index in 0..tokens.len() {
        match tokens[index..] {
            ["package", name, ..] if open.is_empty() => package = format!("{name}."),
            ["public", ..] => is_public = open.is_empty(),
            ["class" | "interface" | "enum", name, ..] | ["record", name, "(", ..] => {
                declared = Some(name);
                public = public.or(is_public.then_some(name));
            }
            ["{", ..] => {
                open.push(declared.take());
                is_public = false;
            }
            ["}", ..] => drop(open.pop()),
            ["void", "main", "(", ..] if main.is_none() || public.is_some() && open == [public] => {
                main = open.iter().copied().collect::<Option<Vec<_>>>().filter(|types| !types.is_empty());
            }
            _ => {}
        }
    }
    let file = public.or(main.as_ref().map(|types| types[0])).unwrap_or("Main");
    Names {
        file: format!("{file}.java"),
        class: package + &main.map_or(file.into(), |types| types.join("$")),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_file_and_the_class_are_found_whatever_stands_around_them() {
        let main = "public static void main(String[] a) {}";
        for (code, file, class) in [
            (format!("// public class No {{\npublic final class Yes {{ {main} }}"), "Yes", "Yes"),
            (format!("class A {{ char c = '}}'; public class B {{}} }} class C {{ {main} }}"), "C", "C"),
            (format!("package a.b; public class A {{ static class B {{ {main} }} }}"), "A", "a.b.A$B"),
            (format!("class T {{ {main} }} public class A {{ Object o = T.class; {main} }}"), "A", "A"),
            ("void main() {}".into(), "Main", "Main"),
        ] {
            let names = super::names(&code);
            assert_eq!((names.file, names.class), (format!("{file}.java"), class.into()), "{code}");
        }
    }
}
