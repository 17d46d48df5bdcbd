// Making corrections, and taking them back.

/** What this visit has decided, oldest first: each `{text, decisions, undone()}`. */
const undoable = [];

const pairDecision = (action, { source, target }, term, translation, more) => ({ action, source, target, term, translation, ...more });

function opposite({ action, preferred, value, ...subject }) {
  return { ...subject, action: "undo", ...(subject.entity && { value: action }) };
}

let sending = Promise.resolve();
let unsent = 0;
addEventListener("beforeunload", (event) => unsent && event.preventDefault());

/** Stores them after all that were sent before, and says whether that worked. */
function send(decisions) {
  unsent++;
  sending = sending.then(async () => {
    for (const each of decisions) await request("corrections", {}, each);
    return true;
  }).catch((failure) => {
    toast(`Not stored. ${failure.message}`);
    return false;
  }).finally(() => unsent--);
  return sending;
}

/** With `undone`, the caller goes on at once, and that is called if the decision fails or is taken back. */
async function decide(text, decisions, { undone } = {}) {
  const entry = { text, decisions, undone, isStored: send(decisions) };
  undoable.push(entry);
  if (!undone) toast("Storing…");
  const finished = entry.isStored.then(async (isStored) => {
    if (!undoable.includes(entry)) return;
    if (isStored) toast(text, " ", h("button", { onclick: undo }, "Undo"));
    else undoable.splice(undoable.indexOf(entry), 1);
    await (undone ? isStored || undone() : redraw());
  });
  if (!undone) await finished;
  return true;
}

async function undo() {
  const last = undoable.pop();
  if (!last) return toast("There is nothing to undo from this visit. Review lists all your decisions.");
  if (await last.isStored && !(await send(last.decisions.map(opposite).reverse()))) return undoable.push(last);
  toast("Undone: ", last.text);
  return (last.undone ?? redraw)();
}

async function redraw() {
  await refreshWorld().catch(() => {});
  return draw();
}

/** A form over the page. Gives its fields, or null if it is dismissed. */
function ask(heading, button, ...fields) {
  return new Promise((answer) => {
    const onsubmit = (event) => {
      event.preventDefault();
      answer(Object.fromEntries(new FormData(event.target)));
      dialog.close();
    };
    const dialog = h("dialog", { "aria-labelledby": "asked", onclose: () => { dialog.remove(); answer(null); } },
      h("form", { onsubmit }, h("h2", { id: "asked" }, heading), fields,
        h("div.actions", {}, h("button.primary", {}, button), h("button", { type: "button", onclick: () => dialog.close() }, "Cancel"))));
    document.body.append(dialog);
    dialog.showModal();
    dialog.querySelector("input")?.select();
  });
}

const textField = (label, name, value, more) => h("label.field", {}, label, h("input", { name, value, dir: "auto", required: true, maxlength: 200, autocomplete: "off", ...more }));
const option = (name, value, checked, ...label) => h("label.option", {}, h("input", { type: "radio", name, value, checked, required: true }), h("span", {}, label));

/** `term` and `translation` are the source and the target of `run`. Each gives whether something was stored. */
function judge(action, run, term, translation, options) {
  const text = [action === "accept" ? "Accepted " : "Rejected ", say(run.source, term.display), " = ", say(run.target, translation.display), "."];
  return decide(text, [pairDecision(action, run, term.text, translation.text)], options);
}

async function edit(run, term, translation, options) {
  const asked = await ask(["Edit the translation of ", say(run.source, term.display)], "Store",
    textField("Translation", "typed", translation.display),
    option("how", "replace", true, "It is another translation, so reject ", say(run.target, translation.display)),
    option("how", "respell", false, "It is the same, as we write it"));
  const typed = asked?.typed.trim();
  if (!typed) return false;
  const isSame = asked.how === "respell" || typed.toLowerCase() === translation.display.toLowerCase();
  const decisions = isSame
    ? [pairDecision("accept", run, term.text, translation.text, { preferred: typed })]
    : [pairDecision("accept", run, term.text, typed), pairDecision("reject", run, term.text, translation.text)];
  return await decide(["Accepted ", say(run.source, term.display), " = ", say(run.target, typed), "."], decisions, options) && typed;
}

async function merge(entity, suggestion, options) {
  const [choices, names] = [h("div.choices", { role: "radiogroup", "aria-label": "Entities" }), new Map()];
  let latest;
  const list = async (text) => {
    latest = text;
    const found = await get("find", { text, kind: "entity", limit: 7 }).catch(() => ({ rows: [] }));
    if (latest !== text) return;
    const others = found.rows.filter((each) => each.id !== entity.id);
    for (const each of others) names.set(each.id, each.name);
    choices.replaceChildren(...nodes(others.map((each, place) => option("into", each.id, !place, h("bdi", {}, each.name), " ", typeTag(each.detail), " ", quiet(stories(each.stories)))),
      !others.length && note("No other entity has such a name.")));
  };
  await list(suggestion);
  const asked = await ask(["Merge ", h("bdi", {}, entity.name), " into"], "Merge",
    textField("Search", "text", suggestion, { oninput: (event) => event.target.value && list(event.target.value) }), choices,
    note("Its spellings and mentions move there, and its id leads there from now on."));
  if (!asked?.into) return false;
  const text = ["Merged ", h("bdi", {}, entity.name), " into ", h("bdi", {}, names.get(asked.into)), "."];
  return decide(text, [{ action: "merge", entity: entity.id, value: asked.into }], options);
}
