// The list of entities, and one entity.

VIEWS.entities = {
  section: "Entities",
  async draw({ type, since, order }) {
    const params = { type, since, order };
    const found = await get("entities", { ...params, offset: offsetOf() });
    const others = (row) => joined(inStreamOrder(row.spellings).filter((each) => each.display !== row.name && !isQuoted(row, each)).map((each) => say(each.stream, each.display)));
    const flat = ({ spellings, ...row }) => ({ ...row, spellings: spellings.map((each) => each.display).join(" | ") });
    return [
      title("Entities", counted(found.total, "entity", "entities"), isSnapshot && "a snapshot holds the commonest, and those of the glossary"),
      filterBar(["type", "since"], choice("Type", "type", [["", "All"], ...TYPES.map((each) => [each, capitalised(each)])]),
        dateField("New since", "since"), choice("Order", "order", [["", "Most stories"], ["newest", "Newest"]])),
      h("section.card", {}, h("h2.unseen", {}, "List"),
        found.rows.length ? table(found.rows, [
          ["Name", (row) => [h("a.strong", { href: entityAddress(row.id) }, h("bdi", {}, row.name)), " ", typeTag(row.type)]],
          ["Also written", others, "quiet"],
          ["In the news", (row) => period({ start: row.first, end: row.last }), "quiet optional"],
          ["Stories", (row) => number(row.stories), "number"],
        ]) : empty(type || since ? "No entity passes these filters. Clear them to see all." : ["There are none yet. They come with the next ", code("coburst decipher"), "."]),
        listTools("entities", async () => (await allRows("entities", params)).map(flat), found.cypher, pager(found.total))),
    ];
  },
};

function entityButtons(entity) {
  const set = (action, value, text) => value && decide(text, [{ action, entity: entity.id, value }]);
  const actions = {
    Rename: async () => set("rename", (await ask("Rename", "Store", textField("Name", "name", entity.name)))?.name, "Renamed."),
    "Change type": async () => set("retype", (await ask("Type", "Store", TYPES.map((each) => option("type", each, each === entity.type, capitalised(each)))))?.type, "Changed the type."),
    Merge: () => merge(entity, entity.name),
    Split: entity.spellings.length > 1 && (async () => {
      const choices = h("div.choices", {}, entity.spellings.map((each) => option("text", each.text, false, say(each.stream, each.display), " ", streamTag(each.stream))));
      set("split", (await ask("Make an entity of its own of", "Split", choices))?.text, "Split off.");
    }),
  };
  return h("div.actions", {}, Object.entries(actions).map(([text, onclick]) => onclick && h("button", { "data-focus": text, onclick }, text)));
}

/** Whether a source only quotes the name as the target writes it, as Chinese news may print "Biden". */
const isQuoted = (entity, spelling) => !isTarget(spelling.stream) && entity.spellings.some((each) => each.text === spelling.text && isTarget(each.stream));

