// A pasted text, with its names marked, typed and translated.

/** Browsers take far longer addresses, but mail and chat programs do not. A longer text is kept here. */
const LONGEST_IN_ADDRESS = 8000;
const longTexts = [];

function annotatedText(text, mentions, source, target) {
  const letters = [...text];
  const pieces = mentions.flatMap((each, place) => [
    letters.slice(mentions[place - 1]?.end ?? 0, each.start).join(""),
    h(each.entity ? "a.mention" : "span.mention", { class: `type-${each.type ?? "other"}`, href: each.entity && entityAddress(each.entity), title: each.type },
      each.mention, each.name && each.name !== each.mention && h("small", {}, say(target, each.name), each.score < world.doubt_below[0] && " ?")),
  ]);
  return h("p.annotated", { lang: streamNamed(source).language, dir: "auto" }, pieces, letters.slice(mentions.at(-1)?.end ?? 0).join(""));
}

async function annotation(text, source, target, date) {
  const { mentions } = await request("annotate", {}, { texts: [text], source, target, date: date || null });
  if (!mentions.length) return empty(`No name was found. Check that the text is in ${streamLabel(source)}.`);
  const name = (row) => (row.name ? say(target, row.name) : quiet("not known"));
  return [
    card("The text", annotatedText(text, mentions, source, target)),
    card(["Names ", quiet(number(mentions.length))],
      table([...new Map(mentions.map((each) => [each.mention + each.entity, each])).values()], [
        ["As written", (row) => say(source, row.mention), "strong"],
        [streamLabel(target), (row) => (row.entity ? h("a", { href: entityAddress(row.entity) }, name(row)) : name(row))],
        ["Type", (row) => typeTag(row.type)],
        ["Score", (row) => row.name && belief({ origin: "mined", score: row.score }), "number optional"],
      ]),
      listTools("names", () => mentions)),
  ];
}

VIEWS.annotate = {
  section: "Annotate",
  isLive: true,
  draw(params) {
    const ways = unique(world.runs.flatMap((run) => [[run.source, run.target], [run.target, run.source]].map((way) => JSON.stringify(way)))).map((way) => JSON.parse(way));
    const [source, target] = ways.find((way) => way.join("/") === params.pair) ?? ways[0];
    const text = params.text ?? longTexts[params.long] ?? "";
    const onsubmit = (event) => {
      event.preventDefault();
      const fields = Object.fromEntries(new FormData(event.target));
      go(address(["annotate"], fields.text.length > LONGEST_IN_ADDRESS ? { ...fields, text: null, long: longTexts.push(fields.text) - 1 } : fields));
    };
    const onkeydown = (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && event.target.form.requestSubmit();
    return [
      title("Annotate", "Paste a text to see its names marked, typed and translated", "nothing is stored"),
      h("form.card", { onsubmit },
        h("label.field", {}, "Text", h("textarea", { name: "text", rows: 6, dir: "auto", required: true, onkeydown }, text)),
        h("div.filters", {},
          h("label.field", {}, "Languages", h("select", { name: "pair" }, ways.map(([own, other]) => (
            h("option", { value: `${own}/${other}`, selected: own === source && other === target }, `${streamLabel(own)} to ${streamLabel(other)}`))))),
          h("label.field", {}, "Its date, if known", h("input", { name: "date", type: "date", value: params.date })),
          h("button.primary", { "data-focus": "annotate", "aria-keyshortcuts": "Control+Enter" }, "Annotate"))),
      text.trim() && later(annotation(text, source, target, params.date)),
    ];
  },
};
