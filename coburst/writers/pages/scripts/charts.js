// Things drawn along a time axis. Each drawing repeats what a list or a control beside it says.

const MOST_BARS = 400;
const SHORT_MONTHS = dates({ month: "short" });
const SHORT_DAYS = dates({ day: "numeric", month: "short" });

/** From one ISO day to another, both included. By default, all the news of some streams, or of all. */
function timeAxis(since, until, streams) {
  const known = world.streams.filter((each) => each.first && (streams?.includes(each.name) ?? true));
  const first = dayOf(since) || Math.min(...known.map((each) => dayOf(each.first)));
  const last = Math.max(first, dayOf(until) || Math.max(...known.map((each) => dayOf(each.last))));
  const days = last - first + 1;
  const share = (day) => Math.min(1, Math.max(0, (day - first) / days));
  return {
    first, last, days,
    span: ({ start, end }) => ({ left: percent(share(dayOf(start))), width: percent(share(dayOf(end) + 1) - share(dayOf(start))) }),
    labels: () => h("div.axis", { "aria-hidden": "true" }, ticks(first, last).map(([day, text]) => h("span", { style: { left: percent(share(day)) } }, text))),
  };
}

function ticks(first, last) {
  const all = Array.from({ length: Math.min(last - first + 1, 40000) }, (_, place) => new Date((first + place) * DAY));
  const months = all.filter((date) => date.getUTCDate() === 1);
  const years = months.filter((date) => !date.getUTCMonth());
  const chosen = years.length > 3 ? years : months.length > 3 ? months : all;
  const text = (date) => (chosen === all ? SHORT_DAYS.format(date) : date.getUTCMonth() ? SHORT_MONTHS.format(date) : date.getUTCFullYear());
  const step = Math.ceil(chosen.length / (chosen === all ? 8 : 12));
  return chosen.filter((date, place) => !(place % step) && date / DAY <= last - 0.04 * (last - first)).map((date) => [date / DAY, text(date)]);
}

/** A stream's `counts` by ISO day, as bars. `pick(since, until)` gives the address for a bar that is clicked. */
function dayBars(axis, stream, counts, pick) {
  const width = Math.ceil(axis.days / MOST_BARS);
  const bins = Array(Math.ceil(axis.days / width)).fill(0);
  for (const [iso, count] of Object.entries(counts)) {
    if (dayOf(iso) >= axis.first && dayOf(iso) <= axis.last) bins[Math.floor((dayOf(iso) - axis.first) / width)] += count;
  }
  const peak = Math.max(1, ...bins);
  const height = (count) => Math.max(3, (100 * count) / peak);
  const d = bins.map((count, place) => (count ? `M${place + 0.08} 100v${-height(count)}h0.84V100z` : "")).join("");
  const usual = `${stories(total(bins))}, at most ${number(Math.max(...bins))} ${width > 1 ? `in ${width} days` : "a day"}`;
  const caption = quiet(usual);
  const under = (event) => {
    const box = event.currentTarget.getBoundingClientRect();
    const bin = Math.min(bins.length - 1, Math.max(0, Math.floor(((event.clientX - box.left) / box.width) * bins.length)));
    return { count: bins[bin], start: isoOf(axis.first + bin * width), end: isoOf(axis.first + (bin + 1) * width - 1) };
  };
  return h("div.days", { class: colourOf(stream) }, h("p", {}, streamTag(stream), " ", caption),
    h("svg", {
      viewBox: `0 0 ${bins.length} 100`, preserveAspectRatio: "none", "aria-hidden": "true",
      onpointermove: (event) => { caption.textContent = `${period(under(event))}: ${stories(under(event).count)}`; },
      onpointerleave: () => { caption.textContent = usual; },
      onclick: (event) => go(pick(under(event).start, under(event).end)),
    }, h("path", { d })));
}

const pickDays = (since, until) => changed({ since, until });

/** What share of some stories each stream has. */
function shareBar(coverage) {
  const [shares, all] = [inStreamOrder(coverage), total(coverage.map((each) => each.stories))];
  return h("div.share", {},
    h("div.bar", { "aria-hidden": "true" }, shares.map((each) => h("span", { class: colourOf(each.stream), style: { flexGrow: each.stories } }))),
    h("p", {}, shares.map((each) => h("span", { class: colourOf(each.stream) }, `${streamLabel(each.stream)} ${Math.round((100 * each.stories) / all)}%`))));
}

const meter = (share, kind) => h("span.meter", { class: kind, "aria-hidden": "true" }, h("span", { style: { width: percent(Math.min(1, share)) } }));