/** A row for each spelling in each script, with the outlets that print it so, if `usage` is known. */
function spellingTable(entity, usage, explained) {
  const rows = inStreamOrder(entity.spellings).flatMap((spelling) => {
    const printed = usage?.spellings.filter((each) => termId(each) === termId(spelling)) ?? [];
    return printed.length ? printed.map((each) => ({ ...spelling, ...each })) : [{ ...spelling, printed: spelling.display, stories: null, outlets: [] }];
  });
  const why = (row) => (termId(row) === explained ? quiet("below") : h("a", { href: changed({ term: termId(row), to: null, burst: null, beside: null }), "aria-label": `Why ${row.printed}` }, "Why"));
  const sides = streamsInOrder().map(({ name }) => rows.filter((row) => row.stream === name)).filter((own) => own.length).map((own) => (
    own.sort(descending((row) => row.stories ?? 0)).sort(descending((row) => !isQuoted(entity, row))).slice(0, here.params.spellings ? Infinity : 5)));
  const shown = sides.flat();
  return [
    h("div.sides.roomy", {}, sides.map((own) => h("div", {}, table(own, [
      [streamTag(own[0].stream), (row) => [h("a.strong", { href: termAddress(row.stream, row.text) }, say(row.stream, row.printed)), " ", row.score < world.doubt_below[0] && belief({ origin: "mined", score: row.score })]],
      ...(usage ? [["Outlets (stories)", (row) => joined([...row.outlets.slice(0, 4).map((each) => h("bdi", {}, each)), row.outlets.length > 4 && `${row.outlets.length - 4} more`], ", "), "note"]] : []),
      ["Evidence", why, "number"],
    ])))),
    usage && usage.read < usage.stories && note(`Counted in a sample of ${number(usage.read)} of its ${stories(usage.stories)}.`),
    listTools("spellings", () => rows.map(({ display, outlets, ...row }) => ({ ...row, outlets: outlets.join(", ") })), cypherOf("spellings", { id: entity.id }),
      shown.length < rows.length && h("a.button", { href: changed({ spellings: "all" }) }, `Show all ${rows.length}`)),
  ];
}

async function eventsOf(entity) {
  const params = { entity: entity.id };
  const found = await get("events", { ...params, limit: 5 });
  return found.total ? [
    eventList(found.events),
    listTools("events", async () => (await allRows("events", params, "events")).map(flatEvent), found.cypher,
      found.total > found.events.length && h("a.button", { href: address(["news"], params) }, `All ${number(found.total)} on the timeline`)),
  ] : empty(isSnapshot ? "It has no part in the events of this snapshot." : "It has no part in any event.");
}

VIEWS.entity = {
  section: "Entities",
  async draw(params, id) {
    const path = `entities/${encodeURIComponent(id)}`;
    const entity = await get(path);
    const spellings = inStreamOrder(entity.spellings).sort(descending((each) => !isQuoted(entity, each)));
    const spelling = spellings.find((each) => termId(each) === params.term) ?? spellings[0];
    const term = spelling && await maybe(get("term", { stream: spelling.stream, text: spelling.text }));
    const ownTranslations = term?.translations.filter((each) => spellings.some((one) => termId(one) === termId(each))) ?? [];
    const translation = ownTranslations.find((each) => termId(each) === params.to) ?? ownTranslations[0];
    const foreign = streamsInOrder().filter(({ name }) => !isTarget(name)).map(({ name }) => spellings.find((each) => each.stream === name))
      .filter((each) => each && each.display !== entity.name);
    const words = unique([...spellings.map((each) => each.display), ...spellings.map((each) => each.text)]);
    const spelled = (usage) => spellingTable(entity, usage, termId(spelling));
    const live = (making) => !isSnapshot && later(making());
    return [
      h("header.title.with-actions", {}, h("div", {},
        h("h1", { "data-title": entity.name }, h("bdi", {}, entity.name), foreign.map((each) => [" ", h("span.also", { class: colourOf(each.stream) }, say(each.stream, each.display))])),
        h("p.facts", {}, joined([typeTag(entity.type), stories(entity.stories), entity.first && period({ start: entity.first, end: entity.last }), code(entity.id), entity.kb_id && code(entity.kb_id)]))),
      !isSnapshot && spelling && entityButtons(entity)),
      !spelling ? empty("No story shows it any more.") : [
        card("Spellings", isSnapshot ? spelled(null) : later(get(`${path}/usage`).then(spelled), spelled(null))),
        !isSnapshot && card("Stories a day", live(async () => {
          const hits = await get("search", { text: entity.id, limit: STORIES_SHOWN });
          return [dailyCounts(hits), listTools("daily counts", () => hits.by_day, hits.cypher)];
        })),
        card("Events", later(eventsOf(entity))),
        term && pairCards(term, translation, params),
        !isSnapshot && card("Stories", live(() => storyList({ text: entity.id }, words, { withCounts: false }))),
      ],
    ];
  },
};
