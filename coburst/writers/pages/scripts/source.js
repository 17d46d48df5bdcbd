// Where data comes from: the server's API, or a snapshot's copy of its answers.

const isSnapshot = Boolean(byId("part-status"));
const answers = new Map();
const MOST_ANSWERS_KEPT = 300;
/** The last answer of /status. */
let world = null;

class Failure extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

function queryString(params) {
  const given = Object.entries(params).filter(([, value]) => value != null && value !== "");
  return given.length ? `?${new URLSearchParams(given)}` : "";
}

async function request(path, params = {}, body = undefined) {
  if (isSnapshot) return fromSnapshot(path, params);
  let response;
  try {
    response = await fetch(`api/${path}${queryString(params)}`, {
      method: body ? "POST" : "GET",
      headers: { Authorization: `Bearer ${remembered.get("token") ?? ""}`, ...(body && { "Content-Type": "application/json" }) },
      body: body && JSON.stringify(body),
    });
  } catch {
    throw new Failure(0, "The server does not answer.");
  }
  const content = await response.json().catch(() => ({}));
  if (!response.ok) throw new Failure(response.status, content.error ?? `The server failed with status ${response.status}.`);
  return content;
}

/** Answers are kept until the results change. */
function get(path, params = {}) {
  const key = path + queryString(params);
  if (!answers.has(key)) {
    if (answers.size >= MOST_ANSWERS_KEPT) answers.delete(answers.keys().next().value);
    const answer = request(path, params);
    answer.catch(() => answers.delete(key));
    answers.set(key, answer);
  }
  return answers.get(key);
}

/** Null for what the graph or the snapshot does not have. */
const maybe = (answer) => answer.catch((failure) => {
  if (failure.status !== 404) throw failure;
  return null;
});

async function allRows(path, params, field = "rows") {
  const rows = [];
  for (let page = { total: 1 }; rows.length < page.total;) {
    page = await request(path, { ...params, offset: rows.length, limit: 10000 });
    if (!page[field].length) break;
    rows.push(...page[field]);
  }
  return rows;
}

const streamNamed = (name) => world.streams.find((each) => each.name === name);
const runOf = (params) => world.runs.find((run) => `${run.source}/${run.target}` === params.pair) ?? world.runs[0];
const runBetween = (one, other) => world.runs.find((run) => run.source === one && run.target === other);
const isTarget = (name) => world.runs.some((run) => run.target === name);
/** Sources first, as in a glossary. */
const streamsInOrder = () => [...world.streams].sort((one, other) => isTarget(one.name) - isTarget(other.name));
const inStreamOrder = (items) => streamsInOrder().flatMap(({ name }) => items.filter((each) => each.stream === name));

/** A class that gives a stream its colour. The language that others are deciphered into is blue. */
function colourOf(name) {
  return `s${Math.max(0, streamsInOrder().reverse().findIndex((each) => each.name === name)) % 6}`;
}

const LANGUAGES = new Intl.DisplayNames("en", { type: "language" });
function streamLabel(name) {
  const stream = streamNamed(name);
  if (!stream) return name;
  const isAlone = world.streams.every((each) => each === stream || each.language !== stream.language);
  return isAlone ? LANGUAGES.of(stream.language) : `${LANGUAGES.of(stream.language)} (${name})`;
}
