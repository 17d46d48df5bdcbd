// The pieces that pages are made of.

const PAGE_ROWS = 50;
const TYPES = ["person", "place", "organisation", "other"];

const code = (text) => h("code", {}, text);
const quiet = (...content) => h("span.quiet", {}, content);
const note = (...content) => h("p.note", {}, content);
const empty = (...content) => h("p.state", {}, content);
const say = (stream, ...text) => h("bdi", { lang: streamNamed(stream)?.language }, text);
const streamTag = (name) => h("span.stream", { class: colourOf(name) }, streamLabel(name));
const typeTag = (type) => h("span.tag", { class: `type-${TYPES.includes(type) ? type : "other"}` }, type ?? "name");
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

function title(heading, ...facts) {
  return h("header.title", {}, h("h1", {}, heading), facts.some(Boolean) && h("p.facts", {}, joined(facts)));
}

function card(heading, ...content) {
  return h("section.card", {}, h("h2", {}, heading), content);
}

const termLink = (stream, { text, display }, params) => h("a", { href: termAddress(stream, text, params) }, say(stream, display));
const entityChip = (entity, ...more) => h("a.chip", { href: entityAddress(entity.id) }, h("bdi", {}, entity.name), typeTag(entity.type), more);

/** Only web addresses become links, and they learn nothing of this page. */
function storyLink(url, ...content) {
  return /^https?:\/\//i.test(url ?? "") ? h("a.out", { href: url, target: "_blank", rel: "noopener noreferrer" }, content) : content;
}

function marked(text, words) {
  const patterns = words.filter(Boolean).sort(descending((word) => word.length)).map((word) => {
    const isLatin = /^[\p{sc=Latin}\P{L}]+$/u.test(word);
    return (isLatin ? "(?<!\\p{sc=Latin})" : "") + word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  });
  return patterns.length ? text.split(new RegExp(`(${patterns.join("|")})`, "iu")).map((each, place) => (place % 2 ? h("mark", {}, each) : each)) : text;
}

/** A lexicon lists every sense of a word, so its entries are believed only as far as the news bears them out. */
function isDoubtful({ origin, score, story }) {
  const [sure, borneOut] = world.doubt_below;
  return origin === "seed" ? (story ?? 0) < borneOut : origin !== "accepted" && score < sure;
}

function belief(result) {
  const story = result.story ?? result.clues?.story;
  if (result.origin === "accepted") return h("span.tag.good", {}, "accepted");
  const doubtful = isDoubtful({ ...result, story });
  const text = result.origin === "seed" ? (doubtful ? "lexicon only ?" : "lexicon") : result.score.toFixed(2) + (doubtful ? " ?" : "");
  const why = result.origin === "seed"
    ? `Known beforehand, ${doubtful ? "but linked stories do not bear it out" : "and linked stories bear it out"}`
    : `Found in the news, with a score of ${result.score.toFixed(2)}${doubtful ? ": in doubt" : ""}`;
  return h("span.tag", { class: doubtful ? "doubt" : result.origin === "seed" ? null : "good", title: why }, text);
}

/** `columns` are `[heading, cell(row), class]`. */
function table(rows, columns) {
  return h("table", {},
    h("thead", {}, h("tr", {}, columns.map(([heading, , kind]) => h("th", { scope: "col", class: kind }, heading)))),
    h("tbody", {}, rows.map((row) => h("tr", {}, columns.map(([, cell, kind]) => h("td", { class: kind }, cell(row)))))));
}

function choice(label, name, options, chosen = here.params[name] ?? "", also = {}) {
  return h("label.field", {}, label, h("select", { name, onchange: (event) => go(changed({ ...also, [name]: event.target.value })) },
    options.map(([value, text]) => h("option", { value, selected: value === chosen }, text))));
}

function dateField(label, name) {
  const apply = ({ target }) => target.value !== (here.params[name] ?? "") && target.checkValidity() && go(changed({ [name]: target.value }));
  // Someone who types a date passes through many others, so that waits for Enter or Tab.
  let isTyping = false;
  return h("label.field", {}, label, h("input", {
    type: "date", name, value: here.params[name], min: "1000-01-01", max: "9999-12-31",
    onkeydown: (event) => { isTyping = true; if (event.key === "Enter") apply(event); },
    onpointerdown: () => { isTyping = false; },
    onchange: (event) => isTyping || apply(event),
    onblur: (event) => isTyping && event.target.isConnected && apply(event),
  }));
}

