//! Time, memory, output and processes.

use std::fs;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use super::{assert_passes, check, doubling, sample, with_keys};
use crate::support::TestSite;

#[track_caller]
fn assert_verdict(keys: &str, language: &str, code: &str, verdict: &str) {
    let checked = check(&with_keys(keys, &doubling(&[(&format!("{language} solution"), code)])));
    assert_eq!((checked.verdicts(), checked.codes()), (vec![verdict], vec![verdict]), "{checked:#?}");
    assert_eq!(checked.status, Some(1));
}

#[test]
fn spinning_and_sleeping_both_end_in_time_limit() {
    assert_verdict("time_limit: 200ms", "python", "while True: pass", "time-limit");
    assert_verdict("time_limit: 200ms", "python", "import time; time.sleep(600)", "time-limit");
    let in_child = "import os\nif os.fork(): os.wait()\nwhile True: pass";
    assert_verdict("time_limit: 200ms", "python", in_child, "time-limit");
}

#[test]
fn a_built_in_solver_is_held_by_the_limits_too() {
    let checked = check(&with_keys("solver: n-queens\ntime_limit: 1ms", &sample("11", "0")));
    assert_eq!(checked.verdicts(), ["time-limit"]);
}

#[test]
fn programs_that_wait_for_a_processor_are_not_out_of_time() {
    let work =
        "#include <stdio.h>\n#include <time.h>\nint main(void) { while (clock() < 100000); puts(\"4\"); }";
    let samples: String = (0..39).map(|input| sample(&format!("0{input}"), "4")).collect();
    let site =
        TestSite::with_note(&with_keys("time_limit: 300ms", &(doubling(&[("c solution", work)]) + &samples)));
    assert_passes(&site.run("check --format json -j 40").checked(), 40);
}

#[test]
fn memory_counts_whether_on_the_heap_or_the_stack_and_however_briefly() {
    let keys = "memory_limit: 100MB\ntime_limit: 20s";
    let touches = |mb: u32| {
        format!(
            "#include <stdio.h>\nvolatile char a[{mb} << 20];\nint main(void) {{ for (int i = 0; i < sizeof a; i += 4096) a[i] = 1; puts(\"4\"); }}"
        )
    };
    assert_passes(&check(&with_keys(keys, &doubling(&[("c solution", &touches(90))]))), 1);
    assert_verdict(keys, "c", &touches(105), "memory-limit");
    let endless =
        "int f(int n) { volatile int a = n; return f(n + 1) + a; }\nint main(void) { return f(0); }";
    assert_verdict(keys, "c", endless, "memory-limit");
    let in_thread = "#include <pthread.h>\n#include <stdio.h>\n#include <unistd.h>\nvolatile char a[200 << 20];\n\
        void *fill(void *p) { for (int i = 0; i < sizeof a; i += 4096) a[i] = 1; pause(); }\n\
        int main(void) { pthread_t t; pthread_create(&t, 0, fill, 0); pthread_exit(0); }";
    assert_verdict(keys, "c", in_thread, "memory-limit");
}

#[test]
fn a_program_may_raise_its_own_stack() {
    let code = "import resource as r\nr.setrlimit(r.RLIMIT_STACK, [r.getrlimit(r.RLIMIT_STACK)[1]] * 2)\n\
        print(4 + (r.getrlimit(r.RLIMIT_STACK)[0] == 512 << 20))";
    assert_passes(&check(&doubling(&[("python solution", code)])), 1);
}

#[test]
fn endless_output_is_output_limit() {
    assert_verdict("time_limit: 20s", "python", "while True: print('x' * 100000)", "output-limit");
    assert_verdict(
        "time_limit: 20s",
        "c",
        "#include <stdio.h>\nint main(void) { for (;;) fprintf(stderr, \"%99999d\", 1); }",
        "output-limit",
    );
}

#[test]
fn right_output_and_then_a_crash_is_a_failure() {
    assert_verdict("title: A", "python", "print(4)\nraise SystemExit(3)", "runtime-error");
    let code = "#include <stdio.h>\nint main(void) { puts(\"4\"); fflush(stdout); *(volatile int *)8 = 1; }";
    assert_verdict("title: A", "c", code, "runtime-error");
}

#[test]
fn too_many_processes_are_stopped() {
    let code = "#include <unistd.h>\nint main(void) { for (int i = 0; i < 80 && fork(); i++); pause(); }";
    assert_verdict("time_limit: 20s", "c", code, "runtime-error");
}

/// Leaves a grandchild that tries to slip away, and that can be known by `mark` on its command line.
fn leaves_a_grandchild(mark: &str, then: &str) -> String {
    let code = format!(
        "import os, time\nif not os.fork():\n    try: os.setsid()\n    except OSError: pass\n    \
         if not os.fork(): os.execvp('sleep', ['sleep', '{mark}'])\n    os._exit(0)\nos.wait()\n{then}"
    );
    with_keys("time_limit: 300s", &doubling(&[("python solution", &code)]))
}

fn wait_until_running(mark: &str, wanted: bool) {
    let is_it = |entry: fs::DirEntry| {
        fs::read(entry.path().join("cmdline")).is_ok_and(|line| line == format!("sleep\0{mark}\0").as_bytes())
    };
    let reached = (0..3000).any(|_| {
        sleep(Duration::from_millis(20));
        fs::read_dir("/proc").unwrap().flatten().any(is_it) == wanted
    });
    assert!(reached, "`sleep {mark}` running should be {wanted}");
}

#[test]
fn no_descendant_outlives_its_run() {
    let mark = format!("200.{}", std::process::id());
    let site = TestSite::with_note(&leaves_a_grandchild(&mark, "time.sleep(0.3)\nprint(4)"));
    for flags in ["", "--no-sandbox"] {
        site.run(&format!("check {flags}")).success();
        wait_until_running(&mark, false);
    }
}

#[test]
fn no_descendant_outlives_an_interrupt_or_a_kill() {
    for (seconds, signal) in [(201, "-INT"), (202, "-TERM"), (203, "-KILL")] {
        let mark = format!("{seconds}.{}", std::process::id());
        let site = TestSite::with_note(&leaves_a_grandchild(&mark, "time.sleep(200)"));
        let scratch = tempfile::tempdir().unwrap();
        let mut run =
            site.command("check").env("TMPDIR", scratch.path()).stderr(Stdio::null()).spawn().unwrap();
        wait_until_running(&mark, true);
        Command::new("sh").args(["-c", &format!("kill {signal} {}", run.id())]).status().unwrap();
        assert!(!run.wait().unwrap().success());
        wait_until_running(&mark, false);
        assert!(signal == "-KILL" || fs::read_dir(scratch.path()).unwrap().next().is_none());
    }
}
