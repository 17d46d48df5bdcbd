// Addresses, and drawing the view that one names. All state is in the address, after the "#".

/** By the first step of an address: `{section, isLive, draw(params, ...steps)}`. */
const VIEWS = {};
let here = { steps: [], params: {} };
let drawing = { panels: [] };
let lastFailure = null;

const address = (steps, params = {}) => `#/${steps.map(encodeURIComponent).join("/")}${queryString(params)}`;
/** This page with other parameters. A list starts again from its top, unless `offset` is among them. */
const changed = (changes) => address(here.steps, { ...here.params, offset: null, stories: null, ...changes });
const termAddress = (stream, text, params) => address(["term", stream, text], params);
const entityAddress = (id) => address(["entity", id]);
const eventAddress = (id) => address(["event", id]);

function parsed(hash) {
  const [path, query = ""] = hash.replace(/^#\/?/, "").split(/\?(.*)/s);
  const decoded = (step) => {
    try { return decodeURIComponent(step); } catch { return step; }
  };
  return { steps: path.split("/").filter(Boolean).map(decoded), params: Object.fromEntries(new URLSearchParams(query)) };
}

function go(hash, { replace = false } = {}) {
  if (replace || hash === location.hash) history.replaceState(null, "", hash);
  else {
    keepPlace();
    history.pushState(null, "", hash);
  }
  return draw();
}

/** What finds the focused element again once the page has been drawn anew. */
function focusMark(element = document.activeElement) {
  if (!byId("main").contains(element)) return null;
  const name = ["data-focus", "name", "href"].find((each) => element.hasAttribute(each));
  if (!name) return null;
  const selector = `${element.tagName}[${name}="${CSS.escape(element.getAttribute(name))}"]`;
  return { selector, place: [...byId("main").querySelectorAll(selector)].indexOf(element) };
}

const keepPlace = () => history.replaceState({ scroll: scrollY, focus: focusMark() }, "");

/** A part of a page that may come later than the rest. */
function later(making, meanwhile = h("p.state", {}, "Loading…")) {
  const holder = h("div.later", { "aria-busy": "true" }, meanwhile);
  drawing.panels.push(making.catch((failure) => failed(failure, "p")).then((content) => {
    const focus = holder.contains(document.activeElement) && focusMark();
    holder.replaceChildren(...nodes(content));
    if (focus) byId("main").querySelectorAll(focus.selector)[focus.place]?.focus({ preventScroll: true });
    holder.removeAttribute("aria-busy");
  }));
  return holder;
}

async function draw() {
  const route = parsed(location.hash);
  if (route.params.token) {
    remembered.set("token", route.params.token);
    answers.clear();
    return go(address(route.steps, { ...route.params, token: null }), { replace: true });
  }
  const isSamePage = String(route.steps) === String(here.steps) && Boolean(byId("main").querySelector("h1"));
  const [own, main, place] = [{ panels: [], isSamePage }, byId("main"), history.state];
  [here, drawing, lastFailure] = [route, own, null];
  main.setAttribute("aria-busy", "true");
  const content = await contentOf(route).catch((failure) => failed(failure, "h1"));
  // A page that someone is in, or comes back to, changes at one stroke, so that nothing jumps.
  if ((isSamePage || place) && !own.isEager) await Promise.race([Promise.all(own.panels), new Promise((done) => { setTimeout(done, 700); })]);
  if (drawing !== own) return;
  const focus = isSamePage ? focusMark() : place?.focus;
  const wasInside = main.contains(document.activeElement);
  const scroll = isSamePage && !place ? scrollY : place?.scroll ?? 0;
  main.replaceChildren(...nodes(content));
  main.removeAttribute("aria-busy");
  const heading = main.querySelector("h1");
  document.title = `${heading.dataset.title ?? heading.textContent} · coburst`;
  scrollTo(0, scroll);
  if (place) history.replaceState(null, "");
  const again = focus && main.querySelectorAll(focus.selector)[focus.place];
  const isNew = !isSamePage && draw.hasDrawn && document.activeElement !== byId("search");
  if (again) again.focus({ preventScroll: true });
  else if (isNew || (isSamePage && wasInside)) focusOn(heading);
  draw.hasDrawn = true;
  own.afterwards?.();
}

function focusOn(element) {
  element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

async function contentOf({ steps: [name, ...steps], params }) {
  if (!world) await refreshWorld();
  const view = VIEWS[name ?? (world.has_events ? "news" : "terms")];
  showSection(view?.section);
  if (name !== "search") byId("search").value = "";
  if (!view) return [title("No such page"), empty("Check the address, or ", h("a", { href: "#/" }, "start again"), ".")];
  if (view.isLive && isSnapshot) return [title(view.section ?? "Not in a snapshot"), empty("A snapshot cannot do this. Run ", code("coburst serve"), ".")];
  if (!world.runs.length) {
    const names = world.streams.map((each) => each.name);
    const next = names.length > 1 ? `coburst decipher ${names[0]} ${names[1]}` : "coburst run zh.jsonl en.jsonl";
    return [title("Nothing is deciphered yet"), empty("Give coburst dated news in two languages: ", code(next), ". This page will notice when it is done.")];
  }
  return view.draw(params, ...steps);
}

function failed(failure, tag) {
  if (!(failure instanceof Failure)) reportError(failure);
  if (failure.status === 401) return signIn();
  const isPassing = failure.status === 0 || failure.status === 503;
  if (isPassing) lastFailure = failure;
  const heading = { 0: "No answer", 404: "Not found", 503: "Neo4j is away" }[failure.status] ?? "That did not work";
  const advice = {
    0: ["Start it again with ", code("coburst serve"), ". This page keeps trying."],
    503: ["Start it, as with ", code("coburst db start"), ". This page keeps trying."],
  }[failure.status] ?? (tag === "h1" && ["Try the search box, or ", h("a", { href: "#/" }, "start again"), "."]);
  const message = failure.status === 503 ? "The database does not answer." : failure.message;
  return [tag === "h1" && title(heading), h("div.state", { role: "alert" }, h("p", {}, message), advice && h("p", {}, advice))];
}

function signIn() {
  const onsubmit = (event) => {
    event.preventDefault();
    const token = decodeURIComponent(event.target.token.value.trim().split("token=").pop());
    if (/^[!-~]+$/.test(token)) go(address(here.steps, { ...here.params, token }), { replace: true });
  };
  return [title("Sign in"), h("form.card.narrow", { onsubmit },
    h("p", {}, "Open the address that ", code("coburst serve"), " printed, or paste it here. It has a new token each time it starts, unless COBURST_TOKEN is set."),
    h("label.field", {}, "Address or token", h("input", { name: "token", type: "password", required: true, autocomplete: "off" })),
    h("button.primary", {}, "Sign in"))];
}
