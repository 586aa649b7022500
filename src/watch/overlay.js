// Shows the build's messages over the page. The server sends this file and client.js as one script.
/* exported algonotesOverlay */
"use strict";

/**
 * @typedef {object} WatchNews
 * @property {number} revision
 * @property {"building" | "verifying" | "idle"} phase
 * @property {string[]} changed The files other than pages that are newer than the last news.
 * @property {{errors: number, warnings: number, shown: {error: boolean, text: string}[]}} messages
 */

const algonotesOverlay = (() => {
  /** @param {string} tag @param {(Node | string)[]} children */
  const element = (tag, ...children) => {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  };
  /** @param {number} count @param {string} noun */
  const counted = (count, noun) => (count ? [`${count} ${noun}${count === 1 ? "" : "s"}`] : []);

  const status = element("p");
  const toggle = element("button");
  const dismiss = element("button", "Dismiss");
  const list = element("div");
  const overlay = element("aside", element("div", status, toggle, dismiss), list);
  Object.assign(overlay, { id: "algonotes-overlay", lang: "en", ariaLabel: "Messages from the build", hidden: true });
  Object.assign(list, { role: "group", ariaLabel: "Messages", tabIndex: 0 });
  status.role = "status";

  let drawn = "";
  let dismissed = "";

  /** @param {boolean} open */
  const expand = (open) => {
    list.hidden = !open;
    toggle.ariaExpanded = String(open);
    toggle.textContent = open ? "Hide" : "Show";
  };
  toggle.onclick = () => expand(Boolean(list.hidden));
  dismiss.onclick = () => {
    dismissed = drawn;
    overlay.hidden = true;
  };
  document.addEventListener("keydown", ({ key, defaultPrevented }) => {
    if (key === "Escape" && !defaultPrevented && !list.hidden) dismiss.click();
  });

  /** Errors open by themselves, and warnings wait in a corner. @param {WatchNews["messages"]} messages */
  const draw = ({ errors, warnings, shown }) => {
    const unshown = errors + warnings - shown.length;
    const blocks = shown.map(({ error, text }) => Object.assign(element("pre", text), { className: error ? "error" : "" }));
    list.replaceChildren(...blocks, ...(unshown ? [element("p", `${unshown} more: run “algonotes check” to see all.`)] : []));
    if (errors || !warnings || overlay.className) expand(errors > 0);
    overlay.className = errors ? "failed" : "";
  };
  expand(false);

  return {
    /** Puts the overlay on the page, again after the page was replaced. */
    attach() {
      if (!overlay.isConnected) document.body.append(overlay);
    },
    /** @param {WatchNews["messages"]} messages @param {string} activity What the server is busy with, if anything. */
    show(messages, activity) {
      const wanted = JSON.stringify(messages);
      if (wanted !== drawn) {
        [drawn, dismissed] = [wanted, ""];
        draw(messages);
      }
      const counts = drawn === dismissed ? [] : [...counted(messages.errors, "error"), ...counted(messages.warnings, "warning")];
      const summary = [...counts, activity].filter(Boolean).join(" · ");
      if (status.textContent !== summary) status.textContent = summary;
      toggle.hidden = dismiss.hidden = !counts.length;
      if (!counts.length) expand(false);
      overlay.hidden = !summary;
    },
  };
})();
