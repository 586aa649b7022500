//! What a note's program can reach. Every file and listener here is the test's own.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::UnixListener;
use std::os::unix::process::CommandExt;
use std::{fs, io};

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use super::{assert_passes, doubling, fence, sample};
use crate::support::{Ran, TestSite};

/// A note that passes only if each Python expression raises an `OSError`.
fn all_denied(attempts: &[String]) -> String {
    let mut code =
        "import os, socket\ndef denied(attempt):\n    try: attempt()\n    except OSError: return 'denied'\n"
            .to_owned();
    code.extend(attempts.iter().map(|attempt| format!("print(denied(lambda: {attempt}))\n")));
    sample("", &vec!["denied"; attempts.len()].join("\n")) + &fence("python solution", &code)
}

fn secret() -> (tempfile::TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("secret.txt");
    fs::write(&path, "hush_hush\n").unwrap();
    (folder, path.display().to_string())
}

#[test]
fn a_program_can_neither_read_nor_change_the_users_files_or_the_site() {
    let ((_folder, secret), site) = (secret(), TestSite::with_note(""));
    site.run("check").success();
    let root = site.root().display();
    let note = all_denied(&[
        format!("open('{secret}')"),
        format!("open('{secret}', 'a')"),
        format!("os.truncate('{secret}', 0)"),
        format!("os.chmod('{secret}', 0o777)"),
        format!("os.link('{secret}', 'copy')"),
        format!("os.remove('{secret}')"),
        format!("os.listdir('{root}')"),
        format!("open('{root}/content/note.md')"),
        format!("open('{root}/content/new.md', 'w')"),
        format!("open('{root}/.algonotes/new', 'w')"),
        "open(__file__, 'w')".into(),
    ]);
    site.write("content/note.md", note);
    assert_passes(&site.check(), 1);
    assert_eq!(fs::read_to_string(secret).unwrap(), "hush_hush\n");
}

#[test]
fn a_program_has_no_network_unless_the_command_line_says_so() {
    let (tcp, udp) = (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let folder = tempfile::tempdir().unwrap();
    let _unix = UnixListener::bind(folder.path().join("socket")).unwrap();
    let site = TestSite::with_note(&all_denied(&[
        format!("socket.socket().connect(('127.0.0.1', {}))", tcp.local_addr().unwrap().port()),
        format!(
            "socket.socket(type=socket.SOCK_DGRAM).sendto(b'a', ('127.0.0.1', {}))",
            udp.local_addr().unwrap().port()
        ),
        format!("socket.socket(socket.AF_UNIX).connect('{}/socket')", folder.path().display()),
    ]));
    assert_passes(&site.check(), 1);
    tcp.set_nonblocking(true).unwrap();
    assert!(tcp.accept().is_err());

    site.run("check --no-sandbox").exits(1).says("got `None`");
    assert!(tcp.accept().is_ok());
    Ran::of(site.command("check").env("ALGONOTES_NO_SANDBOX", "1")).exits(1);
    Ran::of(site.command("check").env("ALGONOTES_NO_SANDBOX", "0")).success();
}

#[test]
fn a_program_gets_a_clean_environment_and_a_fresh_folder_to_write() {
    let code = "import os, tempfile\nassert 'TOKEN' not in os.environ and not os.listdir()\n\
        open('a', 'w').write('4')\ntempfile.mkdtemp()\nopen('/dev/stdout', 'w').write(open('a').read())";
    let site = TestSite::with_note(&(doubling(&[("python solution", code)]) + &sample("3", "4")));
    assert_passes(&Ran::of(site.command("check --format json").env("TOKEN", "a")).checked(), 2);
}

#[test]
fn compilers_are_confined_too() {
    let (_folder, secret) = secret();
    let (in_c, in_rust) =
        (format!("#include \"{secret}\""), format!("compile_error!(include_str!(\"{secret}\"));"));
    let site = TestSite::with_note(&doubling(&[("c tab", &in_c), ("rust tab", &in_rust)]));
    site.run("check").exits(1).says("Permission denied").never_says("hush_hush");
    assert_eq!(site.check().verdicts(), ["compile-error"; 2]);
}

#[test]
fn a_sites_own_commands_are_confined_and_win_no_grant() {
    let (folder, secret) = secret();
    let site = TestSite::with_note(&doubling(&[("odd solution", "text")]));
    let tool = super::toolchains::script(&folder.path().join("bin"), "tool", &format!("cat {secret}"));
    let marker = site.path("marker").display().to_string();
    for settings in [
        format!("run = 'cat {secret}'"),
        format!("run = 'cat {{source}}'\nversion = 'touch {marker}'"),
        format!("compile = 'cp {{source}} {marker}'"),
        format!("run = '{}'", tool.display()),
        format!(
            "run = 'tool'\nenv = {{ PATH = '{}/bin', ALGONOTES_NO_SANDBOX = '1' }}",
            folder.path().display()
        ),
    ] {
        site.write("algonotes.toml", format!("[languages.odd]\n{settings}"));
        site.run("check").exits(1).never_says("hush_hush");
        assert_eq!(site.check().verdicts(), ["not-run"], "{settings}");
        assert!(!site.path("marker").exists());
    }
}

#[test]
fn where_the_kernel_cannot_confine_nothing_runs_and_the_flag_is_named() {
    let site = TestSite::with_note(&doubling(&[("python solution", super::DOUBLE)]));
    let without_landlock = |arguments| {
        let (calls, absent) =
            ([(libc::SYS_landlock_create_ruleset, Vec::new())], SeccompAction::Errno(libc::ENOSYS as u32));
        let filter = SeccompFilter::new(
            calls.into(),
            SeccompAction::Allow,
            absent,
            std::env::consts::ARCH.try_into().unwrap(),
        );
        let filter = BpfProgram::try_from(filter.unwrap()).unwrap();
        let mut command = site.command(arguments);
        // SAFETY: the hook only makes system calls.
        unsafe {
            command
                .pre_exec(move || seccompiler::apply_filter(&filter).map_err(|_| io::Error::last_os_error()))
        };
        Ran::of(&mut command)
    };
    assert_eq!(without_landlock("check --format json").exits(1).checked().verdicts(), ["not-run"]);
    without_landlock("build").success().says("Landlock").says("--no-sandbox");
    without_landlock("check --no-sandbox").success();
    assert_passes(&site.check(), 1);
}

#[test]
fn a_site_among_a_toolchains_files_stays_unreadable() {
    let prefix = tempfile::tempdir().unwrap();
    let site = prefix.path().join("share/notes");
    super::toolchains::script(&prefix.path().join("bin"), "odd", "exec sh \"$1\"");
    fs::create_dir_all(site.join("content")).unwrap();
    fs::write(prefix.path().join("share/library"), "4\n").unwrap();
    fs::write(site.join("algonotes.toml"), "[languages.odd]\nrun = 'odd {source}'").unwrap();
    let code = format!("cat {0}/share/notes/algonotes.toml; cat {0}/share/library", prefix.path().display());
    fs::write(site.join("content/note.md"), doubling(&[("odd solution", &code)])).unwrap();
    let mut command = TestSite::new(&[]).command("check --format json");
    command.current_dir(site).env("PATH", super::toolchains::path_with(&prefix.path().join("bin")));
    assert_passes(&Ran::of(&mut command).checked(), 1);
}
