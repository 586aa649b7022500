//! Each built-in language, with its real toolchain.

use super::{assert_passes, check, doubling, fence, sample, with_keys};
use crate::support::TestSite;

/// In `broken` and `crash` the fault is on the line that says `HERE`.
struct Programs {
    language: &'static str,
    /// Counts to its input by recursion, which needs a large stack, and doubles that.
    right: &'static str,
    broken: &'static str,
    crash: &'static str,
    greedy: &'static str,
}

fn judge(programs: &Programs) {
    let Programs { language, right, broken, crash, greedy } = programs;
    let info = format!("{language} solution");
    let note = sample("500000", "1000000") + &fence(&info, right);
    assert_passes(&check(&with_keys("time_limit: 20s", &note)), 1);

    let note = doubling(&[(&info, broken), (&info, crash), (&info, greedy)]);
    let note = with_keys("memory_limit: 64MB\ntime_limit: 20s", &note);
    let checked = check(&note);
    assert_eq!(checked.verdicts(), ["compile-error", "runtime-error", "memory-limit"], "{checked:#?}");
    let lines: Vec<_> = (1..).zip(note.lines()).filter(|(_, line)| line.contains("HERE")).collect();
    let expected = [("compile-error", lines[0].0), ("runtime-error", lines[1].0)];
    assert_eq!(
        checked.places()[..2],
        expected.map(|(code, line)| format!("{code} content/note.md:{line}")),
        "{checked:#?}"
    );
}

#[test]
fn c() {
    judge(&Programs {
        language: "c",
        right: "#include <math.h>\n#include <stdio.h>\n\
            int count(int n) { volatile char pad[64]; pad[0] = 1; return n ? count(n - 1) + pad[0] : 0; }\n\
            int main(void) { int n; scanf(\"%d\", &n); printf(\"%.0f\\n\", count(n) * pow(2, n > 0)); }",
        broken: "int main(void) {\n  return missing; // HERE\n}",
        crash: "#include <assert.h>\nint main(int count, char **words) {\n  assert(count == 9); // HERE\n}",
        greedy: "#include <stdlib.h>\nint main(void) { for (;;) *(volatile char *)malloc(4000) = 1; }",
    });
}

#[test]
fn cpp() {
    judge(&Programs {
        language: "C++",
        right: "#include <cstdio>\n\
            int count(auto n) { volatile char pad[64]; pad[0] = 1; return n ? count(n - 1) + pad[0] : 0; }\n\
            int main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", 2 * count(n)); }",
        broken: "#include <algorithm>\nstruct P {} p[2];\nint main() {\n  std::sort(p, p + 2); // HERE\n}",
        crash: "#include <cassert>\nint main(int count, char **) {\n  assert(count == 9); // HERE\n}",
        greedy: "char *volatile kept;\nint main() { kept = new char[1ULL << 60]; }",
    });
}

#[test]
fn rust() {
    judge(&Programs {
        language: "rust",
        right: "fn count(n: u32) -> u32 { let pad = std::hint::black_box([1; 16]); if n == 0 { 0 } else { count(n - 1) + pad[0] } }\n\
            fn main() { let text = std::io::read_to_string(std::io::stdin()).unwrap();\n\
            println!(\"{}\", 2 * count(text.trim().parse().unwrap())); }",
        broken: "use std::fs;\nfn main() {\n    let _: u8 = \"a\"; // HERE\n}",
        crash: "fn main() {\n    \"a\".parse::<u8>().unwrap(); // HERE\n}",
        greedy: "fn main() { std::hint::black_box(vec![1_u8; 1 << 30]); }",
    });
}

#[test]
fn python() {
    judge(&Programs {
        language: "py",
        right: "import sys\nsys.setrecursionlimit(10**7)\ndef count(n): return n and count(n - 1) + 1\n\
            print(2 * count(int(open(0).read())))\nexit()",
        broken: "print(4)\nif True print(1)  # HERE",
        crash: "def f():\n    return 1 // 0  # HERE\nf()",
        greedy: "a = [0] * 10**15",
    });
}

#[test]
fn java() {
    judge(&Programs {
        language: "java",
        right: "package notes;\nclass Helper { static int count(int n) { return n == 0 ? 0 : count(n - 1) + 1; } }\n\
            public class AnyName { public static void main(String[] words) {\n\
            System.out.println(2 * Helper.count(new java.util.Scanner(System.in).nextInt())); } }",
        broken: "class A { public static void main(String[] words) {\n  int a = \"é\"; // HERE\n} }",
        crash: "class B { public static void main(String[] words) {\n  Integer.parseInt(\"a\"); // HERE\n} }",
        greedy: "class C { public static void main(String[] words) { System.out.println(new long[1 << 26].length); } }",
    });
}

