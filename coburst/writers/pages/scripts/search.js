// The one search box, and its results.

const MATCHES_SHOWN = 6;
const KINDS = { entity: "Entities", term: "Terms", event: "Events" };

function matchItem(match) {
  const href = { entity: entityAddress(match.id), term: termAddress(match.stream, match.id), event: eventAddress(match.id) }[match.kind];
  const more = {
    entity: () => [match.matched !== match.name && quiet(say(match.stream, match.matched)), " ", typeTag(match.detail)],
    term: () => [match.detail && quiet(h("bdi", {}, match.detail)), " ", streamTag(match.stream)],
    event: () => quiet(dateText(match.detail)),
  }[match.kind]();
  return h("li", {}, h("a", { href }, h("span", {}, h("strong", {}, say(match.kind !== "entity" && match.stream, match.name)), " ", more),
    h("span.caption", {}, match.how === "near" && "similar · ", stories(match.stories))));
}

VIEWS.search = {
  async draw({ q = "", kind: only }) {
    const text = q.trim();
    if (document.activeElement !== byId("search")) byId("search").value = q;
    if (!text) return [title("Search"), empty("Type a name, a word or a phrase, in any of the languages and in any script.")];
    const kinds = only in KINDS ? [only] : Object.keys(KINDS);
    const page = only in KINDS ? { limit: PAGE_ROWS, offset: offsetOf() } : { limit: MATCHES_SHOWN };
    const lists = await Promise.all(kinds.map((kind) => get("find", { text, kind, ...page })));
    const cards = kinds.map((kind, place) => lists[place].total > 0 && card([KINDS[kind], " ", quiet(number(lists[place].total))],
      h("ul.matches", {}, lists[place].rows.map(matchItem)),
      listTools(KINDS[kind], () => allRows("find", { text, kind }), cypherOf("matches", { found: lists[place].rows.map((each) => (kind === "term" ? [each.stream, each.id] : each.id)) }),
        only ? pager(lists[place].total) : lists[place].total > MATCHES_SHOWN && h("a", { href: changed({ kind }) }, `All ${KINDS[kind].toLowerCase()}`))));
    const named = cards.filter((each, place) => each && kinds[place] !== "event");
    return [
      title(["Search: ", h("bdi", {}, text)], only && h("a", { href: changed({ kind: null }) }, "Show every kind")),
      !cards.some(Boolean) && empty("No entity, term or event has such a name. Try a part of it, or the other language."),
      named.length > 0 && h("div.columns", {}, named), cards[kinds.indexOf("event")],
      !only && !isSnapshot && card("Stories", later(settled(text).then(() => storyList({ text }, text.split(/\s+/))))),
    ];
  },
};

/** Stories cost more to search than names, so they wait until the typing pauses. */
function settled(text) {
  const isTyping = document.activeElement === byId("search");
  drawing.isEager = isTyping;
  return new Promise((done) => { setTimeout(() => here.params.q?.trim() === text && done(), isTyping ? 200 : 0); });
}

function startSearch() {
  const box = byId("search");
  const results = () => [...document.querySelectorAll(".matches a")];
  const show = () => go(address(["search"], { q: box.value }), { replace: here.steps[0] === "search" });
  let shown;
  box.addEventListener("input", (event) => { if (!event.isComposing) shown = show(); });
  box.addEventListener("compositionend", () => { shown = show(); });
  byId("finder").addEventListener("submit", async (event) => {
    event.preventDefault();
    await shown;
    results()[0]?.focus();
  });
  document.addEventListener("keydown", (event) => {
    const line = [box, ...results()];
    const [place, step] = [line.indexOf(event.target), { ArrowDown: 1, ArrowUp: -1 }[event.key]];
    const next = event.key === "/" && isShortcut(event) ? box : place >= 0 && !event.isComposing && line[place + step];
    if (!next) return;
    event.preventDefault();
    next.focus();
    if (next === box) box.select();
  });
}

function isShortcut(event) {
  return !(event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, textarea, select, dialog"));
}
