// The search dialog, and the marks on the page that a hit leads to.
"use strict";

(() => {
  const PAGE_SIZE = 8;
  // Excerpts are most of what a search loads, so they wait for a pause in the typing.
  const PAUSE_MS = 150;
  // Of one word, in a link.
  const MAX_SPELLINGS = 12;
  const engineUrl = /** @type {HTMLScriptElement} */ (document.currentScript).src.replace(/\.js(?=\?|$)/, "-engine.js");
  const root = () => document.documentElement.dataset.root ?? "";

  /** As the index folds its words. @param {string} text */
  const fold = (text) =>
    text
      .replace(/\P{ASCII}/gu, (letter) => letter.normalize("NFKD"))
      .replace(/[\u0300-\u036f]|_/g, "")
      .toLowerCase()
      .replaceAll("ς", "σ");

  /** @typedef {SearchHit["terms"]} Terms */

  /** Where the terms stand in `text`, as words or parts of identifiers. @param {string} text @param {Terms} lists */
  function locate(text, lists) {
    const [folded, terms] = [fold(text), lists.flat()];
    /** @type {{start: number, end: number, term: string}[]} */
    const places = [];
    if (!terms.some((term) => folded.includes(term))) return places;
    const origins = [...text.matchAll(/./gsu)].flatMap((one) => Array(fold(one[0]).length).fill(one.index));
    const inWord = (/** @type {number} */ at) => /\p{LC}\p{Ll}|\d\d/u.test(text.substring(at - 1, at + 1));
    for (const term of terms) {
      for (let at = folded.indexOf(term); at >= 0; at = folded.indexOf(term, at + 1)) {
        const start = origins[at];
        const end = start + text.slice(start, origins[at + term.length]).replace(/_+$/, "").length;
        if (!inWord(start) && !inWord(end)) places.push({ start, end, term });
      }
    }
    return places.sort((a, b) => a.start - b.start || b.end - a.end);
  }

  /** How many words of the query `text` holds. @param {string} text @param {Terms} terms */
  function countTerms(text, terms) {
    const places = locate(text, terms);
    return terms.filter((list) => places.some(({ term }) => list.includes(term))).length;
  }

  /** @param {string} tag @param {string} className @param {(Node | string)[]} children */
  function element(tag, className, ...children) {
    const made = Object.assign(document.createElement(tag), { className });
    made.append(...children);
    return made;
  }

  /** @param {string} text @param {Terms} terms */
  function marked(text, terms) {
    const parts = [];
    let done = 0;
    for (const { start, end } of locate(text, terms)) {
      if (end <= done) continue;
      parts.push(text.slice(done, start), element("mark", "search-mark", text.slice(Math.max(start, done), end)));
      done = end;
    }
    return [...parts, text.slice(done)];
  }

  /** @type {Map<string, Promise<any>>} */
  const loaded = new Map();

  /** Runs a script once, and gives its `exports`. @param {string} src */
  function load(src) {
    const loading =
      loaded.get(src) ??
      new Promise((resolve, reject) => {
        const script = Object.assign(document.createElement("script"), { src, exports: null });
        script.onload = script.onerror = () => {
          script.remove();
          if (script.exports !== null) return resolve(script.exports);
          loaded.delete(src);
          reject(new Error(`cannot load ${src}`));
        };
        document.head.append(script);
      });
    loaded.set(src, loading);
    return loading;
  }

  /** The manifest is the one file that keeps its name, so it never comes from a cache. @returns {Promise<SearchFunction>} */
  async function connect() {
    const folder = `${root()}assets/search/`;
    const [start, index] = await Promise.all([load(engineUrl), load(`${folder}index.js?${Date.now()}`)]);
    return start(index, (/** @type {string} */ name) => load(`${folder}${name}.js`), fold);
  }

  const dialog = /** @type {HTMLDialogElement} */ (element("dialog", "search"));
  dialog.ariaLabel = "Search";
  dialog.lang = "en";
  dialog.innerHTML = `<div class="search-bar"><input type="search" aria-label="Search the notes" placeholder="Search the notes"
    autocomplete="off" autocapitalize="off" spellcheck="false" enterkeyhint="go"><button>Close</button></div>
    <p role="status"></p><ol lang="${encodeURI(document.documentElement.lang)}"></ol><button hidden>More results</button>`;
  const [bar, status, list, more] = /** @type {HTMLElement[]} */ ([...dialog.children]);
  const [input, close] = /** @type {HTMLInputElement[]} */ ([...bar.children]);

  /** @type {Promise<SearchFunction>} */
  let engine;
  /** @type {SearchHit[]} */
  let unshown = [];
  let answering = Promise.resolve();
  let turn = 0;
  /** The notes whose excerpts have loaded, and so need not wait. */
  const described = new Set();

  function open() {
    if (!dialog.open) input.select();
    document.body.append(dialog);
    dialog.close();
    dialog.showModal();
    engine = connect();
    answering = answer();
  }

  async function answer() {
    const [mine, query] = [++turn, input.value.trim()];
    const ask = async () => (await engine)(query);
    // A missing shard means that the site was built again.
    const result = await ask().catch(() => ((engine = connect()), ask().catch(() => null)));
    if (mine !== turn) return;
    unshown = result?.hits ?? [];
    const count = `${unshown.length || "No"} ${unshown.length === 1 ? "note" : "notes"} found`;
    const report = count + (result?.mended && unshown.length ? " with a similar spelling" : "");
    status.textContent = result ? query && report : "The search index could not be loaded";
    list.replaceChildren();
    dialog.scrollTop = 0;
    await showMore();
  }

  async function showMore() {
    const hits = unshown.splice(0, PAGE_SIZE);
    more.hidden = !unshown.length;
    const pause = new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    const show = async (/** @type {SearchHit} */ hit) => {
      const link = /** @type {HTMLAnchorElement} */ (element("a", "", element("strong", "", ...marked(hit.title, hit.terms))));
      link.href = `${root()}${hit.url}?mark=${hit.terms.map((list) => list.slice(0, MAX_SPELLINGS).join("-")).join("+")}`;
      list.append(element("li", "", link));
      if (!described.has(hit.url)) await pause;
      if (link.isConnected) await describe(link, hit);
    };
    await Promise.allSettled(hits.map(show));
  }

  /**
   * Adds the section and the line that hold most of the words, or the note's opening if its title says it all.
   * @param {HTMLAnchorElement} link @param {SearchHit} hit
   */
  async function describe(link, { url, title, terms, sections }) {
    const inTitle = countTerms(title, terms);
    const sought = inTitle < terms.length ? terms : [];
    let best = { score: -1, anchor: "", heading: "", line: "" };
    for (const [anchor, heading, lines] of await sections()) {
      const isTitle = heading === title;
      const headed = isTitle ? 0 : countTerms(heading, sought);
      for (const line of lines.split("\n")) {
        const score = countTerms(`${headed ? heading : ""} ${line}`, sought) + headed / 2 + Math.min(line.length, 60) / 200;
        if (score > best.score) best = isTitle ? { score, anchor: "", heading: "", line } : { score, anchor, heading, line };
      }
    }
    described.add(url);
    if (best.anchor && best.score >= Math.max(inTitle, 1)) {
      link.hash = encodeURIComponent(best.anchor);
      link.append(element("span", "", " › ", ...marked(best.heading, terms)));
    }
    const first = locate(best.line, sought)[0]?.start ?? 0;
    const before = first > 50 ? "…" + best.line.slice(first - 40, first).replace(/^\S*\s/, "") : best.line.slice(0, first);
    link.append(element("p", "", ...marked(before + best.line.slice(first, first + 240), terms)));
  }

  /** @param {number} step */
  function moveFocus(step) {
    const stops = () => /** @type {HTMLElement[]} */ ([input, ...list.querySelectorAll("a")]);
    const next = stops().indexOf(/** @type {HTMLElement} */ (document.activeElement)) + step;
    if (next === stops().length) showMore();
    stops()[next]?.focus();
  }

  input.oninput = () => (answering = answer());
  close.onclick = () => dialog.close();
  more.onclick = () => {
    list.lastElementChild?.querySelector("a")?.focus();
    moveFocus(1);
  };
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  dialog.onkeydown = (event) => {
    const { key, target } = event;
    if (event.isComposing) return;
    if (key === "ArrowDown" || key === "ArrowUp") moveFocus(key === "ArrowUp" ? -1 : 1);
    else if (key === "Escape") dialog.close();
    else if (key === "Enter" && target === input) answering.then(() => list.querySelector("a")?.click());
    else return void (/^(\S|Backspace)$/.test(key) && input.focus());
    event.preventDefault();
  };

  document.addEventListener("click", ({ target }) => target instanceof Element && target.closest(".search-open") && open());
  document.addEventListener("keydown", (event) => {
    const typing = event.target instanceof Element && event.target.closest("input:read-write, select, :read-write");
    if (event.key !== "/" || event.metaKey || dialog.open || typing) return;
    event.preventDefault();
    open();
  });
  // `watch` has replaced the page and the dialog with it, or the index.
  for (const type of ["algonotes:update", "algonotes:reindex"]) document.addEventListener(type, () => dialog.open && open());

  /** Marks the words that led here, and shows the place that holds most of them in the linked section. */
  function markArrival() {
    const url = new URL(location.href);
    const terms = url.searchParams.get("mark")?.split(" ").map((list) => list.split("-").filter(Boolean));
    const article = document.querySelector("article");
    if (!terms || !article) return;
    const linked = document.querySelector(":target");
    url.searchParams.delete("mark");
    history.replaceState(history.state, "", url);
    const nodes = [];
    for (const walker = document.createTreeWalker(article); walker.nextNode(); ) nodes.push(walker.currentNode);
    let [most, inSection, best] = [0, false, /** @type {Node | undefined} */ (undefined)];
    for (const node of nodes) {
      if (node instanceof HTMLHeadingElement) inSection = node.contains(linked);
      const parent = node.parentElement;
      if (!(node instanceof Text) || !parent || parent.closest("math, svg, button, script, style")) continue;
      const parts = marked(node.data, terms);
      if (parts.length === 1) continue;
      node.replaceWith(...parts);
      const block = parent.closest("p, li, td, pre, h1, h2, h3, h4, h5, h6") ?? parent;
      const score = countTerms(block.textContent.slice(0, 2000), terms) + (inSection ? 100 : 1);
      if (score > most) [most, best] = [score, /** @type {Node} */ (parts[1])];
    }
    if (!(best instanceof Element)) return;
    best.dispatchEvent(new CustomEvent("algonotes:reveal", { bubbles: true }));
    const { top, bottom } = best.getBoundingClientRect();
    if (top < 0 || bottom > innerHeight * 0.8) best.scrollIntoView({ block: "center", behavior: "instant" });
  }
  // After the browser has scrolled to the section, and the theme has chosen its tabs.
  addEventListener("load", () => setTimeout(markArrival));
})();
