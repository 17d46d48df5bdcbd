// Building elements, and writing numbers and dates. Text enters the page only through `h`, as text nodes.

const byId = (id) => document.getElementById(id);
const DRAWN = new Set(["svg", "path", "rect", "title", "g"]);

function h(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = DRAWN.has(name) ? document.createElementNS("http://www.w3.org/2000/svg", name) : document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) {
    if (value == null || value === false) continue;
    if (key === "style") Object.assign(element.style, value);
    else if (key === "class") classes.push(...value.split(" "));
    else if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else element.setAttribute(key, value);
  }
  if (classes.length) element.setAttribute("class", classes.join(" "));
  element.append(...nodes(children));
  return element;
}

const nodes = (...children) => children.flat(Infinity).filter((each) => each != null && each !== false && each !== "");
const joined = (items, between = " · ") => items.filter(Boolean).flatMap((each, place) => (place ? [between, each] : [each]));
const unique = (items) => [...new Set(items)];
const total = (numbers) => numbers.reduce((sum, each) => sum + each, 0);
const largest = (items, size) => items.reduce((best, each) => (best === undefined || size(each) > size(best) ? each : best), undefined);

const DAY = 86400000;
const dayOf = (iso) => Date.parse(iso) / DAY;
const isoOf = (day) => new Date(day * DAY).toISOString().slice(0, 10);
const dates = (parts) => new Intl.DateTimeFormat("en-GB", { timeZone: "UTC", ...parts });
const DATES = dates({ day: "numeric", month: "short", year: "numeric" });
const MONTHS = dates({ month: "long", year: "numeric" });
const dateText = (iso) => DATES.format(new Date(iso));
const period = ({ start, end }) => DATES.formatRange(new Date(start), new Date(end));
const NUMBERS = new Intl.NumberFormat("en");
const number = (count) => NUMBERS.format(count);
const counted = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;
const stories = (count) => counted(count, "story", "stories");
const percent = (share) => `${100 * share}%`;

/** Storage may be forbidden, as it is for files in some browsers. */
const remembered = {
  values: {},
  get(name) {
    try { return this.values[name] ?? localStorage.getItem(`coburst-${name}`); } catch { return null; }
  },
  set(name, value) {
    this.values[name] = value;
    try { localStorage.setItem(`coburst-${name}`, value); } catch { /* it lasts for this visit */ }
  },
};

let toastTimer;
function toast(...message) {
  byId("toast").replaceChildren(h("p", {}, message));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), 6000);
}
