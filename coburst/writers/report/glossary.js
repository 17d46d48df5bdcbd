// The glossary: searching, sorting and choosing. Rows are drawn a page at a time, as they are reached.

const PAGE = 100;
const collators = data.streams.map((stream) => new Intl.Collator(stream.language));
const byName = (side) => (one, other) => collators[side].compare(one.ends[side].display, other.ends[side].display);
const COLUMNS = [
  { name: data.streams[0].name, compare: byName(0), direction: 1 },
  { name: data.streams[1].name, compare: byName(1), direction: 1 },
  { name: "Score", compare: (one, other) => one.score.toFixed(2) - other.score.toFixed(2), direction: -1 },
  { name: "Stories", compare: (one, other) => one.ends[0].stories - other.ends[0].stories, direction: -1 },
];

/** Without letter case, accents or the difference between the Chinese scripts. */
const folded = (text) => [...text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase()]
  .map((letter) => data.simplified[letter] ?? letter).join("");
const searchable = (term) => (term.folded ??= folded(`${term.display}\n${term.text}`));

const rows = byId("rows");
let sorted = pairs;
let listed = pairs;
let chosen = -1;

function drawRows(upTo) {
  const drawn = rows.children.length;
  for (const [offset, pair] of listed.slice(drawn, upTo).entries()) {
    rows.append(make("tr", { tabindex: -1, onclick: () => choose(drawn + offset, true) },
      pair.ends.map((term, side) => make("td", {}, inLanguage(side, term.display))),
      make("td", { class: "number" }, pair.accepted ? "accepted" : pair.score.toFixed(2)),
      make("td", { class: "number" }, pair.ends[0].stories.toLocaleString("en"))));
  }
  byId("more").hidden = rows.children.length === listed.length;
}

function choose(place, focus) {
  if (!listed.length) return;
  rows.children[chosen]?.removeAttribute("aria-current");
  rows.children[chosen]?.setAttribute("tabindex", -1);
  chosen = Math.max(0, Math.min(place, listed.length - 1));
  drawRows(chosen + 2);
  const row = rows.children[chosen];
  row.setAttribute("aria-current", true);
  row.tabIndex = 0;
  if (focus) row.focus();
  showPair(listed[chosen]);
}

function list() {
  const words = folded(byId("search").value).split(/\s+/).filter(Boolean);
  listed = sorted.filter((pair) => words.every((word) => pair.ends.some((term) => searchable(term).includes(word))));
  rows.replaceChildren();
  byId("scroller").scrollTop = 0;
  byId("count").textContent = (words.length ? `${listed.length.toLocaleString("en")} of ` : "") + counted(pairs.length, "pair", "pairs");
  byId("pair").replaceChildren(note(pairs.length ? "No pair matches the search." : "No pair scored highly enough. Try a lower --min-score."));
  drawRows(PAGE);
  choose(0);
}

/** Lists the pairs of the same target, with this one chosen. */
function jumpTo(pair) {
  showView("glossary");
  byId("search").value = pair.ends[1].display;
  list();
  choose(listed.indexOf(pair), true);
}

function sortBy(place) {
  const headers = [...byId("columns").children];
  const { compare, direction } = COLUMNS[place];
  const now = { ascending: -1, descending: 1 }[headers[place].getAttribute("aria-sort")] ?? direction;
  for (const header of headers) header.removeAttribute("aria-sort");
  headers[place].setAttribute("aria-sort", now > 0 ? "ascending" : "descending");
  sorted = [...pairs].sort((one, other) => now * compare(one, other));
  list();
}

byId("columns").append(...COLUMNS.map(({ name }, place) => (
  make("th", { scope: "col", class: place > 1 ? "number" : null }, make("button", { onclick: () => sortBy(place) }, name))
)));
byId("search").addEventListener("input", list);
byId("search").addEventListener("keydown", (event) => {
  // While an input method composes Chinese, these keys are its own.
  if (event.isComposing || !["ArrowDown", "Enter"].includes(event.key)) return;
  event.preventDefault();
  choose(chosen, true);
});
rows.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, Home: -Infinity }[event.key];
  if (!step) return;
  event.preventDefault();
  choose(chosen + step, true);
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === byId("search")) return;
  event.preventDefault();
  showView("glossary");
  byId("search").select();
});
const drawMore = () => drawRows(rows.children.length + PAGE);
byId("more").addEventListener("click", drawMore);
new IntersectionObserver((entries) => entries.at(-1).isIntersecting && drawMore(), { root: byId("scroller") }).observe(byId("more"));
for (const view of ["glossary", "when"]) byId(`show-${view}`).addEventListener("click", () => showView(view));

document.title = byId("title").textContent = `coburst: ${data.streams[0].name} → ${data.streams[1].name}`;
byId("summary").textContent = [
  ...data.streams.map((stream) => `${stream.name}: ${stories(stream.stories)}, ${stream.first} to ${stream.last}`),
  `${data.run.method} method, ${data.run.finished}`,
].join(" · ");
byId("summary").after(...data.warnings.map((warning) => make("p", { role: "alert" }, make("strong", {}, warning))));
byId("summary").title = `Deciphered by coburst ${data.run.version}`;
sortBy(2);
