// Reviewing doubts by keyboard, and the list of what has been decided.

/** The page of doubts in hand. It stays as it is while someone works through it; `verdicts` are by source. */
let queue = null;

const reviewTabs = (chosen) => h("nav.tabs", { "aria-label": "Review" }, [["review", "In doubt"], ["decided", "Decided"]].map(([name, text]) => (
  h("a", { href: address([name], { pair: here.params.pair }), "aria-current": name === chosen && "page" }, text))));

function reviewActions(run, row) {
  const { rows, verdicts } = queue;
  const ends = [{ text: row.source, display: row.source_display }, { text: row.target, display: row.target_display }];
  const open = (to) => to && go(address(["review"], { ...here.params, at: to.source }), { replace: true });
  const place = rows.indexOf(row);
  const options = {
    undone: () => {
      verdicts.delete(row.source);
      return here.steps[0] === "review" && queue?.rows === rows ? open(row) : redraw();
    },
  };
  const deciding = (making) => async () => {
    const verdict = await making();
    if (!verdict) return;
    verdicts.set(row.source, verdict);
    const next = [...rows.slice(place), ...rows].find((each) => !verdicts.has(each.source));
    if (!next) queue = null;
    await (next ? open(next) : go(changed({ at: null }), { replace: true }));
  };
  const merging = async () => {
    const [entity] = (await get("term", { stream: run.source, text: row.source })).entities;
    if (!entity) toast(say(run.source, row.source_display), " names no entity, so there is nothing to merge. Accept or edit it instead.");
    return entity && await merge(entity, row.target_display, options) && "merged";
  };
  return {
    a: ["Accept", deciding(async () => await judge("accept", run, ...ends, options) && "accepted")],
    r: ["Reject", deciding(async () => await judge("reject", run, ...ends, options) && "rejected")],
    e: ["Edit", deciding(async () => await edit(run, ...ends, options) && "edited")],
    m: ["Merge", deciding(merging)],
    u: ["Undo", undo],
    k: ["Previous", () => open(rows[place - 1])],
    j: ["Next", () => open(rows[place + 1])],
  };
}

/** Keys that come quickly are done in turn, each on the doubt that is shown by then. */
let reviewing = Promise.resolve();
function act(key) {
  reviewing = reviewing.then(() => here.steps[0] === "review" && queue?.actions?.[key][1]()).catch((failure) => toast(failure.message));
}

function startReview() {
  document.addEventListener("keydown", (event) => {
    if (here.steps[0] !== "review" || !isShortcut(event) || !Object.hasOwn(queue?.actions ?? {}, event.key)) return;
    event.preventDefault();
    if (!event.repeat || "jk".includes(event.key)) act(event.key);
  });
}

async function doubtCards(run, row) {
  const term = await get("term", { stream: run.source, text: row.source });
  const isIt = (each) => each.stream === run.target && each.text === row.target;
  const translation = term.translations.find(isIt) ?? { stream: run.target, text: row.target, display: row.target_display, score: row.score, origin: "mined", clues: {} };
  const rivals = term.translations.filter((each) => each.stream === run.target && !isIt(each));
  return [
    await evidenceOf(term, translation),
    h("div.sides", {}, h("div", {}, h("h3", {}, "Clues"), cluesOf(term, translation)), h("div", {},
      h("h3", {}, "Other candidates"),
      rivals.length ? h("div.chips", {}, rivals.map((each) => h("a.chip", { href: termAddress(run.source, row.source, { to: termId(each) }) }, say(each.stream, each.display), belief(each)))) : note("There are none."),
      term.entities.length > 0 && [h("h3", {}, "It names"), h("div.chips", {}, term.entities.slice(0, 4).map((each) => entityChip(each)))])),
  ];
}

