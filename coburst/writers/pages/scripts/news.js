// The timeline of events, and one event.

const HEADLINES_SHOWN = 25;

const headlinesOf = (event) => inStreamOrder(event.coverage).sort(descending((each) => each.headline === event.title));

function flatEvent({ id, title, start, end, stories, outlets, coverage }) {
  const sides = coverage.flatMap((each) => [[`${each.stream}_stories`, each.stories], [`${each.stream}_headline`, each.headline]]);
  return { id, title, start, end, stories, outlets, ...Object.fromEntries(sides) };
}

function eventList(events) {
  return h("ol.events", {}, events.map((event) => {
    const [main, ...others] = headlinesOf(event);
    return h("li", {},
      h("p.when", {}, period(event), h("span", {}, `${stories(event.stories)}, ${counted(event.outlets, "outlet")}`)),
      h("div", {},
        h("p.headline", {}, h("a", { href: eventAddress(event.id) }, say(main?.stream, event.title))),
        others.map((each) => h("p.excerpt", {}, say(each.stream, each.headline)))),
      shareBar(event.coverage));
  }));
}

/** Each listed event as a disc on the time axis, above each language's daily stories. */
function timeline(events, coverage, params) {
  const axis = timeAxis(params.since, params.until);
  const most = Math.max(...events.map((event) => event.stories));
  const lanes = Array(4).fill(-Infinity);
  const discs = [...events].sort(descending((event) => -dayOf(event.start))).map((event) => {
    const size = `min(${8 + 14 * Math.sqrt(event.stories / most)}px, 3.5vw)`;
    const lane = lanes.indexOf(Math.min(...lanes));
    lanes[lane] = dayOf(event.start);
    const [shares, all] = [inStreamOrder(event.coverage), total(event.coverage.map((each) => each.stories))];
    const slices = shares.map((each, side) => `var(--${colourOf(each.stream)}) 0 ${percent(total(shares.slice(0, side + 1).map((one) => one.stories)) / all)}`);
    const left = percent(Math.max(0, dayOf(event.start) + 0.5 - axis.first) / axis.days);
    return h("a", {
      href: eventAddress(event.id), tabindex: -1, title: `${event.title}\n${period(event)}, ${stories(event.stories)}`,
      style: { left, top: percent((lane + 0.5) / lanes.length), width: size, height: size, background: `conic-gradient(${slices})` },
    });
  });
  const week = (since, until) => (axis.days > 45 ? changed({ since: isoOf(dayOf(since) - 3), until: isoOf(dayOf(until) + 3) }) : pickDays(since, until));
  return h("section.card.timeline", {}, h("h2.unseen", {}, "Timeline"),
    h("p.caption", {}, "The events below, by first day. Point at a disc for its headline; click the bars to zoom in."),
    h("div.discs", { "aria-hidden": "true" }, discs),
    streamsInOrder().map(({ name }) => dayBars(axis, name, coverage[name]?.days ?? {}, week)), axis.labels());
}

function monthChoice(params) {
  const { first, last } = timeAxis();
  const months = [];
  for (const date of [new Date(`${isoOf(first).slice(0, 7)}-01`)]) {
    while (date / DAY <= last) {
      const [label, since] = [MONTHS.format(date), isoOf(date / DAY)];
      date.setUTCMonth(date.getUTCMonth() + 1);
      months.push({ label, since, until: isoOf(date / DAY - 1) });
    }
  }
  const chosen = months.find((each) => each.since === params.since && each.until === params.until);
  const onchange = ({ target }) => go(pickDays(months[target.value]?.since, months[target.value]?.until));
  return h("label.field", {}, "Month", h("select", { name: "month", onchange },
    h("option", { value: "" }, !chosen && (params.since || params.until) ? "Other dates" : "All"),
    months.map((each, place) => h("option", { value: place, selected: each === chosen }, each.label))));
}

