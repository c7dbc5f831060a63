// Finds communities by what people type. They come largest first, which breaks ties.
const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const wordsOf = (text) => fold(text).match(/[\p{L}\p{N}]+/gu) ?? [];

// The forms of one name. "…/AskReddit" has the words ask and reddit, and a hidden owner.
function forms(name) {
  const words = wordsOf(name.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2"));
  return {
    whole: fold(name),
    joined: words.join(""),
    fromEachWord: words.map((_, i) => words.slice(i).join("")),
    last: wordsOf(name.slice(name.lastIndexOf("/") + 1)).join(""),
    isOwnerHidden: name.startsWith("…/"),
  };
}

// The ways in which a name can match, best first.
const MATCHES = [
  (name, query) => name.whole === query.whole,
  (name, query) => name.joined === query.joined || name.last === query.joined,
  (name, query) => name.isOwnerHidden && name.last === query.last,
  (name, query) => name.joined.startsWith(query.joined),
  (name, query) => name.fromEachWord.some((rest) => rest.startsWith(query.joined)),
  (name, query) => name.isOwnerHidden && name.last.startsWith(query.last),
  (name, query) => query.words.every((word) => name.joined.includes(word)),
];

// The fewest slips (a letter added, lost, changed or swapped) between `typed` and
// `name`. Stopping before the end of the name costs half a slip.
function slips(typed, name, most) {
  let before, row = Array.from({ length: typed.length + 1 }, (_, i) => i);
  let fewest = Infinity;
  for (let j = 1; j <= name.length && Math.min(...row) <= most; j++) {
    const next = [j];
    for (let i = 1; i <= typed.length; i++) {
      const isSwap = i > 1 && typed[i - 1] === name[j - 2] && typed[i - 2] === name[j - 1];
      const kept = row[i - 1] + (typed[i - 1] !== name[j - 1]);
      next[i] = Math.min(row[i] + 1, next[i - 1] + 1, kept, isSwap ? before[i - 2] + 1 : kept);
    }
    [before, row] = [row, next];
    fewest = Math.min(fewest, row[typed.length] + (j < name.length) / 2);
  }
  return fewest;
}

// `names` has a list of names for each community. The search gives their places in it.
function searcher(names) {
  let index;
  // The communities that have a name which costs under `limit`, cheapest first.
  function ranked(cost, limit) {
    index ??= names.map((own) => own.map(forms));
    const costs = index.map((own) => Math.min(...own.map(cost)));
    return [...costs.keys()].filter((id) => costs[id] < limit).sort((a, b) => costs[a] - costs[b]);
  }
  return (text) => {
    const bare = text.replace(/^(https?:\/\/[^/]+)?\/?(r\/)?|\/$/gi, "");
    const query = { ...forms(bare), whole: fold(text), words: wordsOf(bare) };
    const ways = query.joined ? MATCHES : [(name) => name.whole.includes(query.whole)];
    const found = ranked((name) => {
      const way = ways.findIndex((matches) => matches(name, query));
      return way < 0 ? Infinity : way;
    }, Infinity);
    if (found.length || query.joined.length < 3) return { found, similar: [] };
    const most = query.joined.length < 7 ? 1 : 2;
    const cost = (name) =>
      Math.min(...[...new Set([name.joined, name.last])].map((form) => slips(query.joined, form, most)));
    return { found, similar: ranked(cost, most + 1).slice(0, 8) };
  };
}
