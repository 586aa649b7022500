// Answers a query from the index in assets/search/. search.js loads it when the dialog first opens.
"use strict";

/**
 * @typedef {{pages: string, spellings: string, words: string[], texts: string[],
 *   unspaced: string, ranks: number, frequencies: number}} SearchManifest
 * @typedef {{score: number, terms: string[]}} SearchMatch `terms` are the note's words that matched.
 * @typedef {{url: string, title: string, score: number, terms: string[][], sections: () => Promise<string[][]>}} SearchHit
 *   It has a list of `terms` for each word of the query.
 * @typedef {(query: string) => Promise<{hits: SearchHit[], mended: boolean}>} SearchFunction
 * @typedef {(index: SearchManifest, load: (name: string) => Promise<any>,
 *   fold: (text: string) => string) => Promise<SearchFunction>} SearchEngine
 */

/** @type {HTMLScriptElement & {exports: SearchEngine}} */ (document.currentScript).exports = async (index, load, fold) => {
  // Body, tag, heading, title.
  const FIELD_SCORES = [2, 10, 16, 40];
  const INITIALS_SCORE = 30;
  const MAX_QUERY_WORDS = 32;
  const letter = "[\\p{Alpha}\\p{N}\\p{M}]";
  const unspaced = `[${index.unspaced}]`;
  const runs = new RegExp(`((?:(?=${unspaced})${letter})+)|(?:(?!${unspaced})${letter})+`, "gu");

  /** @param {string} text @param {boolean} inPairs How scripts with no spaces come apart. */
  const split = (text, inPairs = true) =>
    [...fold(text).matchAll(runs)].flatMap(([run, isUnspaced]) => {
      if (!isUnspaced) return run;
      const characters = [...run];
      return inPairs && characters[1] ? characters.slice(1).map((next, at) => characters[at] + next) : characters;
    });

  const pages = /** @type {[string, string, number][]} */ (await load(index.pages)).map(([url, title, shard]) => {
    const words = split(title);
    return { url, title, shard, name: words.join(" "), initials: words.map((word) => word[0]).join("") };
  });

  /** @param {string} word */
  const stem = (word) => word.replace(/(?<=...)(ing|ed|ies|es|(?<!s)s|e|y)$/, "");

  /**
   * The notes that hold any of these spellings: whole, with another ending, or as the start of a word.
   * @param {string[]} spellings
   */
  async function lookUp(spellings) {
    /** @type {Map<number, SearchMatch>} */
    const matches = new Map();
    /** @type {[string, number[]][][]} */
    const shards = await Promise.all(spellings.map((word) => load(shardOf(word))));
    spellings.forEach((word, at) => {
      const root = stem(word);
      for (const [term, postings] of shards[at]) {
        if (!term.startsWith(root)) continue;
        const begun = [...word][1] && term.startsWith(word) ? 0.3 + (0.4 * word.length) / term.length : 0;
        const fit = term === word ? 1 : stem(term) === root ? 0.8 : begun;
        let page = -1;
        for (const posting of fit ? postings : []) {
          page += 1 + Math.floor(posting / index.ranks);
          const field = Math.floor((posting % index.ranks) / index.frequencies);
          const match = matches.get(page) ?? { score: 0, terms: [] };
          match.score = Math.max(match.score, fit * (FIELD_SCORES[field] + (posting % index.frequencies)));
          match.terms.push(term);
          matches.set(page, match);
        }
      }
    });
    return matches;
  }

  /** As `lookUp`, and "lca" also stands for the title "Lowest common ancestor". @param {string} word */
  async function find(word) {
    const matches = await lookUp([word]);
    const isUnknown = !matches.size;
    pages.forEach(({ initials, name }, page) => {
      const at = initials.indexOf(word);
      if (!word[2] || at < 0 || !(isUnknown || matches.has(page))) return;
      const terms = [word, ...name.split(" ").slice(at, at + word.length)];
      matches.set(page, { score: Math.max(matches.get(page)?.score ?? 0, INITIALS_SCORE), terms });
    });
    return matches;
  }

  /** @param {string} word */
  function shardOf(word) {
    const key = [...word].slice(0, 2).reduce((sum, next) => sum * 37 + Number(next.codePointAt(0)), 0);
    return index.words[key % index.words.length];
  }

  /**
   * Edit distance with swaps from `word` to each start of `term`. Empty if all are above `most`.
   * @param {string} word @param {string} term @param {number} most
   */
  function distances(word, term, most) {
    let last = Array.from({ length: term.length + 1 }, (_, at) => at);
    let older = last;
    for (let i = 0; i < word.length; i++) {
      const row = [i + 1];
      for (let j = 0; j < term.length; j++) {
        const swap = i && j && word[i] === term[j - 1] && word[i - 1] === term[j] ? older[j - 1] + 1 : Infinity;
        row.push(Math.min(row[j] + 1, last[j + 1] + 1, last[j] + Number(word[i] !== term[j]), swap));
      }
      if (Math.min(...row) > most) return [];
      [older, last] = [last, row];
    }
    return last;
  }

  /** The word, and the nearest words or starts of words. @param {string} word */
  async function respell(word) {
    if (word.length < 4 || /^\d/.test(word)) return [word];
    let least = word.length < 8 ? 1.5 : 2;
    /** @type {Set<string>} */
    const nearest = new Set();
    for (const term of (await load(index.spellings)).split(" ")) {
      distances(word, term, least).forEach((slips, length) => {
        const cost = length === term.length ? slips : length > 4 ? slips + 0.5 : Infinity;
        if (!slips || cost > least) return;
        if (cost < least) nearest.clear();
        least = cost;
        nearest.add(term.slice(0, length));
      });
    }
    return [word, ...nearest];
  }

  /**
   * The notes that match every word. The mean is geometric, so one word in the title cannot carry a note.
   * @param {Map<number, SearchMatch>[]} found @param {string} phrase @returns {SearchHit[]}
   */
  function rank(found, phrase) {
    const rarities = found.map((matches) => Math.log(4 + pages.length / matches.size));
    const total = rarities.reduce((sum, rarity) => sum + rarity, 0);
    const hits = [...(found[0]?.keys() ?? [])].flatMap((page) => {
      const matches = found.flatMap((matches) => matches.get(page) ?? []);
      if (matches.length < found.length) return [];
      const { url, title, shard, name } = pages[page];
      const boost = name.includes(phrase) ? 1 + phrase.length / name.length : 1;
      const score = matches.reduce((product, match, at) => product * match.score ** (rarities[at] / total), boost);
      const sections = async () => new Map(await load(index.texts[shard])).get(url);
      return { url, title, score, terms: matches.map((match) => match.terms), sections };
    });
    return hits.sort((a, b) => b.score - a.score || a.title.length - b.title.length);
  }

  return async (query) => {
    const wordsOf = (/** @type {boolean} */ inPairs) => [...new Set(split(query, inPairs))].slice(0, MAX_QUERY_WORDS);
    const phrase = split(query).join(" ");
    const hits = rank(await Promise.all(wordsOf(true).map(find)), phrase);
    if (hits.length) return { hits, mended: false };
    const words = wordsOf(false);
    const found = await Promise.all(words.map(find));
    // Unknown words are the likely typos. With none, a typo may have made another real word.
    const allKnown = found.every((matches) => matches.size);
    const mend = words.map(async (word, at) => (allKnown || !found[at].size ? lookUp(await respell(word)) : found[at]));
    return { hits: rank(await Promise.all(mend), phrase), mended: true };
  };
};
