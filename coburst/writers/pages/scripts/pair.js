// Why a translation is believed: its evidence, its clues, both terms' bursts, and their neighbourhoods.

const CLUES = {
  sound: "Sounds alike",
  translation: "Parts translate",
  neighbour: "Neighbours translate",
  burst: "Burst on the same days",
  story: "Used in matching stories",
  gloss: "Printed side by side",
};
const NEIGHBOURS_DRAWN = 8;

const termId = (term) => `${term.stream}/${term.text}`;
const overlap = (one, other) => one.start <= other.end && other.start <= one.end;

async function evidenceOf(term, translation) {
  const params = { stream: term.stream, text: term.text, other: translation.stream, translation: translation.text };
  const pairs = await maybe(get("evidence", params));
  if (!pairs) return empty("This snapshot has no stories for this pair. ", code("coburst serve"), " shows them.");
  if (!pairs.length) return empty("No stories are kept for a translation that is this unlikely, or that came after the last decipherment.");
  const side = (stream, story) => h("figure.witness", { class: colourOf(stream) },
    h("figcaption", {}, joined([dateText(story.date), story.source && h("bdi", {}, story.source)])),
    h("div", { lang: streamNamed(stream)?.language, dir: "auto" },
      h("p", {}, storyLink(story.url, marked(story.title, [story.printed]))),
      story.excerpt && h("p.excerpt", {}, marked(story.excerpt, [story.printed]))));
  const verdict = ({ linked, own, other }) => {
    const days = Math.abs(dayOf(own.date) - dayOf(other.date));
    return linked ? "Linked as the same story" : `The closest stories found, ${days ? `${counted(days, "day")} apart` : "on the same day"}`;
  };
  return [
    pairs.map((each) => h("div.witnesses", {}, h("p.caption", { class: each.linked ? "linked" : null }, verdict(each)), side(term.stream, each.own), side(translation.stream, each.other))),
    listTools("evidence", () => pairs.flatMap((each, place) => [each.own, each.other].map((story) => ({ pair: place + 1, linked: each.linked, ...story }))), cypherOf("evidence", params)),
  ];
}

function cluesOf(term, translation) {
  const run = translation.own ? runBetween(term.stream, translation.stream) : runBetween(translation.stream, term.stream);
  const weights = translation.origin === "mined" && run?.weights;
  const rows = Object.keys(CLUES).filter((name) => translation.clues[name] != null).map((name) => {
    const value = translation.clues[name];
    const part = weights ? ` × ${weights[name]} = ${(value * weights[name]).toFixed(2)}` : "";
    return h("li", {}, h("span", { title: name }, CLUES[name]), h("span.number", {}, value.toFixed(2) + part), meter(value));
  });
  const origin = {
    accepted: "You accepted it.",
    seed: `It was known beforehand${isDoubtful({ ...translation, story: translation.clues.story }) ? ", but linked stories do not bear it out: the news may mean something else" : ""}.`,
    mined: `It was found in the news, with a score of ${translation.score.toFixed(2)}.`,
  }[translation.origin];
  const since = translation.first_seen && ` Both languages have had it since ${dateText(translation.first_seen)}.`;
  return [h("p", {}, origin, since), rows.length > 0 && [h("ul.clues", {}, rows),
    note(weights ? "The score is the sum of these, up to 1." : "Each clue's own strength, from 0 to 1. They do not add up to the score.")]];
}

/** A burst of each term: those that the address names, or else the largest two that overlap. */
function burstsToDraw(terms, params) {
  const picked = terms.map((term, side) => term.bursts.filter((each) => each.start === [params.burst, params.beside][side]));
  const [own, other = []] = terms.map((term, side) => (picked[side].length ? picked[side] : term.bursts));
  const together = own.flatMap((one) => other.filter((each) => overlap(one, each)).map((each) => [one, each]));
  const alone = (bursts, side) => (picked[side].length || (!picked.flat().length && (!side || !own.length)) ? largest(bursts, (each) => each.stories) : undefined);
  if (picked.length > 1 && picked.every((each) => each.length)) return picked.flat();
  return largest(together, ([one, each]) => one.stories * each.stories) ?? terms.map((_, side) => alone([own, other][side], side));
}

async function burstsOf(term, translation, params) {
  const terms = [term, translation && await maybe(get("term", { stream: translation.stream, text: translation.text }))].filter(Boolean);
  if (terms.every((each) => !each.bursts.length)) return empty("It never bursts, so it has no place in the network.");
  const drawn = burstsToDraw(terms, params);
  const hubs = await Promise.all(terms.map((each, side) => drawn[side] && maybe(get("neighbourhood", { stream: each.stream, text: each.text, start: drawn[side].start }))));
  const axis = timeAxis(undefined, undefined, terms.map((each) => each.stream));
  return [terms.map((each, side) => burstTrack(axis, each, drawn[side], side)), axis.labels(), neighbourhoods(terms, hubs)];
}

