// Sorting, filtering and paging. Only one page of rows is ever in the DOM, which keeps it quick.
const PAGE = 100;
const table = byId("candidates");
// `from` and `to` are the page's bounds among all sorted rows. Unlike a place among the filtered
// rows, they stay true when a mark takes a row out of the filter.
const view = { sort: "rank", ascending: true, from: 0, to: 0 };

const columns = () => [...new Set(["rank", "expression", "relation", "count", ...data.comparison, "score", settings().measure])];

function sortRows() {
  const { sort, ascending } = view;
  const { compare } = new Intl.Collator();
  const order = isNumber(sort) ? (a, b) => a - b : (a, b) => compare(a ?? "", b ?? "");
  rows.sort((a, b) => order(a[sort], b[sort]) * (ascending ? 1 : -1) || a.rank - b.rank);
}

// The places in `rows` of those that pass the search and the filters.
function matching() {
  const { search, relation, filter } = settings();
  const terms = fold(search).split(/\s+/);
  const passes = (row) => (!relation || row.kind === relation) && terms.every((term) => row.words.includes(term))
    && (filter === "all" || marks.get(row.key) === filter);
  return [...rows.keys()].filter((place) => passes(rows[place]));
}

// Draw the page that starts at place `from` in `rows`, or with `back`, the one before it.
function draw(from, back = false) {
  const places = matching();
  let start = places.filter((place) => place < from).length;
  if (back || start === places.length) start = Math.max(0, start - PAGE);
  const page = places.slice(start, start + PAGE);
  Object.assign(view, { from: page[0] ?? 0, to: (page.at(-1) ?? -1) + 1 });
  showRange(start, page.length, places.length);
  const names = columns();
  const plain = [...(showsWhy ? ["why"] : []), "example", "mark"].map((name) => element("th", {}, name));
  table.tHead.rows[0].replaceChildren(...names.map(heading), ...plain);
  table.tBodies[0].replaceChildren(...page.map((place) => drawRow(rows[place], names)));
  rememberView(view);
}

function turnTo(from, back) {
  draw(from, back);
  scrollToFirstRow();
}

function sortBy(sort, ascending) {
  Object.assign(view, { sort, ascending });
  sortRows();
  turnTo(0);
}

function heading(name) {
  const cell = element("th", { class: isNumber(name) ? "number" : "" });
  if (name === view.sort) cell.setAttribute("aria-sort", view.ascending ? "ascending" : "descending");
  function onclick() {
    sortBy(name, name === view.sort ? !view.ascending : name === "rank" || !isNumber(name));
    table.querySelector("th[aria-sort] button").focus();
  }
  cell.append(element("button", { onclick }, label(name)));
  return cell;
}

// The ranks order the ranking's own measure more exactly than its rounded score does.
byId("measure").onchange = ({ target }) => (target.value === "score" ? sortBy("rank", true) : sortBy(target.value, false));
byId("search").oninput = byId("relation").onchange = byId("filter").onchange = () => turnTo(0);
byId("previous").onclick = () => turnTo(view.from, true);
byId("next").onclick = () => turnTo(view.to);
