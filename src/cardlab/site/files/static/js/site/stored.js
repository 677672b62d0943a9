// The answers that were worked out at export.

const read = async (name) => (await fetch(new URL(`answers/${name}`, document.baseURI))).json();

function keyOf(path, body) {
  const fields = Object.entries(body ?? {}).filter(([, value]) => value !== undefined);
  return JSON.stringify([path, fields.sort()]);
}

const index = read("index.json").catch(() => []);
// A second request with no seed wants other cards than the first.
const drawn = new Set();

/** With `anySeed`, a request that leaves the seed open may get the sample that is stored. */
export async function storedAnswer(path, body, { anySeed }) {
  const [entries, key] = [await index, keyOf(path, body)];
  const unseeded = (entry) => keyOf(entry.path, { ...entry.body, seed: undefined });
  let entry = entries.find((each) => keyOf(each.path, each.body) === key);
  if (!entry && anySeed && !drawn.has(key)) {
    entry = entries.find((each) => unseeded(each) === key);
    drawn.add(key);
  }
  const answer = entry && (await read(entry.file).catch(() => undefined));
  return answer && { status: 200, answer };
}