function burstTrack(axis, term, chosen, side) {
  const [name, cleared] = side ? ["beside", { burst: null }] : ["burst", { beside: null }];
  const rate = (burst) => burst.stories / (dayOf(burst.end) - dayOf(burst.start) + 1);
  const highest = Math.max(...term.bursts.map(rate));
  const described = (burst) => `${period(burst)} · ${stories(burst.stories)}`;
  const options = [...(chosen ? [] : [["", "None at that time"]]), ...term.bursts.map((burst) => [burst.start, described(burst)])];
  const label = [h("strong", {}, say(term.stream, term.display)), quiet(term.bursts.length ? counted(term.bursts.length, "burst") : "no burst")];
  return h("div.bursts", { class: colourOf(term.stream) },
    term.bursts.length ? choice(label, name, options, chosen?.start ?? "", cleared) : h("p.field", {}, label),
    h("div.track", { "aria-hidden": "true" }, term.bursts.map((burst) => h("span", {
      class: burst === chosen ? "chosen" : null, title: described(burst), onclick: () => go(changed({ ...cleared, [name]: burst.start })),
      style: { ...axis.span(burst), height: percent(0.25 + (0.75 * rate(burst)) / highest) },
    }))));
}

function neighbourhoods(terms, hubs) {
  if (!hubs.some(Boolean)) return null;
  const near = [0, 1].map((side) => hubs[side]?.neighbours ?? []);
  const links = near[0].flatMap((one) => near[1].filter((each) => one.aligned.includes(each.text)).map((each) => [one, each]));
  const columns = near.map((list, side) => unique([...links.map((link) => link[side]), ...list]).slice(0, NEIGHBOURS_DRAWN));
  const rows = 1 + Math.max(...columns.map((each) => each.length));
  const across = (from, to) => h("path", { d: `M0 ${from + 0.5}C5 ${from + 0.5} 5 ${to + 0.5} 10 ${to + 0.5}` });
  const places = links.map((link) => link.map((each, side) => columns[side].indexOf(each) + 1)).filter((ends) => ends.every(Boolean));
  const areAligned = hubs[1] && hubs[0]?.aligned.some((each) => each.text === hubs[1].text && each.start === hubs[1].start);
  const lists = terms.map((term, side) => {
    const heaviest = Math.max(...near[side].map((each) => each.weight));
    return h("ul", { class: colourOf(term.stream), "aria-label": `Neighbours of ${term.display}` },
      h("li.hub", {}, termLink(term.stream, term, { burst: hubs[side]?.start })),
      columns[side].map((each) => {
        const partners = links.filter((link) => link[side] === each).map((link) => link[1 - side].display);
        const facts = `${stories(each.weight)} together${partners.length ? `; aligned with ${partners.join(", ")}` : ""}`;
        return h("li", {}, h("a", { href: termAddress(term.stream, each.text, { burst: each.start }), title: `${each.display}: ${facts}` },
          meter(each.weight / heaviest), say(term.stream, each.display), h("span.unseen", {}, `: ${facts}`), h("span.number", { "aria-hidden": "true" }, number(each.weight))));
      }));
  });
  const known = hubs.filter(Boolean);
  const events = [...new Map(known.filter((hub) => hub.event).map((hub) => [hub.event.id, hub.event])).values()];
  return [
    h("div.network", {}, lists[0],
      lists[1] && [h("svg", { viewBox: `0 0 10 ${rows}`, preserveAspectRatio: "none", "aria-hidden": "true" }, areAligned && across(0, 0), places.map((ends) => across(...ends))), lists[1]]),
    events.map((event) => h("p", {}, quiet("About "), h("a", { href: eventAddress(event.id) }, h("bdi", {}, event.title)))),
    note("A neighbour's number counts the stories that have both terms. Lines join bursts that are aligned. Follow a neighbour to walk the network."),
    listTools("neighbours", () => known.flatMap((hub) => hub.neighbours.map((each) => ({ stream: hub.stream, burst: hub.text, neighbour: each.display, start: each.start, stories: each.weight }))),
      cypherOf("neighbours", { bursts: known.map((hub) => [hub.stream, hub.text, hub.start]) })),
  ];
}

function verdictButtons(term, translation) {
  const ends = translation.own ? [term, translation] : [translation, term];
  const run = { source: ends[0].stream, target: ends[1].stream };
  const button = (text, onclick) => h("button", { "data-focus": text, onclick }, text);
  return !isSnapshot && h("div.actions", {},
    translation.origin !== "accepted" && button("Accept", () => judge("accept", run, ...ends)),
    button("Reject", () => judge("reject", run, ...ends)), button("Edit", () => edit(run, ...ends)));
}

/** The cards of a term and one translation, which may be missing. */
function pairCards(term, translation, params) {
  const why = translation && h("div.columns.wide-first", {},
    card(["Evidence for ", say(term.stream, term.display), " = ", say(translation.stream, translation.display)], later(evidenceOf(term, translation))),
    card("Why it is believed", cluesOf(term, translation), verdictButtons(term, translation)));
  const bursts = card("Bursts and their neighbourhoods", later(burstsOf(term, translation, params)));
  // Whoever came by way of a burst sees that first.
  if (!drawing.isSamePage) pairCards.burstFirst = Boolean(params.burst);
  return pairCards.burstFirst ? [bursts, why] : [why, bursts];
}
