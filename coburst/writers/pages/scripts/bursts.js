// What burst when: each language's largest bursts on one time axis.

const BURSTS_SHOWN = 25;

function burstColumn(stream, other, { since, until }) {
  const params = { stream, other, since, until };
  return later(get("bursts", { ...params, offset: offsetOf(), limit: BURSTS_SHOWN }).then((found) => {
    const axis = timeAxis(since, until && [until, ...found.rows.map((row) => row.end)].sort().pop(), [stream, other]);
    const flat = ({ translation, ...row }) => ({ ...row, translation: translation?.display, score: translation?.score, origin: translation?.origin, doubtful: translation && isDoubtful(translation) });
    const row = ({ translation, ...burst }) => h("li", {},
      h("a", { href: termAddress(stream, burst.text, { burst: burst.start, to: translation && `${other}/${translation.text}` }) },
        h("span.names", {}, h("strong", {}, say(stream, burst.display)), " ", translation && [h("span.gloss", {}, say(other, translation.display)), " ", isDoubtful(translation) && belief(translation)]),
        h("span.caption", {}, `${period(burst)} · ${stories(burst.stories)}`),
        h("span.track", { "aria-hidden": "true" }, h("span", { style: axis.span(burst) }))));
    return [
      found.rows.length ? [axis.labels(), h("ol.gantt", { class: colourOf(stream) }, found.rows.map(row))] : empty("Nothing began to burst then. Widen the dates."),
      listTools(`${streamLabel(stream)} bursts`, async () => (await allRows("bursts", params)).map(flat), found.cypher, pager(found.total, BURSTS_SHOWN)),
    ];
  }));
}

VIEWS.bursts = {
  section: "Bursts",
  draw(params) {
    const { source, target } = runOf(params);
    return [
      title("What burst when", "The terms that each language suddenly used most", "a ? marks a translation in doubt"),
      filterBar(["since", "until"], pairChoice(), monthChoice(params), dateField("From", "since"), dateField("To", "until")),
      h("div.columns", {}, [[source, target], [target, source]].map(([own, other]) => card(streamTag(own), burstColumn(own, other, params)))),
    ];
  },
};
