// The frame around the views, and keeping up with the server.

const WATCH_MILLISECONDS = 3000;

function showSection(chosen) {
  const names = ["news", "entities", "terms", "bursts", "review", "annotate"].filter((name) => !(isSnapshot && VIEWS[name].isLive));
  if (!byId("sections").children.length) byId("sections").append(...names.map((name) => h("a", { href: address([name]) }, VIEWS[name].section)));
  for (const link of byId("sections").children) link.ariaCurrent = link.textContent === chosen ? "page" : null;
}

function showNotices(...notices) {
  const texts = nodes(notices);
  if (texts.join("") !== byId("notices").textContent) byId("notices").replaceChildren(...texts.map((text) => h("p", {}, text)));
}

async function refreshWorld() {
  const [before, now] = [world, await request("status")];
  world = now;
  if (now.version !== before?.version) answers.clear();
  showNotices(now.warnings);
  if (now.results !== before?.results) showAbout();
  return now.version !== before?.version;
}

function showAbout() {
  const streams = streamsInOrder().filter((each) => each.first).map((each) => `${LANGUAGES.of(each.language)} (${each.name}): ${stories(each.stories)}, ${period({ start: each.first, end: each.last })}`);
  const finished = world.runs.map((run) => run.finished.slice(0, 10)).sort().pop();
  byId("about").replaceChildren(...joined([...streams, finished && `deciphered ${dateText(finished)}`,
    isSnapshot ? "an offline snapshot" : h("a", { href: address(["connect"]) }, "API and OpenRefine")]));
}

/** Draws the page anew when the results change, unless that would disturb someone. */
async function watch() {
  try {
    if (world && !document.hidden) watch.isStale = await refreshWorld() || watch.isStale;
    const isBusy = document.querySelector("dialog, main[aria-busy], main :is(input, textarea, select):focus, .cypher:not([hidden])") || ["review", "annotate"].includes(here.steps[0]);
    if (lastFailure || (watch.isStale && !isBusy)) {
      watch.isStale = false;
      await draw();
    }
  } catch (failure) {
    showNotices({
      401: "The server has a new token. Open the address that it printed.",
      503: "Neo4j does not answer. What you see may be out of date; this page keeps trying.",
    }[failure.status] ?? "The server does not answer. What you see may be out of date; this page keeps trying.");
  }
  setTimeout(watch, WATCH_MILLISECONDS);
}

function startTheme() {
  const isDark = () => (remembered.get("theme") ? remembered.get("theme") === "dark" : matchMedia("(prefers-color-scheme: dark)").matches);
  const apply = () => {
    document.documentElement.style.colorScheme = remembered.get("theme") ?? "";
    byId("theme").setAttribute("aria-pressed", String(isDark()));
  };
  byId("theme").addEventListener("click", () => {
    remembered.set("theme", isDark() ? "light" : "dark");
    apply();
  });
  apply();
}

history.scrollRestoration = "manual";
addEventListener("popstate", draw);
addEventListener("pagehide", keepPlace);
document.addEventListener("click", (event) => {
  const link = event.target.closest?.('a[href^="#/"]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  const list = link.closest(".pager") && [...document.querySelectorAll(".card")].indexOf(link.closest(".card"));
  go(link.getAttribute("href")).then(() => list !== null && showTopOf(document.querySelectorAll(".card")[list]));
});

/** After a turn of the page, its first row is what comes next. */
function showTopOf(list) {
  if (!list) return;
  list.scrollIntoView({ block: "start" });
  focusOn(list);
}

byId("skip").addEventListener("click", () => focusOn(byId("main").querySelector("h1") ?? byId("main")));
// An address in Jupyter's form works too.
if (new URLSearchParams(location.search).has("token")) {
  remembered.set("token", new URLSearchParams(location.search).get("token"));
  history.replaceState(null, "", location.pathname + location.hash);
}
startTheme();
startSearch();
startReview();
draw();
if (!isSnapshot) setTimeout(watch, WATCH_MILLISECONDS);
