// Keeps the page in step with `algonotes watch`, in place wherever that is safe.
/* global algonotesOverlay */
(() => {
  const RECONNECT_MS = 500;
  const CLIENT = 'script[src^="/_algonotes/"]';
  const STYLES = 'link[rel="stylesheet"]:not([href^="/_algonotes/"]), style';

  const own = /** @type {HTMLScriptElement} */ (document.currentScript);
  let { key, revision } = own.dataset;
  /** @type {Map<string, number>} When each file last changed, so that no older copy of it is used. */
  const changedAt = new Map();

  /** @param {string} url */
  const pathOf = (url) => {
    const { origin, pathname } = new URL(url, location.href);
    try {
      return origin === location.origin ? decodeURIComponent(pathname.slice(1)) : url;
    } catch {
      return url;
    }
  };

  /** Points an element at the newest version of its file. @param {Element} element @param {string} attribute */
  const freshen = (element, attribute) => {
    const address = element.getAttribute(attribute) ?? "";
    const changed = changedAt.get(pathOf(address));
    const fresh = address.replace(/(\?[^#]*)?(?=#|$)/, `?revision=${changed}`);
    if (changed && fresh !== address) element.setAttribute(attribute, fresh);
  };

  /** @param {Document} page */
  const freshenMedia = (page) => page.querySelectorAll("[src]:not(script)").forEach((media) => freshen(media, "src"));

  /** @param {Element} element */
  const loaded = (element) =>
    new Promise((resolve) => ["load", "error"].forEach((type) => element.addEventListener(type, resolve)));

  /** @param {Document} page */
  const scriptsOf = (page) =>
    [...page.scripts].filter((script) => !script.matches(CLIENT)).map((script) => (script.src ? pathOf(script.src) : script.text));
  const scripts = scriptsOf(document).join("\n");

  /** The old sheets stay until the new ones have loaded, so that nothing flashes. @param {Element[]} wanted */
  async function replaceStyles(wanted) {
    const old = [...document.head.querySelectorAll(STYLES)];
    wanted.filter((style) => style.matches("link")).forEach((link) => freshen(link, "href"));
    if (wanted.length === old.length && wanted.every((style, index) => style.isEqualNode(old[index]))) return;
    const added = wanted.map((style) => document.importNode(style, true));
    document.head.append(...added);
    await Promise.all(added.filter((style) => style.matches("link")).map(loaded));
    old.forEach((style) => style.remove());
  }

  /** @param {string} path */
  async function runAgain(path) {
    const script = Object.assign(document.createElement("script"), { src: `/${path}?revision=${revision}` });
    await loaded(document.head.appendChild(script));
    script.remove();
  }

  /** A new lazy picture takes no room until the reader nears it, so the text would move. @param {HTMLImageElement[]} shown */
  function keepPictures(shown) {
    for (const image of [...document.images]) {
      const index = shown.findIndex((old) => old.naturalWidth && old.isEqualNode(image));
      if (index >= 0) image.replaceWith(...shown.splice(index, 1));
    }
  }

  /** @param {Document} page */
  function replaceBody(page) {
    const place = { left: scrollX, top: scrollY, behavior: /** @type {const} */ ("instant") };
    document.dispatchEvent(new CustomEvent("algonotes:before-update"));
    // Pictures take up no room until they have loaded, and the page must not be shorter meanwhile.
    const { style, scrollHeight } = document.documentElement;
    style.minHeight = `${scrollHeight}px`;
    freshenMedia(page);
    document.title = page.title;
    document.documentElement.lang = page.documentElement.lang;
    Object.assign(document.body.dataset, page.body.dataset);
    const shown = [...document.images];
    document.body.replaceChildren(...page.body.childNodes);
    keepPictures(shown);
    document.dispatchEvent(new CustomEvent("algonotes:update"));
    algonotesOverlay.attach();
    scrollTo(place);
    const loading = [...document.images].filter((image) => !image.complete && image.loading !== "lazy");
    Promise.all(loading.map(loaded)).then(() => style.removeProperty("min-height"));
  }

  /** @param {WatchNews} news */
  async function update({ changed, revision: latest }) {
    changed.forEach((path) => changedAt.set(path, latest));
    const page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
    const newKey = page.querySelector(CLIENT)?.getAttribute("data-key") ?? undefined;
    const navigation = changed.find((path) => path === "assets/nav.js");
    const differs = newKey !== key || navigation;
    // A script that has run cannot be taken back, and one in the body does not run when it is moved in.
    const running = (/** @type {string} */ path) => path.startsWith("assets/theme/") || scriptsOf(page).includes(path);
    if (
      scriptsOf(page).join("\n") !== scripts ||
      changed.some((path) => /\.m?js$/.test(path) && path !== navigation && running(path)) ||
      (differs && page.body.querySelector(`script:not(${CLIENT})`))
    ) {
      return location.reload();
    }
    [key, revision] = [newKey, String(latest)];
    await Promise.all([replaceStyles([...page.head.querySelectorAll(STYLES)]), navigation && runAgain(navigation)]);
    if (differs) replaceBody(page);
    else freshenMedia(document);
    if (changed.includes("assets/search/index.js")) document.dispatchEvent(new CustomEvent("algonotes:reindex"));
  }

  let updating = Promise.resolve();

  function connect() {
    const socket = new WebSocket(`ws://${location.host}/_algonotes/updates/${revision}`);
    socket.onmessage = ({ data }) => {
      /** @type {WatchNews} */
      const news = JSON.parse(data);
      algonotesOverlay.show(news.messages, news.phase === "verifying" ? "Verifying…" : "");
      // If the server has gone, the next connection brings the same changes again.
      updating = updating.then(() => (String(news.revision) === revision ? undefined : update(news))).catch(() => socket.close());
    };
    socket.onclose = () => setTimeout(connect, RECONNECT_MS);
  }

  const sheet = Object.assign(document.createElement("link"), { rel: "stylesheet", href: "/_algonotes/overlay.css" });
  loaded(document.head.appendChild(sheet)).then(algonotesOverlay.attach);
  connect();
})();
