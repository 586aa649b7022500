// The colour scheme, copy buttons, links to headings and folders, and whatever is too wide for the page.
"use strict";
{
  const STORED_SCHEME = "algonotes:scheme";
  const COPY_NOTICE_MS = 2000;
  const SCROLLERS = "main, main :is(pre, .table, .katex-display, .drawing, .plot, .too-wide)";

  const root = document.documentElement;
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (root.dataset.scheme ? root.dataset.scheme === "dark" : systemIsDark.matches);
  const showScheme = () => document.querySelector(".scheme-switch")?.setAttribute("aria-pressed", String(isDark()));

  const switchScheme = () => {
    const dark = !isDark();
    // Switching back to the system's scheme follows the system again.
    root.dataset.scheme = dark === systemIsDark.matches ? "" : dark ? "dark" : "light";
    showScheme();
    try {
      localStorage.setItem(STORED_SCHEME, root.dataset.scheme);
    } catch {
      // With storage refused, the scheme holds for this page.
    }
  };

  /**
   * @param {string} tag
   * @param {object} properties
   */
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

  /** @param {Element} button */
  const copy = async (button) => {
    const code = /** @type {Element} */ (button.parentElement?.querySelector("pre > code"));
    const notice = make("span", { className: "copy-notice", role: "status" });
    button.after(notice);
    try {
      await navigator.clipboard.writeText(code.textContent ?? "");
      notice.textContent = "Copied";
    } catch {
      // Browsers keep the clipboard from pages served over plain HTTP.
      getSelection()?.selectAllChildren(code);
      notice.textContent = "Selected: copy it with your keyboard";
    }
    setTimeout(() => notice.remove(), COPY_NOTICE_MS);
  };

  /** @param {Element} element */
  const overflows = (element) => element.scrollWidth > element.clientWidth;

  /** Gives an inline formula that cannot wrap a scroller of its own, and lets the keyboard reach each scroller. */
  const fitToWidth = () => {
    const formulas = [...document.querySelectorAll("article :not(.katex-display) > .katex")];
    const tooWide = formulas.filter((formula) => {
      const line = formula.closest("p, li, dd, div, summary, h1, h2, h3, h4, h5, h6");
      return line && !formula.closest("table") && formula.getBoundingClientRect().width > line.clientWidth;
    });
    tooWide.forEach((formula) => formula.classList.add("too-wide"));
    const scrollers = [...document.querySelectorAll(SCROLLERS)].filter(overflows);
    scrollers.forEach((scroller) => scroller.setAttribute("tabindex", "0"));
  };

  let nextFit = 0;
  const fitSoon = () => {
    cancelAnimationFrame(nextFit);
    nextFit = requestAnimationFrame(fitToWidth);
  };
  const sizes = new ResizeObserver(fitSoon);

  const enhance = () => {
    showScheme();
    for (const block of document.querySelectorAll(".code:has(pre > code)")) {
      const what = block.matches(".sample > *") ? (block.previousElementSibling ? "output" : "input") : "code";
      block.append(make("button", { type: "button", className: "icon-button copy", ariaLabel: `Copy ${what}` }));
    }
    for (const heading of document.querySelectorAll("article :is(h2, h3, h4, h5, h6)[id]")) {
      // For the pointer only: it would lengthen the heading's spoken name, and the contents give the same link.
      const href = `#${encodeURIComponent(heading.id)}`;
      heading.append(make("a", { href, className: "anchor", ariaHidden: "true", tabIndex: -1 }));
    }
    sizes.disconnect();
    document.querySelectorAll(SCROLLERS).forEach((scroller) => sizes.observe(scroller));
  };

  /** With no server to find a folder's page, the browser would list its files. @param {Event} event */
  const nameIndexPage = ({ target }) => {
    const link = target instanceof Element && target.closest("a");
    if (link && link.protocol === "file:" && link.pathname.endsWith("/")) link.pathname += "index.html";
  };

  for (const type of ["click", "pointerover", "focusin"]) document.addEventListener(type, nameIndexPage);
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element)) return;
    if (target.closest(".scheme-switch")) switchScheme();
    if (target.matches(".code > .copy")) copy(target);
  });
  document.addEventListener("algonotes:update", enhance);
  document.fonts.addEventListener("loadingdone", fitSoon);
  systemIsDark.addEventListener("change", showScheme);
  enhance();
}
