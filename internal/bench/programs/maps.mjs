function makeWords(count) {
  const words = [];
  let seed = 1;
  for (let index = 0; index < count; index++) {
    seed = seed * 48271 % 2147483647;
    words.push(`w${seed % 20_000}`);
  }
  return words;
}

function highestCount(words) {
  const counts = new Map();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  let highest = 0;
  for (const count of counts.values()) highest = Math.max(highest, count);
  return highest;
}

function followers(words) {
  const graph = new Map();
  for (let index = 1; index < words.length; index++) {
    const next = graph.get(words[index - 1]);
    if (next) next.push(words[index]);
    else graph.set(words[index - 1], [words[index]]);
  }
  return graph;
}

function countReached(graph, start) {
  const seen = new Set([start]);
  const pending = [start];
  while (pending.length > 0) {
    for (const next of graph.get(pending.pop()) ?? []) {
      if (seen.has(next)) continue;
      seen.add(next);
      pending.push(next);
    }
  }
  return seen.size;
}

const words = makeWords(1_000_000);
console.log(`${highestCount(words)} ${countReached(followers(words), words[0])}`);
