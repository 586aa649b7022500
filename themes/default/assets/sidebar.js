// The tree of all notes. It comes from assets/nav.js, so that a page does not grow with the site.
"use strict";
{
  /** @typedef {[labelHtml: string, path: string | null, children?: Item[]]} Item */

  const STORED_STATE = "algonotes:sidebar";
  /** A longer folder shows this many notes around the current one, and the rest on request. */
  const ROWS_AT_ONCE = 200;
  const ABSOLUTE_URL = /^([a-z][a-z\d+.-]*:|\/)/i;

  const siteRoot = document.documentElement.dataset.root ?? "";
  const navigation = () => /** @type {{algonotesNav?: {math: boolean, items: Item[]}}} */ (globalThis).algonotesNav;
  const findTree = () => /** @type {HTMLElement | null} */ (document.querySelector(".sidebar .tree"));

  /** @returns {{opened?: string[], scrollTop?: number}} */
  const storedState = () => {
    try {
      return JSON.parse(sessionStorage.getItem(STORED_STATE) ?? "{}");
    } catch {
      return {};
    }
  };

  const stored = storedState();
  /** @type {Map<string, boolean>} The folders that the reader opened or closed, by the labels that lead to them. */
  const toggled = new Map(stored.opened?.map((key) => [key, true]));
  /** @type {Set<string>} The ends of long folders that the reader asked for. */
  const extended = new Set();
  let scrollTop = stored.scrollTop ?? 0;
  let wasDrawnOut = false;
  /** @type {Item[]} From the outermost folder down to this page. */
  let trail = [];

  /**
   * @param {Item[]} items
   * @returns {Item[] | undefined}
   */
  const trailIn = (items) => {
    for (const item of items) {
      const below = item[2] && trailIn(item[2]);
      if (below || item[1] === document.body.dataset.path) return [item, ...(below ?? [])];
    }
    return undefined;
  };

  /**
   * @param {string} html
   * @param {(button: HTMLButtonElement) => void} onClick
   */
  const makeButton = (html, onClick) => {
    const button = Object.assign(document.createElement("button"), { type: "button", innerHTML: html });
    button.addEventListener("click", () => onClick(button));
    return button;
  };

  /** @param {Item} item */
  const makeLabel = (item) => {
    const [innerHTML, path] = item;
    if (path === null) return Object.assign(document.createElement("span"), { innerHTML });
    const href = ABSOLUTE_URL.test(path) ? path : siteRoot + path || "./";
    const ariaCurrent = item === trail.at(-1) ? "page" : null;
    return Object.assign(document.createElement("a"), { innerHTML, href, ariaCurrent });
  };

  /**
   * @param {Item} item
   * @param {string} parentKey
   */
  const makeRow = (item, parentKey) => {
    const [labelHtml, path, children] = item;
    const row = document.createElement("li");
    const label = makeLabel(item);
    row.append(label);
    if (!children?.length) return row;

    const key = `${parentKey}/${path ?? labelHtml}`;
    const setOpen = (/** @type {boolean} */ open) => {
      toggle.ariaExpanded = String(open);
      if (open) row.append(makeList(children, key));
      else row.querySelector("ul")?.remove();
    };
    const toggle = makeButton("", () => {
      const open = toggle.ariaExpanded !== "true";
      toggled.set(key, open);
      setOpen(open);
    });
    if (path === null) toggle.append(label);
    else toggle.ariaLabel = `Notes in ${label.textContent}`;
    row.append(toggle);
    row.classList.toggle("on-trail", trail.includes(item));
    setOpen(toggled.get(key) ?? trail.includes(item));
    return row;
  };

  /**
   * The rows of `items`, or a button that stands for them until it is pressed.
   * @param {Item[]} items
   * @param {string} key
   * @param {"earlier" | "more"} end
   */
  const makeEnd = (items, key, end) => {
    const rows = () => items.map((item) => makeRow(item, key));
    if (!items.length || extended.has(key + end)) return rows();
    const row = Object.assign(document.createElement("li"), { className: "more" });
    const extend = () => {
      extended.add(key + end);
      const added = rows();
      row.replaceWith(...added);
      added.at(end === "more" ? 0 : -1)?.querySelector("a")?.focus();
    };
    row.append(makeButton(`Show ${items.length} ${end}`, extend));
    return [row];
  };

  /**
   * @param {Item[]} items
   * @param {string} key
   */
  const makeList = (items, key) => {
    const current = items.findIndex((item) => trail.includes(item));
    const start = Math.max(0, Math.min(current - ROWS_AT_ONCE / 2, items.length - ROWS_AT_ONCE));
    const list = document.createElement("ul");
    list.append(
      ...makeEnd(items.slice(0, start), key, "earlier"),
      ...items.slice(start, start + ROWS_AT_ONCE).map((item) => makeRow(item, key)),
      ...makeEnd(items.slice(start + ROWS_AT_ONCE), key, "more"),
    );
    return list;
  };

  const build = () => {
    const [tree, nav] = [findTree(), navigation()];
    if (!tree || !nav) return;
    if (nav.math && !document.querySelector('link[href*="katex.min.css"]')) {
      const href = `${siteRoot}assets/katex/katex.min.css`;
      document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
    }
    trail = trailIn(nav.items) ?? [];
    tree.replaceChildren(makeList(nav.items, ""));
    if (wasDrawnOut) tree.parentElement?.showPopover();
    tree.scrollTop = scrollTop;
  };

  const scrollToCurrent = () => {
    const [tree, link] = [findTree(), document.querySelector(".tree [aria-current]")];
    if (!tree || !link) return;
    const top = link.getBoundingClientRect().top - tree.getBoundingClientRect().top;
    if (top < 0 || top + link.clientHeight > tree.clientHeight) tree.scrollTop += top - tree.clientHeight / 3;
  };

  document.addEventListener("algonotes:before-update", () => {
    scrollTop = findTree()?.scrollTop ?? 0;
    wasDrawnOut = document.querySelector(".sidebar:popover-open") !== null;
  });
  document.addEventListener("algonotes:update", build);
  document.addEventListener("toggle", ({ target }) => target === findTree()?.parentElement && scrollToCurrent(), true);
  addEventListener("pagehide", () => {
    const opened = [...toggled].filter(([, open]) => open).map(([key]) => key);
    try {
      sessionStorage.setItem(STORED_STATE, JSON.stringify({ opened, scrollTop: findTree()?.scrollTop }));
    } catch {
      // With storage refused, each page opens only its own folders.
    }
  });
  build();
  scrollToCurrent();
}
