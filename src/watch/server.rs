//! Serves the preview to this machine's browser, and tells it when the preview changes.

use std::io;
use std::net::{Ipv4Addr, TcpListener};

use anyhow::{Context, Result};
use axum::Router;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Path, Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::get;
use percent_encoding::percent_decode_str;
use tokio::sync::watch::{self, Receiver, Sender};

use super::preview::{File, Preview};
use crate::pipeline::Content;

const DEFAULT_PORT: u16 = 8000;
const PORTS_TO_TRY: u16 = 100;

const CLIENT: &str = concat!(include_str!("overlay.js"), include_str!("client.js"));

/// Stands in for the site's own 404 page until a build has given one.
const BLANK_PAGE: &str = "<!doctype html><html lang=\"en\"><meta charset=\"utf-8\"><title>No page</title>\
                          <main><h1>There is no page here yet</h1></main>";

pub struct Server {
    pub url: String,
    pub(super) preview: Sender<Preview>,
}

/// Starts answering, on a thread of its own. Requests for the site wait for its first build.
pub fn listen(port: Option<u16>) -> Result<Server> {
    let listener = bind(port)?;
    let url = format!("http://{}/", listener.local_addr()?);
    let (preview, receiver) = watch::channel(Preview::default());
    spawn(listener, receiver)?;
    Ok(Server { url, preview })
}

/// Loopback only, since the preview shows private notes.
fn bind(port: Option<u16>) -> Result<TcpListener> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let first = port.unwrap_or(DEFAULT_PORT);
    let mut bound = bind(first);
    for next in (DEFAULT_PORT + 1..DEFAULT_PORT + PORTS_TO_TRY).filter(|_| port.is_none()) {
        bound = bound.or_else(|_| bind(next));
    }
    bound.with_context(|| {
        format!("cannot listen on port {first}; choose another with --port, or any with --port 0")
    })
}

fn spawn(listener: TcpListener, preview: Receiver<Preview>) -> io::Result<()> {
    let router = Router::new()
        .route("/_algonotes/client.js", get(async || typed("client.js", CLIENT)))
        .route("/_algonotes/overlay.css", get(async || typed("overlay.css", include_str!("overlay.css"))))
        .route("/_algonotes/state", get(state))
        .route("/_algonotes/updates/{revision}", get(updates))
        .fallback(get(site_file))
        .layer(middleware::from_fn(guard))
        .with_state(preview);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    listener.set_nonblocking(true)?;
    let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
    // Small messages must not wait to be joined by others.
    let listener = axum::serve::ListenerExt::tap_io(listener, |stream| drop(stream.set_nodelay(true)));
    std::thread::Builder::new()
        .spawn(move || runtime.block_on(axum::serve(listener, router).into_future()))?;
    Ok(())
}

/// Keeps other sites' pages from reading the notes through the writer's browser.
async fn guard(request: Request, next: Next) -> Response {
    if !is_local(request.headers()) {
        return (StatusCode::FORBIDDEN, "This preview answers only to localhost and its own pages.\n")
            .into_response();
    }
    let mut response = next.run(request).await;
    for (name, value) in [
        ("cache-control", "no-store"),
        ("x-content-type-options", "nosniff"),
        // A `<script>` sends no `Origin`, and the search index is made of scripts.
        ("cross-origin-resource-policy", "same-origin"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// The port is free to differ from ours, since it may be forwarded.
fn is_local(headers: &HeaderMap) -> bool {
    let Some(host) = headers.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok())
    else {
        return false;
    };
    ["127.0.0.1", "localhost", "[::1]"].iter().any(|name| host.host().eq_ignore_ascii_case(name))
        && headers.get(header::ORIGIN).is_none_or(|origin| *origin == format!("http://{host}"))
}

/// A request's path is only ever a key among the site's files, never a path on disk.
async fn site_file(State(mut preview): State<Receiver<Preview>>, uri: Uri) -> Response {
    let Ok(preview) = preview.wait_for(|preview| preview.revision > 0).await else {
        return StatusCode::SERVICE_UNAVAILABLE.into_response();
    };
    // The 404 page, and any link from the host's root, holds the published site's path.
    for path in ["/", &preview.base_path].into_iter().filter_map(|base| uri.path().strip_prefix(base)) {
        let mut path = percent_decode_str(path).decode_utf8_lossy();
        if path.is_empty() || path.ends_with('/') {
            path += "index.html";
        }
        if let Some(response) = preview.files.get(&*path).and_then(|file| respond(&path, file, &preview)) {
            return response;
        }
        if preview.files.contains_key(&format!("{path}/index.html")) {
            return Redirect::temporary(&format!("{}/", uri.path())).into_response();
        }
    }
    let page = preview.files.get("404.html").and_then(|file| respond("404.html", file, &preview));
    let blank = || Html(format!("{BLANK_PAGE}{}", client_tag("blank", &preview))).into_response();
    (StatusCode::NOT_FOUND, page.unwrap_or_else(blank)).into_response()
}

fn respond(path: &str, file: &File, preview: &Preview) -> Option<Response> {
    let mut bytes = match &file.content {
        Content::Bytes(bytes) => bytes.clone(),
        Content::File(source) => std::fs::read(source).ok()?,
        Content::Held => return None,
    };
    if path.ends_with(".html") {
        bytes.extend(client_tag(&file.key.hex(), preview).bytes());
    }
    Some(typed(path, bytes))
}

/// Goes at the very end of a page, where it fits whatever the theme has written.
fn client_tag(key: &str, preview: &Preview) -> String {
    let revision = preview.revision;
    format!(r#"<script src="/_algonotes/client.js" data-key="{key}" data-revision="{revision}"></script>"#)
}

fn typed(path: &str, body: impl IntoResponse) -> Response {
    let media_type = mime_guess::from_path(path).first_or_octet_stream();
    let charset = if media_type.type_() == "text" { "; charset=utf-8" } else { "" };
    ([(header::CONTENT_TYPE, format!("{media_type}{charset}"))], body).into_response()
}

async fn state(State(preview): State<Receiver<Preview>>) -> Response {
    let preview = preview.borrow();
    typed("state.json", preview.news_since(preview.revision))
}

async fn updates(
    State(preview): State<Receiver<Preview>>,
    Path(revision): Path<u64>,
    upgrade: WebSocketUpgrade,
) -> Response {
    upgrade.on_upgrade(move |socket| send_updates(socket, preview, revision))
}

async fn send_updates(mut socket: WebSocket, mut preview: Receiver<Preview>, mut seen: u64) {
    preview.mark_changed();
    loop {
        tokio::select! {
            Ok(()) = preview.changed() => {}
            received = socket.recv() => if received.is_some_and(|message| message.is_ok()) { continue } else { return },
        }
        let news = {
            let preview = preview.borrow_and_update();
            if preview.revision == 0 {
                continue;
            }
            preview.news_since(std::mem::replace(&mut seen, preview.revision))
        };
        if socket.send(Message::text(news)).await.is_err() {
            return;
        }
    }
}
