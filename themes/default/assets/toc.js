// The table of contents follows the reader.
"use strict";
{
  /** A section is being read once its heading is this near the top of the window, in pixels. */
  const READING_LINE = 120;

  const sections = () =>
    [...document.querySelectorAll(".toc a")].flatMap((link) => {
      const heading = document.getElementById(decodeURIComponent(link.getAttribute("href")?.slice(1) ?? ""));
      return heading?.checkVisibility() ? [{ link, heading, top: heading.getBoundingClientRect().top }] : [];
    });

  const currentLink = () => {
    const all = sections();
    const atEnd = scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
    // The last headings never reach the line, and a short section lets the next one pass it.
    const line = atEnd ? innerHeight : READING_LINE;
    const askedFor = all.find(({ heading, top }) => heading.matches(":target") && top >= 0 && top <= line);
    return (askedFor ?? all.findLast(({ top }) => top <= line))?.link;
  };

  const follow = () => {
    const [old, link] = [document.querySelector(".toc [aria-current]"), currentLink()];
    if (link === old) return;
    old?.removeAttribute("aria-current");
    if (!(link instanceof HTMLElement)) return;
    link.ariaCurrent = "location";
    const toc = /** @type {HTMLElement} */ (link.closest(".toc"));
    toc.scrollTop = link.offsetTop - toc.clientHeight / 2;
  };

  document.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest(".toc:popover-open a")) {
      /** @type {HTMLElement} */ (target.closest(".toc")).hidePopover();
    }
  });
  document.addEventListener("algonotes:update", follow);
  addEventListener("scroll", follow, { passive: true });
  addEventListener("hashchange", follow);
  follow();
}