VIEWS.news = {
  section: "News",
  async draw({ since, until, stream, outlet, entity, order, routine }) {
    const params = { since, until, stream, outlet, entity, order, routine };
    const [found, coverage, named] = await Promise.all([
      get("events", { ...params, offset: offsetOf() }), get("coverage"), entity && get(`entities/${encodeURIComponent(entity)}`),
    ]);
    const outlets = Object.entries(coverage).filter(([name]) => !stream || name === stream).flatMap(([, each]) => Object.entries(each.outlets));
    const nothing = world.has_events
      ? empty("No event passes these filters. Widen the dates, or clear them.")
      : empty("There are no events yet. They come with the next ", code(`coburst decipher ${world.runs[0].source} ${world.runs[0].target}`), ".");
    return [
      title("News", counted(found.total, "event"), named && ["with ", h("a", { href: entityAddress(named.id) }, h("bdi", {}, named.name))], isSnapshot && "a snapshot holds only the largest"),
      filterBar(["since", "until", "stream", "outlet", "entity", "routine"], monthChoice(params), dateField("From", "since"), dateField("To", "until"), streamChoice(),
        outletChoice(outlets.sort(descending(([, count]) => count)).map(([name]) => name)),
        choice("Order", "order", [["", "Largest first"], ["latest", "Latest first"], ["date", "Earliest first"]]),
        !isSnapshot && choice("Routine reports", "routine", [["", "Hidden"], ["true", "Shown"]])),
      timeline(found.events, coverage, params),
      h("section.card", {}, h("h2.unseen", {}, "Events"), found.events.length ? eventList(found.events) : nothing,
        listTools("events", async () => (await allRows("events", params, "events")).map(flatEvent), found.cypher, pager(found.total))),
    ];
  },
};

function headlineColumn(side, all, params) {
  const own = all.filter((story) => story.stream === side.stream && (params.all || !story.reprint));
  const shown = params.all ? own : own.slice(0, HEADLINES_SHOWN);
  const isFirst = (story) => story.id === side.first.id;
  return h("div", {}, h("h3", {}, streamTag(side.stream), " ", quiet(`${stories(side.stories)}, ${counted(side.outlets, "outlet")}`)),
    h("ul.stories", {}, [side.first, ...shown.filter((story) => !isFirst(story))].map((story) => (
      storyItem(story, [], isFirst(story) && h("span.tag.good", {}, "first report"), story.reprint && "reprint")))));
}

function runningStory({ event, running_story: all, running_total: count, cypher }) {
  const place = all.findIndex((each) => each.id === event.id);
  const near = here.params.story ? all : all.slice(Math.max(0, place - 4), place + 6);
  return card("Running story", count < 2 ? empty("No earlier or later event continues this one.") : [
    h("ol.steps", {}, near.map((each) => h("li", { "aria-current": each.id === event.id && "true" },
      h("p.caption", {}, `${period(each)} · ${stories(each.stories)}`), h("a", { href: eventAddress(each.id) }, h("bdi", {}, each.title))))),
    near.length < all.length && h("p", {}, h("a", { href: changed({ story: "all" }) }, all.length < count ? `Show the ${all.length} largest of ${number(count)}` : `Show all ${count}`)),
    listTools("running story", () => all.map(flatEvent), cypher.running_story),
  ]);
}

VIEWS.event = {
  section: "News",
  async draw(params, id) {
    const detail = await get(`events/${encodeURIComponent(id)}`);
    const { event, entities, bursts, cypher } = detail;
    const sides = inStreamOrder(event.coverage);
    const [main, ...others] = headlinesOf(event);
    const hidden = !params.all && (detail.stories.some((story) => story.reprint) || sides.some((side) => side.stories > HEADLINES_SHOWN));
    const silent = world.streams.filter(({ name }) => !sides.some((side) => side.stream === name)
      && sides.some((side) => runBetween(side.stream, name) || runBetween(name, side.stream)));
    const burstLink = (each) => h("a.chip", { class: colourOf(each.stream), href: termAddress(each.stream, each.text, { burst: each.start }) }, say(each.stream, each.term));
    return [
      h("header.title", {}, h("h1", {}, say(main?.stream, event.title)), others.map((each) => h("p.subtitle", {}, say(each.stream, each.headline))),
        h("p.facts", {}, joined([period(event), stories(event.stories), counted(event.outlets, "outlet"), event.routine && "routine", code(event.id)]))),
      h("div.columns.wide-first", {},
        card("Headlines", shareBar(event.coverage),
          silent.length > 0 && note(`No report was found in ${silent.map(({ name }) => streamLabel(name)).join(" or ")}.`),
          h("div.sides", {}, sides.map((side) => headlineColumn(side, detail.stories, params))),
          listTools("headlines", () => detail.stories.map(flatStory), cypher.stories,
            hidden && !isSnapshot && h("a.button", { href: changed({ all: "stories" }) }, `Show all ${number(detail.stories.length)}`))),
        h("div", {},
          card("Entities", entities.length ? h("div.chips", {}, entities.slice(0, 24).map((each) => entityChip(each, quiet(number(each.stories))))) : empty("Its stories name no entity."),
            listTools("entities", () => entities, cypher.entities)),
          runningStory(detail),
          bursts.length > 0 && card("Bursting terms", h("div.chips", {}, inStreamOrder(bursts.slice(0, 24)).map(burstLink)), listTools("bursts", () => bursts, cypher.bursts)))),
    ];
  },
};