VIEWS.review = {
  section: "Review",
  isLive: true,
  async draw(params) {
    const run = runOf(params);
    const pair = { source: run.source, target: run.target };
    const key = JSON.stringify([pair, offsetOf()]);
    if (queue?.key !== key || !drawing.isSamePage) {
      await sending;
      queue = { key, verdicts: new Map(), ...await request("doubts", { ...pair, offset: offsetOf() }) };
    }
    const { rows, verdicts } = queue;
    const row = rows.find((each) => each.source === params.at) ?? rows[0];
    const top = [title("Review", counted(queue.total - verdicts.size, "doubt"), "those that matter most come first"), h("div.filters", {}, reviewTabs("review"), pairChoice())];
    if (!row) return [top, empty("Nothing is in doubt. New doubts come with new stories; meanwhile, any term's page takes corrections."), pager(queue.total)];
    queue.actions = reviewActions(run, row);
    const verdictTag = (each) => (verdicts.has(each.source)
      ? h("span.tag", { class: verdicts.get(each.source) === "rejected" ? "bad" : "good" }, verdicts.get(each.source))
      : belief({ origin: "mined", score: each.score }));
    const list = h("ol.queue", {}, rows.map((each) => h("li", {}, h("a", { href: address(["review"], { ...params, at: each.source }), "aria-current": each === row && "true", "data-focus": each === row && "current" },
      h("span", {}, h("strong", {}, say(run.source, each.source_display)), " ", say(run.target, each.target_display)), verdictTag(each)))));
    drawing.afterwards = () => {
      list.scrollTop = list.querySelector("[aria-current]").offsetTop - list.clientHeight / 2;
      byId("spoken").textContent = `${row.source_display} = ${row.target_display}, score ${row.score.toFixed(2)}`;
      const next = rows[rows.indexOf(row) + 1];
      if (next) doubtCards(run, next).catch(() => {});
    };
    return [top, h("div.review", {},
      h("section.card", {},
        h("h2.question", {}, h("a", { class: colourOf(run.source), href: termAddress(run.source, row.source) }, say(run.source, row.source_display)), " = ",
          h("a", { class: colourOf(run.target), href: termAddress(run.target, row.target) }, say(run.target, row.target_display)), " ", verdictTag(row), " ", quiet(stories(row.stories))),
        h("div.actions", {}, Object.entries(queue.actions).map(([shortcut, [text]]) => h("button", {
          class: { a: "primary", k: "apart" }[shortcut], "data-focus": text, "aria-keyshortcuts": shortcut, onclick: () => act(shortcut),
        }, text, h("kbd", { "aria-hidden": "true" }, shortcut)))),
        later(doubtCards(run, row))),
      h("section.card", {}, h("h2.unseen", {}, "Doubts"), list, listTools("doubts", () => allRows("doubts", pair), queue.cypher, pager(queue.total))))];
  },
};

VIEWS.decided = {
  section: "Review",
  isLive: true,
  async draw() {
    await sending;
    const found = await request("corrections", { offset: offsetOf() });
    const words = { accept: "accepted", reject: "rejected", merge: "merged", split: "split", rename: "renamed", retype: "retyped", "set-kb-id": "given an id" };
    const subject = ({ shown: [one, other], ...row }) => (row.entity
      ? [h("a", { href: entityAddress(row.entity) }, h("bdi", {}, one ?? row.entity)), row.value && [" → ", h("bdi", {}, other ?? row.value)]]
      : [termLink(row.source, { text: row.term, display: one ?? row.term }), " = ", say(row.target, row.preferred ?? other ?? row.translation)]);
    const takeBack = async ({ shown, made, ...row }) => await send([opposite(row)]) && (toast("Undone."), redraw());
    return [
      title("Review", counted(found.total, "decision"), "every later decipherment keeps to them"), h("div.filters", {}, reviewTabs("decided")),
      h("section.card", {}, h("h2.unseen", {}, "Decisions"),
        found.rows.length ? table(found.rows, [
          ["What", subject],
          ["Decision", (row) => h("span.tag", { class: { accept: "good", reject: "bad" }[row.action] }, words[row.action])],
          ["When", (row) => dateText(row.made), "quiet optional"],
          ["Take back", (row) => h("button", { "data-focus": "undo", onclick: () => takeBack(row) }, "Undo"), "number"],
        ]) : empty("You have decided nothing yet. ", h("a", { href: address(["review"]) }, "Start with the doubts"), "."),
        listTools("decisions", async () => (await allRows("corrections", {})).map(({ shown, ...row }) => row), cypherOf("corrections", {}), pager(found.total))),
    ];
  },
};
