// The glossary, and one term.

VIEWS.terms = {
  section: "Terms",
  async draw({ origin, min_score: least, order, ...rest }) {
    const { source, target } = runOf(rest);
    const params = { source, target, origin, min_score: least, order };
    const found = await get("translations", { ...params, offset: offsetOf() });
    const usual = world.min_score ?? 0.5;
    const scores = unique([0.9, 0.5, 0.3, 0, usual]).filter((each) => each >= (world.min_score ?? 0)).sort().reverse();
    return [
      title("Terms", `${counted(found.total, "translation")} from ${streamLabel(source)} to ${streamLabel(target)}`),
      filterBar(["origin", "min_score"], pairChoice(),
        choice("Show", "origin", [["", "Found in the news"], ["seed", "Known beforehand"], ["accepted", "Accepted by you"], ["all", "All"]]),
        choice("Score", "min_score", scores.map((each) => [each === usual ? "" : String(each), each ? `${each} or more` : "Any"])),
        choice("Order", "order", [["", "Most stories"], ["score", "Best score"], ["newest", "Newest"]])),
      h("section.card", {}, h("h2.unseen", {}, "Glossary"),
        found.rows.length ? table(found.rows, [
          [streamTag(source), (row) => termLink(source, { text: row.source, display: row.source_display }, { to: `${target}/${row.target}` }), "strong"],
          [streamTag(target), (row) => termLink(target, { text: row.target, display: row.target_display }, { to: `${source}/${row.source}` })],
          ["Score", belief],
          ["In both since", (row) => row.first_seen && dateText(row.first_seen), "quiet optional"],
          ["Stories", (row) => number(row.stories), "number"],
        ]) : empty(isSnapshot ? ["No translation passes. Write the report with a lower ", code("--min-score"), "."] : "No translation passes these filters. Choose a lower score, or show all."),
        listTools("translations", () => allRows("translations", params), found.cypher, pager(found.total))),
    ];
  },
};

function translationList(term, chosen) {
  const shown = here.params.translations ? term.translations : unique([...term.translations.slice(0, 8), chosen]);
  const flat = ({ clues, own, ...each }) => ({ ...each, ...clues });
  return [
    h("div.chips", {}, shown.map((each) => h("a.chip", {
      href: changed({ to: termId(each), beside: null }), "aria-current": each === chosen && "true", "data-focus": termId(each),
    }, say(each.stream, each.display), belief(each))),
    shown.length < term.translations.length && h("a.chip", { href: changed({ translations: "all" }) }, `${term.translations.length - shown.length} more`)),
    listTools("translations", () => term.translations.map(flat), cypherOf("translations", term),
      h("a", { href: termAddress(chosen.stream, chosen.text, { to: termId(term) }) }, "The page of ", say(chosen.stream, chosen.display))),
  ];
}

VIEWS.term = {
  section: "Terms",
  async draw(params, stream, text) {
    const term = await get("term", { stream, text });
    const translation = term.translations.find((each) => termId(each) === params.to) ?? term.translations[0];
    const forms = [...new Map([term.display, ...term.printed].reverse().map((each) => [each.toLowerCase(), each])).values()].reverse();
    const printed = forms.filter((each) => each !== term.display);
    const burst = term.bursts.find((each) => each.start === params.burst);
    return [
      h("header.title", {},
        h("h1", { "data-title": term.display }, say(stream, term.display), printed.slice(0, 6).map((each) => [" ", h("span.also", {}, say(stream, each))])),
        h("p.facts", {}, joined([streamTag(stream), stories(term.stories), burst && h("strong", {}, `burst of ${period(burst)}`)]))),
      h("div.columns.wide-first", {},
        card("Translations", translation ? translationList(term, translation) : empty("No translation was found. Its neighbours may say what it is about.")),
        term.entities.length > 0 && card("It names", h("div.chips", {}, term.entities.map((each) => entityChip(each))))),
      pairCards(term, translation, params),
      !isSnapshot && card("Stories", later(storyList({ text: term.display, stream }, [term.text, ...forms]))),
    ];
  },
};
