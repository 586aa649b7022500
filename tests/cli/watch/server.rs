//! `algonotes watch`, running on a test site.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::NamedTempFile;

use crate::support::TestSite;

/// Generous, since it only ends a test that has failed.
const PATIENCE: Duration = Duration::from_secs(60);
/// Far longer than a file event takes to arrive.
const STILLNESS: Duration = Duration::from_millis(250);

/// It stops when it is dropped.
pub struct Server {
    child: Child,
    log: NamedTempFile,
    /// Ends with `/`.
    pub url: String,
}

pub struct Reply {
    pub status: u16,
    pub headers: ureq::http::HeaderMap,
    /// Without the script that `watch` adds to a page, so these are the bytes that `build` writes.
    pub body: Vec<u8>,
}

impl Reply {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }
}

impl Server {
    /// On any free port. Returns once the first build has settled.
    pub fn start(site: &TestSite) -> Self {
        Self::start_with(site, "watch --port 0")
    }

    pub fn start_with(site: &TestSite, arguments: &str) -> Self {
        let log = NamedTempFile::new().unwrap();
        let child =
            site.command(arguments).stdout(Stdio::piped()).stderr(log.reopen().unwrap()).spawn().unwrap();
        let mut server = Self { child, log, url: String::new() };
        let line = BufReader::new(server.child.stdout.take().unwrap()).lines().next();
        server.url = line.unwrap_or_else(|| panic!("watch gave no URL:\n{}", server.log())).unwrap();
        server.settle();
        server
    }

    /// What it has printed for people so far.
    pub fn log(&self) -> String {
        fs::read_to_string(self.log.path()).unwrap()
    }

    /// `path` is from the site root, and percent-encoded.
    pub fn get(&self, path: &str) -> Reply {
        self.get_with(path, &[])
    }

    pub fn get_with(&self, path: &str, headers: &[(&str, &str)]) -> Reply {
        let settings = ureq::Agent::config_builder().http_status_as_error(false).proxy(None).max_redirects(0);
        let request =
            settings.timeout_global(Some(PATIENCE)).build().new_agent().get(format!("{}{path}", self.url));
        let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        let (head, mut body) =
            request.call().unwrap_or_else(|error| panic!("{error}\n{}", self.log())).into_parts();
        let mut body = body.read_to_vec().unwrap();
        let added = memchr::memmem::rfind(&body, b"<script src=\"/_algonotes/client.js\"");
        body.truncate(added.unwrap_or(body.len()));
        Reply { status: head.status.as_u16(), headers: head.headers, body }
    }

    /// What the browser is told: `phase`, `revision`, `rebuilds` and `messages`.
    pub fn state(&self) -> Value {
        serde_json::from_slice(&self.get("_algonotes/state").body).unwrap()
    }

    /// The overlay's messages, errors first, each as `check` prints it without colour.
    pub fn messages(&self) -> Vec<String> {
        let shown = self.state()["messages"]["shown"].as_array().unwrap().clone();
        shown.iter().map(|message| message["text"].as_str().unwrap().to_owned()).collect()
    }

    /// Waits until earlier changes are served, with their verdicts and their search index.
    #[track_caller]
    pub fn settle(&self) {
        let mut last = (self.state(), Instant::now());
        self.wait_until("it settles", |server| {
            let state = server.state();
            if state != last.0 || state["phase"] != "idle" {
                last = (state, Instant::now());
            }
            last.1.elapsed() > STILLNESS
        });
    }

    #[track_caller]
    pub fn wait_until(&self, what: &str, mut holds: impl FnMut(&Self) -> bool) {
        let started = Instant::now();
        while !holds(self) {
            assert!(started.elapsed() < PATIENCE, "waited in vain until {what}:\n{}", self.log());
            sleep(Duration::from_millis(10));
        }
    }

    #[track_caller]
    pub fn wait_for_text(&self, path: &str, text: &str) {
        self.wait_until(&format!("{path} holds {text:?}"), |server| server.get(path).text().contains(text));
    }

    #[track_caller]
    pub fn wait_for_message(&self, text: &str) {
        self.wait_until(&format!("a message holds {text:?}"), |server| {
            server.messages().concat().contains(text)
        });
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
