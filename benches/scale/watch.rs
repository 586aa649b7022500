//! From saving a prose edit to the new page being served, and memory over many saves.

use std::net::TcpListener;
use std::process::{Child, Command};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::notes;
use crate::site::{Site, median};

const NOTES: usize = 1000;
const TIMED_SAVES: usize = 15;
/// A writer's pause, in which the last save's work ends.
const PAUSE: Duration = Duration::from_secs(1);
const PATIENCE: Duration = Duration::from_secs(300);

pub fn run() {
    let site = Site::new(notes::collection(NOTES));
    let cold = site.cold_build().seconds;
    let mut ours = Preview::start(&site, site.algonotes("watch"), ".html");
    let latency = ours.latency();
    println!("{NOTES} notes: a cold build takes {:.0} ms", cold * 1e3);
    println!("algonotes watch: {:.0} ms, {:.3} of a cold build", latency * 1e3, latency / cold);
    for saves in [100, 400, 500] {
        (0..saves).for_each(|_| _ = ours.save());
        println!("after {} saves: {:.0} MB", ours.saves, ours.megabytes());
    }
    drop(ours);

    if which::which("hugo").is_err() {
        return println!("hugo server: not measured, since `hugo` is not on PATH");
    }
    // Hugo gets the lighter job: a bare template, and the math left as text.
    site.write("hugo.toml", "disableKinds = ['taxonomy', 'term', 'rss']");
    site.write("layouts/single.html", "<!doctype html><title>{{ .Title }}</title>{{ .Content }}");
    let hugo = Preview::start(&site, site.command("hugo", "server --renderToMemory"), "/").latency();
    println!("hugo server: {:.0} ms, {:.1} times ours", hugo * 1e3, hugo / latency);
}

struct Preview<'a> {
    site: &'a Site,
    server: Child,
    url: String,
    path: String,
    text: String,
    saves: usize,
}

impl<'a> Preview<'a> {
    /// `ending` follows a note's name in its URL.
    fn start(site: &'a Site, mut command: Command, ending: &str) -> Self {
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let (path, text) = notes::collection(NOTES).nth(NOTES / 2).unwrap();
        // A group of its own, since `hugo` may be a launcher with the server as its child.
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let server = command.args(["--port", &port.to_string()]).spawn().unwrap();
        let url = format!("http://127.0.0.1:{port}/{}{ending}", notes::name(NOTES / 2));
        let preview = Self { site, server, url, path, text, saves: 0 };
        preview.wait_for("steps");
        preview
    }

    fn latency(&mut self) -> f64 {
        let timed = |_| {
            sleep(PAUSE);
            self.save()
        };
        median((0..TIMED_SAVES).map(timed).collect())
    }

    /// Gives the seconds until the edit is served.
    fn save(&mut self) -> f64 {
        self.saves += 1;
        let sentence = format!("This is edit {} of the note.", self.saves);
        let started = Instant::now();
        self.site.write(&self.path, &format!("{}{sentence}\n", self.text));
        self.wait_for(&sentence);
        started.elapsed().as_secs_f64()
    }

    fn wait_for(&self, text: &str) {
        let (agent, started) =
            (ureq::Agent::config_builder().proxy(None).build().new_agent(), Instant::now());
        let page = || agent.get(&self.url).call()?.body_mut().read_to_string();
        while !page().is_ok_and(|page| page.contains(text)) {
            assert!(started.elapsed() < PATIENCE, "{} never showed {text:?}", self.url);
            sleep(Duration::from_millis(2));
        }
    }

    /// Resident memory, once the work has ended.
    fn megabytes(&self) -> f64 {
        sleep(PAUSE * 2);
        let ps =
            Command::new("ps").args(["-o", "rss=", "-p", &self.server.id().to_string()]).output().unwrap();
        String::from_utf8(ps.stdout).unwrap().trim().parse::<f64>().unwrap() / 1024.0
    }
}

impl Drop for Preview<'_> {
    fn drop(&mut self) {
        // SAFETY: `kill` takes no pointers, and the group is our unreaped child's.
        unsafe { libc::kill(-self.server.id().cast_signed(), libc::SIGKILL) };
        self.server.wait().unwrap();
    }
}