function pairChoice() {
  const options = world.runs.map((run) => [`${run.source}/${run.target}`, `${streamLabel(run.source)} to ${streamLabel(run.target)}`]);
  return options.length > 1 && choice("Languages", "pair", options, undefined, { at: null });
}

const streamChoice = () => choice("Language", "stream", [["", "All"], ...streamsInOrder().map(({ name }) => [name, streamLabel(name)])], undefined, { outlet: null });

function outletChoice(outlets) {
  const options = unique([...outlets.slice(0, 500), here.params.outlet].filter(Boolean)).map((each) => [each, each]);
  return choice("Outlet", "outlet", [["", "All"], ...options]);
}

function filterBar(names, ...fields) {
  const clear = names.some((name) => here.params[name]) && h("a.clear", { href: changed(Object.fromEntries(names.map((name) => [name, null]))) }, "Clear");
  const bar = h("div.filters", { role: "group", "aria-label": "Filters" }, fields, clear);
  // On a phone they would fill the first screen.
  const isFolded = matchMedia("(width < 40rem)").matches && nodes(fields).length > 3;
  const isInUse = Boolean(clear || document.querySelector("details[open]"));
  return isFolded ? h("details", { open: isInUse }, h("summary", {}, "Filters"), bar) : bar;
}

const offsetOf = (name = "offset") => Math.max(0, parseInt(here.params[name], 10) || 0);

function pager(count, size = PAGE_ROWS, name = "offset") {
  const offset = offsetOf(name);
  const step = (text, to, isThere) => isThere && h("a.button", {
    href: address(here.steps, { ...here.params, at: null, [name]: to || null }), "data-focus": `${name} ${text}`,
  }, text);
  return (count > size || offset > 0) && h("div.pager", {},
    quiet(offset < count ? `${number(offset + 1)} to ${number(Math.min(offset + size, count))} of ${number(count)}` : `${number(count)} in all`),
    step("Previous", Math.max(0, Math.min(offset, count) - size), offset > 0), step("Next", offset + size, offset + size < count));
}

/** Under a list: its download, and its Cypher. `rows` gives all of them, as flat objects. */
function listTools(name, rows, cypher, ...more) {
  const shown = cypher && h("div.cypher", { hidden: true },
    h("pre", { tabindex: 0, role: "group", "aria-label": `Cypher for ${name}` }, cypher),
    h("button", { onclick: () => copy(cypher) }, "Copy"), " ",
    quiet(isSnapshot ? "As the snapshot was made, before any filter here. " : "", "For Neo4j Browser, or coburst query."));
  const toggle = ({ target }) => {
    shown.hidden = !shown.hidden;
    target.setAttribute("aria-expanded", String(!shown.hidden));
  };
  const tool = (text, attributes) => h("button.plain", { "aria-label": `${text}: ${name}`, "data-focus": `${text} ${name}`, ...attributes }, text);
  return h("footer.tools", {}, h("div", {},
    tool("Download CSV", { onclick: () => download(name, rows) }),
    shown && tool("Cypher", { "aria-expanded": "false", onclick: toggle })), more, shown);
}

/** One of queries/, with its values written in. Neo4j would read a backslash and a "u" as an escape. */
function cypherOf(name, values) {
  return QUERIES[name].trim().replace(/\$(\w+)/g, (_, key) => JSON.stringify(values[key]).replaceAll("\\\\u", '\\\\" + "u'));
}

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    toast("Copied.");
  } catch {
    toast("The browser does not allow copying here. Select the text instead.");
  }
}

/** An apostrophe keeps a spreadsheet from running a cell, and the byte-order mark has Excel read UTF-8. */
function csv(rows) {
  const columns = unique(rows.flatMap(Object.keys));
  const cell = (value) => (typeof value === "string"
    ? `"${value.replace(/[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]/g, " ").replace(/^(?='*\s*[=+\-@])/, "'").replaceAll('"', '""')}"`
    : value ?? "");
  return `\ufeff${[columns, ...rows.map((row) => columns.map((name) => row[name]))].map((line) => `${line.map(cell).join(",")}\r\n`).join("")}`;
}

async function download(name, rows) {
  toast("Fetching the whole list…");
  try {
    const all = await rows();
    const href = URL.createObjectURL(new Blob([csv(all)], { type: "text/csv" }));
    h("a", { href, download: `coburst-${name.toLowerCase().replace(/\W+/g, "-")}.csv` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
    toast(`Saved ${counted(all.length, "row")}.`);
  } catch (failure) {
    toast(failure.message);
  }
}
