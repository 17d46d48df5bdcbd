// Lists of stories, and the stories of a phrase or an entity with their daily counts.

const STORIES_SHOWN = 20;

const flatStory = ({ stream, id, date, time, outlet, title, url, event, excerpt }) => ({ stream, id, date, time, outlet, title, url, event, excerpt });
const moment = (story) => dateText(story.date) + (story.time ? `, ${story.time.slice(0, 5)}` : "");

function storyItem(story, words = [], ...facts) {
  return h("li", { class: colourOf(story.stream) },
    h("div", { lang: streamNamed(story.stream)?.language, dir: "auto" },
      h("p", {}, storyLink(story.url, marked(story.title || "(no title)", words))),
      story.excerpt && h("p.excerpt", {}, marked(story.excerpt, words))),
    h("p.caption", {}, joined([moment(story), story.outlet && h("bdi", {}, story.outlet), ...facts])));
}

function dailyCounts(hits) {
  if (!hits.total) return empty("No story mentions it.");
  const axis = timeAxis(undefined, undefined, unique(hits.by_day.map((each) => each.stream)));
  const counts = (name) => Object.fromEntries(hits.by_day.filter((each) => each.stream === name).map((each) => [each.date, each.stories]));
  const shown = streamsInOrder().filter(({ name }) => hits.by_day.some((each) => each.stream === name));
  return [shown.map(({ name }) => dayBars(axis, name, counts(name), pickDays)), axis.labels()];
}

/** `wanted` has the `text` to search for, and `words` are marked. The page's address filters the stories. */
async function storyList(wanted, words, { withCounts = true } = {}) {
  const { since, until, outlet, stream = wanted.stream } = here.params;
  const params = { ...wanted, since, until, outlet, stream };
  const [all, hits] = await Promise.all([wanted, { ...params, offset: offsetOf("stories") || null }].map((each) => get("search", { ...each, limit: STORIES_SHOWN })));
  if (!all.total) return empty("No story has it. Try fewer words, or another spelling.");
  const outlets = all.by_outlet.filter((each) => each.outlet && (!stream || each.stream === stream)).map((each) => each.outlet);
  const about = (story) => story.event && h("a", { href: eventAddress(story.event), "aria-label": `Event of ${story.title}` }, "Event");
  return [
    withCounts && dailyCounts(all),
    filterBar(["since", "until", "stream", "outlet"], dateField("From", "since"), dateField("To", "until"), !wanted.stream && streamChoice(), outletChoice(outlets)),
    hits.stories.length ? h("ul.stories", {}, hits.stories.map((story) => storyItem(story, words, about(story)))) : empty("No story passes these filters. Clear them to see all."),
    listTools("stories", async () => (await allRows("search", params, "stories")).map(flatStory), hits.cypher, pager(hits.total, STORIES_SHOWN, "stories")),
  ];
}
