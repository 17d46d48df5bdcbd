"use strict";
// The data as objects, and what every view needs. Text enters the page only through `make`, as text nodes.

const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const DAY = 86400000;
const dayOf = (iso) => Date.parse(iso) / DAY;
const isoOf = (day) => new Date(day * DAY).toISOString().slice(0, 10);
const counted = (count, one, many) => `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
const stories = (count) => counted(count, "story", "stories");
const period = ({ start, end }) => (start === end ? isoOf(start) : `${isoOf(start)} to ${isoOf(end)}`);
const percent = (share) => `${100 * share}%`;
const SIDES = ["source", "target"];

const terms = data.terms.map(([display, text, stories, evidence]) => ({ display, text, stories, evidence, bursts: [], pairs: [] }));
const bursts = data.bursts.map(([side, term, display, start, end, stories]) => (
  { side, term: terms[term], display, start, end, stories, neighbours: new Map(), aligned: [] }
));
const pairs = data.pairs.map(([source, target, score, accepted, firstSeen, firstFound, clues]) => (
  { ends: [terms[source], terms[target]], score, accepted, firstSeen, firstFound, clues }
));
for (const burst of bursts) burst.term?.bursts.push(burst);
for (const pair of pairs) for (const term of pair.ends) term.pairs.push(pair);
for (const [first, second, weight] of data.edges) bursts[first].neighbours.set(bursts[second], weight);
for (const [source, target] of data.alignments) {
  bursts[source].aligned.push(bursts[target]);
  bursts[target].aligned.push(bursts[source]);
}

function make(tag, { style, onclick, ...attributes } = {}, ...children) {
  const drawn = tag === "svg" || tag === "path";
  const element = drawn ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) if (value != null) element.setAttribute(name, value);
  Object.assign(element.style, style);
  if (onclick) element.addEventListener("click", onclick);
  element.append(...children.flat().filter(Boolean));
  return element;
}

const inLanguage = (side, text) => make("bdi", { lang: data.streams[side].language }, text);
const note = (text) => make("p", { class: "quiet" }, text);

/** Positions on a time axis from `first` to `last`, both included. */
function timeAxis(first, last) {
  const days = last - first + 1;
  return {
    span: ({ start, end }) => ({ left: percent((start - first) / days), width: percent((Math.min(end, last) - start + 1) / days) }),
    labels: () => make("div", { class: "axis quiet" }, [first, Math.floor((first + last) / 2), last].map((day) => make("span", {}, isoOf(day)))),
  };
}

const wholeAxis = timeAxis(
  Math.min(...data.streams.map((stream) => dayOf(stream.first))),
  Math.max(...data.streams.map((stream) => dayOf(stream.last))),
);

function showView(name) {
  for (const view of ["glossary", "when"]) {
    byId(view).hidden = view !== name;
    byId(`show-${view}`).setAttribute("aria-pressed", view === name);
  }
}
