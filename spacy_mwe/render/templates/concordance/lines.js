// Sorting, filtering and paging. Only one page of lines is ever in the DOM, which keeps it quick.
const PAGE = 200;
const lines = JSON.parse(byId("data").textContent).map(([pieces, words, place]) => ({ pieces, words, place, text: fold(`${pieces.join("")} ${place}`) }));
const wordsOf = (text) => text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
// The left context is sorted from the node outwards, which brings like neighbours together.
const SORT_KEYS = {
  left: (pieces) => wordsOf(pieces[0]).reverse(),
  node: (pieces) => wordsOf(pieces.slice(1, -1).join("")),
  right: (pieces) => wordsOf(pieces.at(-1)),
};
let shown = lines;
let start = 0;

function choose() {
  const { search, form, order } = settings();
  const terms = fold(search).split(/\s+/);
  shown = lines.filter((line) => (!form || line.words === form) && terms.every((term) => line.text.includes(term)));
  if (!order) return;
  const { compare } = new Intl.Collator(undefined, { sensitivity: "accent" });
  for (const line of shown) line[order] ??= SORT_KEYS[order](line.pieces).join(" ");
  shown.sort((a, b) => compare(a[order], b[order]));
}

function drawLine({ pieces, place }) {
  const node = element("span", { class: "node" }, ...highlighted(pieces).slice(1, -1));
  const line = element("div", { class: "line", dir: "auto", tabindex: 0, role: "button", "aria-expanded": false },
    element("span", { class: "left" }, element("span", {}, pieces[0])),
    element("span", { class: "rest" }, node, pieces.at(-1)),
    element("span", { class: "place" }, element("bdi", {}, place)));
  // Opening a line shows the whole sentence. Selecting some of its text does not close it.
  line.onclick = () => getSelection().isCollapsed && line.setAttribute("aria-expanded", line.getAttribute("aria-expanded") === "false");
  line.onkeydown = (event) => event.key === "Enter" && line.click();
  return line;
}

function draw(from) {
  start = from < shown.length ? from : 0;
  const page = shown.slice(start, start + PAGE);
  showRange(start, page.length, shown.length);
  byId("lines").replaceChildren(...page.map(drawLine));
  byId("none").hidden = page.length > 0;
  rememberView({ start });
}

function turnTo(from) {
  draw(from);
  scrollToFirstRow();
}

controls.oninput = () => (choose(), turnTo(0));
byId("previous").onclick = () => turnTo(start - PAGE);
byId("next").onclick = () => turnTo(start + PAGE);
const view = restoreView();
choose();
draw(view?.start ?? 0);
