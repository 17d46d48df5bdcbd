// One pair: its timelines, its neighbourhoods, its clues and its evidence.

const CLUE_MEANINGS = {
  sound: "likeness of sound",
  translation: "translated parts",
  neighbour: "translated neighbours",
  burst: "shared burst days",
  story: "use in matching stories",
  gloss: "printed side by side",
};
const NEIGHBOURS_DRAWN = 6;

const overlap = (one, other) => Math.min(one.end, other.end) >= Math.max(one.start, other.start);
const largest = (list, size) => list.reduce((best, each) => (best === undefined || size(each) > size(best) ? each : best), undefined);

/** A burst of each term: the largest two that overlap, or those around the burst that was picked. */
function burstsToDraw(pair, picked) {
  const [own, other] = pair.ends.map((term, side) => (picked?.side === side ? [picked] : term.bursts));
  const together = own.flatMap((one) => other.filter((each) => overlap(one, each)).map((each) => [one, each]));
  return largest(together, ([one, each]) => one.stories * each.stories)
    ?? [own, other].map((list, side) => (picked && picked.side !== side ? undefined : largest(list, (burst) => burst.stories)));
}

function showPair(pair, picked) {
  const drawn = burstsToDraw(pair, picked);
  const facts = [
    pair.accepted ? "accepted by you" : `score ${pair.score.toFixed(2)}`,
    pair.firstSeen && `in the news since ${pair.firstSeen}`,
    pair.firstFound && `first found ${pair.firstFound}`,
  ];
  byId("pair").replaceChildren(
    make("h2", {},
      make("span", { class: "source" }, inLanguage(0, pair.ends[0].display)), " → ",
      make("span", { class: "target" }, inLanguage(1, pair.ends[1].display)), " ",
      make("small", { class: "quiet" }, facts.filter(Boolean).join(" · "))),
    related(pair),
    section("Bursts", timelines(pair, drawn)),
    make("div", { class: "columns" }, section("Neighbourhoods", neighbourhoods(pair, drawn)), section("Clues", clueTable(pair))),
    section("Evidence", make("div", { class: "sides" }, pair.ends.map(evidence))),
  );
}

const section = (title, body) => make("section", {}, make("h3", {}, title), body);

function related(pair) {
  const lines = [[1, 0, "Same translation: "], [0, 1, "Other translations: "]].map(([shared, side, label]) => {
    const others = pair.ends[shared].pairs.filter((each) => each !== pair).slice(0, 12);
    const links = others.map((each) => make("button", { class: "link", onclick: () => jumpTo(each) }, inLanguage(side, each.ends[side].display)));
    return others.length && make("p", {}, make("span", { class: "quiet" }, label), links);
  });
  return make("div", { id: "related" }, lines);
}

function timelines(pair, drawn) {
  const rate = (burst) => burst.stories / (burst.end - burst.start + 1);
  const tracks = pair.ends.map((term, side) => {
    const highest = Math.max(...term.bursts.map(rate));
    const bars = term.bursts.map((burst) => {
      const label = `${term.display}, ${period(burst)}, ${stories(burst.stories)}`;
      return make("button", {
        class: "burst", title: label, "aria-label": label, "aria-pressed": drawn.includes(burst),
        style: { ...wholeAxis.span(burst), height: percent(0.25 + (0.75 * rate(burst)) / highest) },
        onclick: () => {
          showPair(pair, burst);
          byId("pair").querySelector(`.${SIDES[side]} .burst[aria-pressed=true]`).focus();
        },
      });
    });
    const caption = `${stories(term.stories)}, ${term.bursts.length ? counted(term.bursts.length, "burst", "bursts") : "no burst"}`;
    return make("div", { class: `timeline ${SIDES[side]}` },
      make("p", {}, inLanguage(side, term.display), " ", make("span", { class: "quiet" }, caption)),
      make("div", { class: "track" }, bars));
  });
  return [...tracks, wholeAxis.labels()];
}

/** Each side's strongest neighbours, those aligned with the other side's first. */
function neighboursToDraw(drawn) {
  const near = drawn.map((burst) => [...(burst?.neighbours.keys() ?? [])]);
  const links = near[0].flatMap((one) => one.aligned.filter((each) => near[1].includes(each)).map((each) => [one, each]));
  const columns = near.map((list, side) => [...new Set([...links.map((link) => link[side]), ...list])].slice(0, NEIGHBOURS_DRAWN));
  return { columns, links: links.filter((link) => link.every((burst, side) => columns[side].includes(burst))) };
}