#[test]
fn go() {
    judge(&Programs {
        language: "go",
        right: "package main\nimport \"fmt\"\nfunc count(n int) int { if n == 0 { return 0 }; return count(n-1) + 1 }\n\
            func main() { var n int; fmt.Scan(&n); fmt.Println(2 * count(n)) }",
        broken: "package main\nfunc main() {\n\tmissing() // HERE\n}",
        crash: "package main\nfunc main() {\n\tpanic(\"no\") // HERE\n}",
        greedy: "package main\nfunc main() { var all []int; for { all = append(all, 1) } }",
    });
}

#[test]
fn javascript() {
    judge(&Programs {
        language: "js",
        right: "const count = (n) => n && count(n - 1) + 1;\n\
            console.log(2 * count(+require('fs').readFileSync('/dev/stdin', 'utf8')));",
        broken: "console.log(4);\nlet = = 1; // HERE",
        crash: "import fs from 'node:fs';\nnull.size; // HERE",
        greedy: "const all = [];\nfor (;;) all.push(new Array(1000).fill(1));",
    });
}

#[test]
fn a_solver_may_be_a_file_and_its_mistakes_are_in_that_file() {
    let note = with_keys("solver: code/double.py", &doubling(&[]));
    let site = TestSite::new(&[
        ("content/note.md", &note),
        ("code/double.py", "\u{feff}n = int(input())\r\nprint(2 * n)"),
    ]);
    assert_passes(&site.check(), 1);
    site.replace("code/double.py", "2 * n", "2 * m");
    assert_eq!(site.check().places(), ["runtime-error code/double.py:2"]);
}

#[test]
fn a_site_can_add_a_language_and_change_one() {
    let settings = "[languages.bash]\nrun = 'sh {source}'\nenv = { FACTOR = '2' }\n\
        [languages.c]\ncompile = 'cc -DFACTOR=2 -o built {source}'\nrun = './built'";
    let in_c = "#include <stdio.h>\nint main(void) { printf(\"%d\\n\", 2 * FACTOR); }";
    let note = doubling(&[("sh tab", "read n; echo $((n * FACTOR))"), ("c tab", in_c)]);
    let site = TestSite::new(&[("content/note.md", &note), ("algonotes.toml", settings)]);
    assert_passes(&site.check(), 2);
    site.replace("algonotes.toml", "-DFACTOR=2", "-DFACTOR=3");
    assert_eq!(site.check().verdicts(), ["accepted", "wrong-answer"]);
}

#[test]
fn cheaper_ways_of_running_change_no_verdict() {
    let wraps =
        "fn main() { let n = std::hint::black_box(255_u8); debug_assert!(false); println!(\"{}\", n + 5); }";
    let needs_optimising = "fn main() { let mut sum = 0_u64; for _ in 0..std::hint::black_box(1_u64 << 40) { sum += 1 } println!(\"{}\", sum >> 38); }";
    let notices_site = "try:\n    exit()\nexcept NameError:\n    print(4)";
    let blocks = [
        ("rust tab", wraps),
        ("rust tab", needs_optimising),
        ("python tab", "print(4)\nquit()"),
        ("python tab", notices_site),
    ];
    assert_eq!(check(&doubling(&blocks)).verdicts(), ["accepted", "accepted", "accepted", "wrong-answer"]);
}

#[test]
fn an_exception_in_a_thread_is_a_crash_although_the_exit_status_is_0() {
    let python =
        "import threading\ndef main():\n    print(4)\n    [][0]\nthreading.Thread(target=main).start()";
    let java = |body: &str| {
        format!(
            "class A {{ static int f() {{ return f() + 1; }} public static void main(String[] words) {{\n\
             new Thread(null, () -> {{ System.out.println(4); {body}; }}, \"main\", 1 << 20).start(); }} }}"
        )
    };
    let blocks = [("python tab", python), ("java tab", &java("words[0] = null")), ("java tab", &java("f()"))];
    let checked = check(&with_keys("time_limit: 20s", &doubling(&blocks)));
    assert_eq!(checked.verdicts(), ["runtime-error", "runtime-error", "memory-limit"], "{checked:#?}");
    assert_eq!(checked.places()[0], "runtime-error content/note.md:16");
}

#[test]
fn a_go_package_other_than_main_is_no_program() {
    assert_eq!(check(&doubling(&[("go tab", "package sums\nfunc F() {}")])).verdicts(), ["compile-error"]);
}
