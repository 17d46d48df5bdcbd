// A snapshot's stand-in for the API: it unpacks stored answers, and filters, orders and pages the lists.

const unpacked = new Map();

function part(name) {
  if (!unpacked.has(name)) {
    const letters = atob(byId(`part-${name}`).textContent);
    const bytes = new Uint8Array(letters.length);
    for (let place = 0; place < letters.length; place++) bytes[place] = letters.charCodeAt(place);
    unpacked.set(name, new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).json());
  }
  return unpacked.get(name);
}

/** `text` chooses the part, as in `shard_of`. */
async function record(kind, text, ...rest) {
  const found = (await part(total([...text].map((letter) => letter.codePointAt(0))) % SHARDS))[[kind, text, ...rest].join("\t")];
  if (found === undefined) throw new Failure(404, "This snapshot does not hold that. `coburst serve` shows everything.");
  return found;
}

const descending = (value) => (one, other) => (value(one) < value(other)) - (value(one) > value(other));
const within = (first, last, { since, until }) => (!since || last >= since) && (!until || first <= until);

async function paged(name, { offset = 0, limit = 50 }, isWanted, order, field = "rows") {
  const list = await part(name);
  const rows = list.rows.filter(isWanted);
  if (order) rows.sort(order);
  return { total: rows.length, [field]: rows.slice(+offset, +offset + +limit), cypher: list.cypher };
}

const SNAPSHOT = {
  status: () => part("status"),
  coverage: () => part("coverage"),
  term: ({ stream, text }) => record("term", text, stream),
  neighbourhood: ({ stream, text, start }) => record("burst", text, stream, start),
  evidence: ({ stream, text, other, translation }) => record("evidence", text, stream, translation, other).catch(
    async () => (await record("evidence", translation, other, text, stream)).map((each) => ({ ...each, own: each.other, other: each.own })),
  ),
  translations: (params) => paged("translations", params,
    (row) => row.score >= (params.min_score ?? 0) && { all: true, found: row.origin !== "seed", [row.origin]: true }[params.origin ?? "found"],
    { score: descending((row) => row.score.toFixed(2)), newest: descending((row) => row.first_seen ?? "") }[params.order]),
  bursts: (params) => paged(`bursts-${isTarget(params.stream) ? "target" : "source"}`, params, (row) => within(row.start, row.start, params)),
  entities: (params, id) => (id ? record("entity", id) : paged("entities", params,
    (row) => (!params.type || row.type === params.type) && within(row.first, row.first, params),
    params.order === "newest" && descending((row) => row.first))),
  events: (params, id) => (id ? record("event", id) : paged("events", params,
    (row) => within(row.start, row.end, params) && (!params.stream || row.coverage.some((each) => each.stream === params.stream))
      && (!params.outlet || row.outlet_names.includes(params.outlet)) && (!params.entity || row.entity_ids.includes(params.entity)),
    { date: descending((row) => -dayOf(row.start)), latest: descending((row) => row.start) }[params.order], "events")),
  find: findInSnapshot,
};

async function fromSnapshot(path, params) {
  const [name, id] = path.split("/");
  return SNAPSHOT[name](params, id && decodeURIComponent(id));
}

/** As jobs/finder.py matches. The keys are its own, and `folded` tells what it makes of single letters. */
async function findInSnapshot({ text, kind, offset = 0, limit = 20 }) {
  const [folded, names] = await Promise.all([part("folded"), part(`names-${kind}`)]);
  const keyOf = (typed) => [...typed.normalize("NFKD").toLowerCase().replace(/^the\s+/, "").replace(/[^\p{L}\p{M}\p{N}]/gu, "")]
    .map((letter) => folded[letter] ?? letter).join("");
  const whole = keyOf(text);
  const parts = kind === "event" ? text.split(/\s+/).map(keyOf) : [whole];
  const slips = kind === "event" ? 0 : Math.min(Math.floor(new Blob([whole]).size / 4), Math.floor(whole.length / 3), 2);
  const howOf = (key, id) => {
    if (key === whole || id === text) return 0;
    if (parts.every((each) => key.includes(each))) return key.startsWith(whole) ? 1 : 2;
    return key[0] === whole[0] && isNear(key, whole, slips) ? 3 : -1;
  };
  const found = [];
  for (const [place, key] of whole ? names.key.entries() : []) {
    const how = howOf(key, names.id[place]);
    if (how >= 0) found.push({ place, how, weight: (names.stories[place] * names.score[place]) / [1, 1, 3, 40][how] });
  }
  found.sort((one, other) => (one.how > 0) - (other.how > 0) || other.weight - one.weight);
  const seen = new Set();
  const distinct = found.filter(({ place }) => seen.size < seen.add(names.id[place] + (kind === "term" ? names.stream[place] : "")).size);
  const rows = distinct.slice(+offset, +offset + +limit).map(({ place, how }) => ({
    ...Object.fromEntries(Object.entries(names).map(([column, values]) => [column, values[place]])),
    kind,
    how: ["exact", "start", "part", "near"][how],
  }));
  return { total: distinct.length, rows };
}

function isNear(one, other, slips) {
  if (Math.abs(one.length - other.length) > slips) return false;
  let same = 0;
  while (same < one.length && one[same] === other[same]) same++;
  if (same === one.length && same === other.length) return true;
  return slips > 0 && [[1, 1], [1, 0], [0, 1]].some(([a, b]) => isNear(one.slice(same + a), other.slice(same + b), slips - 1));
}
