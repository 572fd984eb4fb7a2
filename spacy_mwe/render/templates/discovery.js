"use strict";
// Only one page of rows is ever in the DOM, which keeps a long list quick.
const PAGE = 100;
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const rows = data.rows.map((cells, i) => {
  const row = Object.fromEntries(data.columns.map((name, column) => [name, cells[column]]));
  const key = [row.verb, row.relation, row.noun].join("\t");
  return { ...row, rank: i + 1, key, words: `${key} ${row.usual}`.toLowerCase() };
});
const view = { sort: "rank", ascending: true, start: 0 };
const marks = new Map(storage((store, name) => JSON.parse(store.getItem(name))) || []);

function storage(use) {
  try {
    return use(localStorage, `spacy-mwe-${data.name}`);
  } catch {
    return null; // Some browsers refuse storage to local files. Marks then last until a reload.
  }
}

// Corpus text only ever enters the page through append(), as text.
function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "onclick") node.onclick = value;
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

const columns = () => ["rank", "verb", "relation", "noun", "count", "score", byId("measure").value, "usual"];
const isNumber = (name) => typeof rows[0][name] === "number";

function format(value) {
  if (Array.isArray(value)) return value.join(", ");
  return typeof value === "number" && !Number.isInteger(value) ? value.toFixed(2) : String(value ?? "");
}

function sortBy(name) {
  view.ascending = view.sort === name ? !view.ascending : name === "rank" || !isNumber(name);
  view.sort = name;
  const { compare } = new Intl.Collator();
  const order = isNumber(name) ? (a, b) => a - b : (a, b) => compare(a ?? "", b ?? "");
  rows.sort((a, b) => order(a[name], b[name]) * (view.ascending ? 1 : -1) || a.rank - b.rank);
  draw(0);
  document.querySelector("th[aria-sort] button").focus();
}

function draw(start) {
  const terms = byId("search").value.toLowerCase().split(/\s+/);
  const wanted = byId("filter").value;
  const shown = rows.filter(
    (row) => terms.every((term) => row.words.includes(term)) &&
      (wanted === "all" || (marks.get(row.key) ?? "") === wanted),
  );
  const page = shown.slice(start, start + PAGE);
  view.start = start;
  byId("range").value = `${page.length ? start + 1 : 0}–${start + page.length} of ${shown.length}`;
  byId("previous").disabled = start === 0;
  byId("next").disabled = start + PAGE >= shown.length;
  const plain = ["why", "example", "mark"].map((name) => element("th", {}, name));
  byId("candidates").tHead.rows[0].replaceChildren(...columns().map(heading), ...plain);
  byId("candidates").tBodies[0].replaceChildren(...page.map(drawRow));
  countMarks();
}

function heading(name) {
  const cell = element("th", { class: isNumber(name) ? "number" : "" });
  if (name === view.sort) cell.setAttribute("aria-sort", view.ascending ? "ascending" : "descending");
  cell.append(element("button", { onclick: () => sortBy(name) }, name));
  return cell;
}

function drawRow(row) {
  const cells = columns().map((name) =>
    element("td", { class: isNumber(name) ? "number" : name, dir: "auto" }, format(row[name])));
  const open = element("button", { class: "open", "aria-expanded": false }, format(row.rank));
  cells[0].replaceChildren(open);
  const buttons = [["accept", "✓"], ["reject", "✗"]].map(([mark, sign]) =>
    element("button", { "data-mark": mark, title: mark, "aria-label": `${mark} ${row.verb} ${row.noun}` }, sign));
  const tr = element("tr", {}, ...cells,
    element("td", { class: "why" }, (row.why ?? "").replaceAll(" ", ", ").replaceAll("_", " ")),
    element("td", { class: "examples", dir: "auto" }, row.examples?.[0] ?? ""),
    element("td", { class: "marks" }, ...buttons));

  function showMark() {
    tr.className = marks.get(row.key) ?? "";
    for (const button of buttons) button.setAttribute("aria-pressed", tr.className === button.dataset.mark);
  }
  for (const button of buttons) {
    button.onclick = () => {
      if (marks.get(row.key) === button.dataset.mark) marks.delete(row.key);
      else marks.set(row.key, button.dataset.mark);
      storage((store, name) => store.setItem(name, JSON.stringify([...marks])));
      showMark();
      countMarks();
    };
  }
  open.onclick = () => {
    const isOpen = open.getAttribute("aria-expanded") === "true";
    if (isOpen) tr.nextSibling.remove();
    else tr.after(details(row, tr.cells.length));
    open.setAttribute("aria-expanded", !isOpen);
  };
  showMark();
  return tr;
}

function details(row, width) {
  const leading = (row.why ?? "").split(" ");
  const list = (labels) => element("dl", {}, ...labels.flatMap(([name, label]) => [
    element("dt", { class: leading.includes(name) ? "leading" : "" }, label),
    element("dd", { class: "number", dir: "auto" }, format(row[name])),
  ]));
  const evidence = Object.entries(data.evidence).map(([name, meaning]) => [name, `${name.replaceAll("_", " ")}: ${meaning}`]);
  const others = [["other_nouns", "similar nouns with this verb"], ["other_verbs", "similar verbs with this noun"]];
  const sentences = element("ul", {}, ...(row.examples ?? []).map((text) => element("li", { dir: "auto" }, text)));
  const left = element("div", {}, sentences, list([...others, ...data.measures.map((name) => [name, name])]));
  return element("tr", { class: "details" }, element("td", { colspan: width }, element("div", {}, left, list(evidence))));
}

const marked = (mark) => rows.filter((row) => marks.get(row.key) === mark).sort((a, b) => a.rank - b.rank);

function countMarks() {
  byId("marked").value = `${marked("accept").length} accepted, ${marked("reject").length} rejected`;
}

// As in the TSV that `discover` writes: an apostrophe keeps a formula text, and quotes are doubled.
function tsvCell(text) {
  const safe = /^'*[=+\-@#\t\r]/.test(text) ? `'${text}` : text;
  return /["\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

function exportList(name) {
  const fields = ["verb", "relation", "noun"];
  const lines = marked(name === "rejected" ? "reject" : "accept").map((row) => fields.map((f) => tsvCell(row[f])));
  const text = [fields, ...lines].map((cells) => `${cells.join("\t")}\n`).join("");
  const href = URL.createObjectURL(new Blob([text], { type: "text/tab-separated-values" }));
  element("a", { href, download: `${name}.tsv` }).click();
}

byId("measure").append(...data.measures.map((name) => element("option", {}, name)));
byId("measure").onchange = () => draw(view.start);
byId("search").oninput = byId("filter").onchange = () => draw(0);
byId("previous").onclick = () => draw(view.start - PAGE);
byId("next").onclick = () => draw(view.start + PAGE);
for (const button of document.querySelectorAll("[data-export]")) button.onclick = () => exportList(button.dataset.export);
draw(0);
