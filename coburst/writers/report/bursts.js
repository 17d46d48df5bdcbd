// What burst when: each stream's largest bursts, on one time axis.

const BURSTS_CHARTED = 25;
const highlights = data.highlights.map(([place, translation]) => ({ ...bursts[place], translation }));
const monthOf = (burst) => isoOf(burst.start).slice(0, 7);

function showMonth(month) {
  const sides = SIDES.map((_, side) => highlights
    .filter((burst) => burst.side === side && (!month || monthOf(burst) === month))
    .sort((one, other) => other.stories - one.stories)
    .slice(0, BURSTS_CHARTED)
    .sort((one, other) => one.start - other.start));
  const all = sides.flat();
  const axis = month ? timeAxis(dayOf(`${month}-01`), Math.max(dayOf(`${month}-28`), ...all.map((burst) => burst.end))) : wholeAxis;
  byId("charts").replaceChildren(...sides.map((list, side) => make("section", { class: `chart ${SIDES[side]}` },
    make("h2", {}, data.streams[side].name, " ", make("small", { class: "quiet" }, "term, translation and stories")),
    list.length ? [axis.labels(), make("ul", {}, list.map((burst) => chartRow(burst, axis)))] : note("Nothing burst."))));
}

function chartRow(burst, axis) {
  const pair = burst.term?.pairs[0];
  const name = inLanguage(burst.side, burst.display);
  const translation = burst.translation !== burst.display && burst.translation;
  const label = `${period(burst)}, ${stories(burst.stories)}`;
  return make("li", { title: `${burst.display}: ${label}` },
    make("span", { class: "name" },
      pair ? make("button", { class: "link", onclick: () => jumpTo(pair) }, name) : name, " ",
      translation && make("span", { class: "quiet" }, inLanguage(1 - burst.side, translation))),
    make("span", { class: "number quiet" }, burst.stories.toLocaleString("en")),
    make("span", { class: "track" }, make("span", { class: "burst", role: "img", "aria-label": label, style: axis.span(burst) })));
}

byId("month").append(
  make("option", { value: "" }, "any month"),
  ...[...new Set(highlights.map(monthOf))].sort().map((month) => make("option", {}, month)),
);
byId("month").addEventListener("change", (event) => showMonth(event.target.value));
showMonth("");
