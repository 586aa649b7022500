// Answers a query from the index in assets/search/. search.js loads it when the dialog first opens.
"use strict";

/**
 * @typedef {{pages: string, spellings: string, words: string[], texts: string[],
 *   unspaced: string, ranks: number, frequencies: number}} SearchManifest
 * @typedef {{score: number, terms: string[]}} SearchMatch `terms` are the note's words that matched.
 * @typedef {SearchMatch & {url: string, title: string, sections: () => Promise<string[][]>}} SearchHit
 * @typedef {(query: string) => Promise<{hits: SearchHit[], mended: boolean}>} SearchFunction
 * @typedef {(index: SearchManifest, load: (name: string) => Promise<any>,
 *   fold: (text: string) => string) => SearchFunction} SearchEngine
 */

/** @type {HTMLScriptElement & {exports: SearchEngine}} */ (document.currentScript).exports = (index, load, fold) => {
  // Body, tag, heading, title.
  const FIELD_SCORES = [2, 10, 16, 40];
  const MAX_QUERY_WORDS = 32;
  const letter = "[\\p{Alpha}\\p{N}\\p{M}]";
  const unspaced = `[${index.unspaced}]`;
  const runs = new RegExp(`((?:(?=${unspaced})${letter})+)|(?:(?!${unspaced})${letter})+`, "gu");

  /** @param {string} text */
  const split = (text) =>
    [...fold(text).matchAll(runs)].flatMap(([run, isUnspaced]) => {
      const characters = [...run];
      return isUnspaced && characters[1] ? characters.slice(1).map((next, at) => characters[at] + next) : run;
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
   * The notes that match every word. A rare word counts for more, and so does a title that is the query.
   * @param {Map<number, SearchMatch>[]} found @param {string[]} words @returns {Promise<SearchHit[]>}
   */
  async function rank(found, words) {
    /** @type {[string, string, number][]} */
    const pages = await load(index.pages);
    const phrase = words.join(" ");
    const hits = [...(found[0]?.keys() ?? [])].flatMap((page) => {
      const [url, title, shard] = pages[page];
      const sections = async () => new Map(await load(index.texts[shard])).get(url);
      const hit = { url, title, sections, score: 0, terms: /** @type {string[]} */ ([]) };
      for (const matches of found) {
        const match = matches.get(page);
        if (!match) return [];
        hit.score += match.score * Math.log(4 + pages.length / matches.size);
        hit.terms.push(...match.terms);
      }
      const name = split(title).join(" ");
      if (name.includes(phrase)) hit.score *= 1 + phrase.length / name.length;
      return hit;
    });
    return hits.sort((a, b) => b.score - a.score || a.title.length - b.title.length);
  }

  return async (query) => {
    const words = [...new Set(split(query))].slice(0, MAX_QUERY_WORDS);
    const found = await Promise.all(words.map((word) => lookUp([word])));
    const hits = await rank(found, words);
    if (hits.length) return { hits, mended: false };
    const allKnown = found.every((matches) => matches.size);
    const mend = words.map(async (word, at) => (allKnown || !found[at].size ? lookUp(await respell(word)) : found[at]));
    return { hits: await rank(await Promise.all(mend), words), mended: true };
  };
};
