// Tabs and folded boxes: what the reader has chosen to see.
"use strict";
{
  const STORED_CHOICES = "algonotes:tabs";
  const MAX_CHOICES = 16;
  /** "Step 2" or "<3>": a place in one group, which says nothing about the others. */
  const NUMBERED = /(^|\W)\d+\W*$/;

  /** @typedef {{label: string, language?: string}} Choice */

  const allGroups = () => [...document.querySelectorAll(".tabs:has(> .tab-label)")];
  const allBoxes = () => [...document.querySelectorAll("details")];
  /** @param {Element} group */
  const labelsOf = (group) => /** @type {HTMLElement[]} */ ([...group.querySelectorAll(":scope > .tab-label")]);
  /** @param {Element | null} element */
  const nameOf = (element) => element?.textContent?.trim().toLowerCase() ?? "";
  /** @param {Element} label */
  const isSelected = (label) => label.classList.contains("selected");
  /** @param {Element} label */
  const languageOf = (label) => label.nextElementSibling?.querySelector("pre > code")?.className;

  /** @param {Element} chosen */
  const select = (chosen) => {
    for (const label of labelsOf(/** @type {Element} */ (chosen.parentElement))) {
      label.classList.toggle("selected", label === chosen);
      label.ariaSelected = String(label === chosen);
      label.tabIndex = label === chosen ? 0 : -1;
    }
  };

  /**
   * The tab that a choice made elsewhere stands for: one of that name, else one in that language.
   * @param {HTMLElement[]} labels
   * @param {Choice} choice
   */
  const tabFor = (labels, { label: name, language }) => {
    const inLanguage = labels.filter((label) => language && languageOf(label) === language);
    return labels.find((label) => nameOf(label) === name) ?? inLanguage.find(isSelected) ?? inLanguage[0];
  };

  /** @returns {Choice[]} The latest first. */
  const storedChoices = () => {
    try {
      return [...JSON.parse(localStorage.getItem(STORED_CHOICES) ?? "[]")];
    } catch {
      return [];
    }
  };

  /** @param {Choice} choice */
  const store = (choice) => {
    const others = storedChoices().filter(({ label }) => label !== choice.label);
    try {
      localStorage.setItem(STORED_CHOICES, JSON.stringify([choice, ...others].slice(0, MAX_CHOICES)));
    } catch {
      // With storage refused, the choice holds for this page.
    }
  };

  /**
   * Keeps `label` where it is on the screen while `change` alters the heights around it.
   * @param {Element} label
   * @param {() => void} change
   */
  const holdStill = (label, change) => {
    const page = label.closest("main") ?? document.body;
    const before = label.getBoundingClientRect().top;
    // A page that grew shorter than the scroll position would be pulled down.
    page.style.minHeight = `${page.offsetHeight}px`;
    change();
    scrollBy({ top: label.getBoundingClientRect().top - before, behavior: "instant" });
    page.style.minHeight = `${innerHeight - page.getBoundingClientRect().top}px`;
  };

  /** @param {HTMLElement} chosen */
  const choose = (chosen) => {
    const siblings = labelsOf(/** @type {Element} */ (chosen.parentElement));
    const isAboutLanguage = new Set(siblings.map(languageOf).filter(Boolean)).size > 1;
    const choice = { label: nameOf(chosen), language: isAboutLanguage ? languageOf(chosen) : undefined };
    const holdsElsewhere = isAboutLanguage || !NUMBERED.test(choice.label);
    if (holdsElsewhere) store(choice);
    holdStill(chosen, () => {
      for (const group of holdsElsewhere ? allGroups() : []) {
        const label = tabFor(labelsOf(group), choice);
        if (label) select(label);
      }
      select(chosen);
    });
    chosen.focus({ preventScroll: true });
  };

  /** @type {WeakMap<HTMLDetailsElement, boolean>} Whether the note itself has each box open. */
  const writtenOpen = new WeakMap();

  const enhance = () => {
    const choices = storedChoices();
    allGroups().forEach((group, groupIndex) => {
      const labels = labelsOf(group);
      labels.forEach((label, index) => {
        const panel = /** @type {Element} */ (label.nextElementSibling);
        Object.assign(label, { id: `an-tab-${groupIndex}-${index}`, role: "tab" });
        Object.assign(panel, { id: `${label.id}-panel`, role: "tabpanel" });
        label.setAttribute("aria-controls", panel.id);
        panel.setAttribute("aria-labelledby", label.id);
      });
      // The labels stay beside their panels for print, so the list owns them from a distance.
      const list = Object.assign(document.createElement("div"), { role: "tablist" });
      list.setAttribute("aria-owns", labels.map((label) => label.id).join(" "));
      group.prepend(list);
      const preferred = choices.map((choice) => tabFor(labels, choice)).find(Boolean);
      select(preferred ?? labels.find(isSelected) ?? labels[0]);
    });
    allBoxes().forEach((box) => writtenOpen.set(box, box.open));
  };

  /** @param {Element} target */
  const reveal = (target) => {
    for (let /** @type {Element | null} */ around = target; around; around = around.parentElement) {
      const label = around.matches(".tab-panel") ? around.previousElementSibling : around;
      if (label?.matches(".tab-label")) select(label);
      if (around instanceof HTMLDetailsElement) around.open = true;
    }
  };

  const revealFragment = () => {
    const target = document.querySelector(":target") ?? elementNamedBy(location.hash.slice(1));
    if (!target || target.checkVisibility()) return;
    reveal(target);
    target.scrollIntoView();
  };

  /** @param {string} fragment */
  const elementNamedBy = (fragment) => {
    try {
      return document.getElementById(decodeURIComponent(fragment));
    } catch {
      return null;
    }
  };

  /**
   * Notes each element's state, and gives a function that restores it on a newer page:
   * by position if there are as many as before, else by name.
   * @template {Element} Kind, State
   * @param {() => Kind[]} find
   * @param {(element: Kind) => string} name
   * @param {(element: Kind) => State} read
   * @param {(element: Kind, state: State) => void} write
   */
  const remember = (find, name, read, write) => {
    const old = find().map((element) => ({ name: name(element), state: read(element) }));
    return () => {
      const elements = find();
      const asMany = elements.length === old.length;
      for (const element of elements) {
        const index = asMany ? 0 : old.findIndex((entry) => entry.name === name(element));
        if (index >= 0) write(element, old.splice(index, 1)[0].state);
      }
    };
  };

  /** @type {(() => void)[]} */
  let restorers = [];

  document.addEventListener("algonotes:before-update", () => {
    restorers = [
      remember(
        allGroups,
        (group) => labelsOf(group).map(nameOf).join(),
        (group) => nameOf(group.querySelector(":scope > .selected")),
        (group, name) => labelsOf(group).filter((label) => nameOf(label) === name).slice(0, 1).forEach(select),
      ),
      remember(
        allBoxes,
        (box) => nameOf(box.querySelector("summary")),
        (box) => (box.open === writtenOpen.get(box) ? undefined : box.open),
        (box, open) => (box.open = open ?? box.open),
      ),
    ];
  });

  document.addEventListener("algonotes:update", () => {
    enhance();
    restorers.splice(0).forEach((restore) => restore());
  });

  document.addEventListener("algonotes:reveal", ({ target }) => {
    if (target instanceof Element) reveal(target);
  });

  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element)) return;
    const label = target.closest(".tabs > .tab-label");
    if (label instanceof HTMLElement) choose(label);
    // A link to the fragment that is already in the address fires no `hashchange`.
    else if (target.closest("a")?.href === location.href) revealFragment();
  });

  document.addEventListener("keydown", (event) => {
    const label = event.target;
    if (!(label instanceof HTMLElement && label.matches(".tabs > .tab-label"))) return;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const labels = labelsOf(/** @type {Element} */ (label.parentElement));
    const at = labels.indexOf(label);
    const index = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1, Enter: at, " ": at }[event.key];
    if (index === undefined) return;
    event.preventDefault();
    choose(labels[(index + labels.length) % labels.length]);
  });

  addEventListener("hashchange", revealFragment);
  enhance();
  revealFragment();
}