function neighbourhoods(pair, drawn) {
  if (!drawn.some(Boolean)) return note("Neither term bursts, so they have no place in the networks.");
  const { columns, links } = neighboursToDraw(drawn);
  // The drawing is 100 wide and a unit high for each row; the boxes stand at 10 to 42 and 58 to 90.
  const rows = 1 + Math.max(...columns.map((column) => column.length));
  const across = (from, to, kind) => make("path", { class: kind, d: `M42 ${from + 0.5}C50 ${from + 0.5} 50 ${to + 0.5} 58 ${to + 0.5}` });
  const paths = [across(0, 0, "across chosen"), ...links.map(([one, other]) => across(columns[0].indexOf(one) + 1, columns[1].indexOf(other) + 1, "across"))];
  const lists = columns.map((column, side) => {
    const hub = drawn[side];
    const heaviest = Math.max(...column.map((burst) => hub.neighbours.get(burst)));
    const boxes = column.map((burst, row) => {
      const weight = hub.neighbours.get(burst);
      const [edge, bend] = side ? [90, 93 + 1.6 * row] : [10, 7 - 1.6 * row];
      const d = `M${edge} 0.5C${bend} 0.5 ${bend} ${row + 1.5} ${edge} ${row + 1.5}`;
      paths.push(make("path", { class: SIDES[side], d, "stroke-width": 0.6 + (1.8 * weight) / heaviest }));
      const partners = links.filter((link) => link[side] === burst).map((link) => link[1 - side].display);
      const title = `${burst.display}: ${stories(weight)} together${partners.length ? `; aligned with ${partners.join(", ")}` : ""}`;
      return make("li", { title, "aria-label": title }, inLanguage(side, burst.display));
    });
    return make("ul", { class: SIDES[side] }, make("li", { class: "hub" }, inLanguage(side, pair.ends[side].display)), boxes);
  });
  const periods = drawn.map((burst, side) => make("span", { class: SIDES[side] }, burst ? period(burst) : "no burst"));
  return [
    make("div", { class: "periods" }, periods),
    make("div", { id: "network" }, make("svg", { viewBox: `0 0 100 ${rows}`, preserveAspectRatio: "none", "aria-hidden": true }, paths), lists),
    note("Solid: in the same stories. Dashed: aligned across the languages. Pick a burst above to see its neighbours."),
  ];
}

function clueTable(pair) {
  const weights = pair.accepted ? null : data.run.weights;
  const rows = data.clues.flatMap((name, place) => {
    const value = pair.clues[place];
    if (value === null) return [];
    const part = weights ? ` × ${weights[name]} = ${(value * weights[name]).toFixed(2)}` : "";
    return make("li", {},
      make("span", {}, name, " ", make("span", { class: "quiet" }, CLUE_MEANINGS[name])),
      make("span", { class: "number" }, value.toFixed(2) + part),
      make("span", { class: "meter" }, make("span", { style: { width: percent(Math.min(value, 1)) } })));
  });
  if (!rows.length) return note("No clue was scored for this pair.");
  const how = weights ? "The score is the sum of these, up to 1." : "Each clue's own strength, from 0 to 1. They do not add up to the score.";
  return [make("ul", { id: "clues" }, rows), note(how)];
}

function evidence(term, side) {
  const marked = (text) => text.split(term.display).flatMap((part, place) => (place ? [make("mark", {}, term.display), part] : [part]));
  const items = term.evidence.map(([date, title, excerpt, source, url]) => make("li", {},
    make("span", { class: "quiet" }, [date, source].filter(Boolean).join(" · ")),
    make("div", { lang: data.streams[side].language, dir: "auto" },
      /^https?:\/\//i.test(url ?? "") ? make("a", { href: url, target: "_blank", rel: "noreferrer" }, marked(title)) : marked(title),
      excerpt && make("div", { class: "quiet" }, marked(excerpt)))));
  return items.length ? make("ul", { class: `evidence ${SIDES[side]}` }, items) : note(`No story is kept for ${term.display}.`);
}
