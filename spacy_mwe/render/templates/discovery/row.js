// One candidate in the table, and the evidence that opens under it.
const isNumber = (name) => typeof rows[0]?.[name] === "number";

function format(value) {
  if (Array.isArray(value)) return value.join(", ");
  return typeof value === "number" && !Number.isInteger(value) ? value.toFixed(2) : String(value ?? "");
}

function drawRow(row, columns) {
  const cells = columns.map((name) => (name === "rank" ? rankCell(row) : valueCell(row, name)));
  const tr = element("tr", { class: "candidate", "data-key": row.key }, ...cells,
    element("td", { class: "why" }, (row.why ?? "").replaceAll(" ", ", ").replaceAll("_", " ")),
    element("td", { class: "examples", dir: "auto" }, ...highlighted(row.examples?.[0])),
    element("td", { class: "marks" }, markButton(row, "accept", "✓"), markButton(row, "reject", "✗")));
  showMark(tr);
  return tr;
}

function valueCell(row, name) {
  const cell = element("td", { class: isNumber(name) ? "number" : name, dir: "auto" }, format(row[name]));
  if (!data.keyColumns.includes(name)) cell.dataset.name = name; // Its label on a narrow screen.
  return cell;
}

function rankCell(row) {
  const button = element("button", { class: "open", "aria-expanded": false }, format(row.rank));
  button.onclick = () => {
    const tr = button.closest("tr");
    const isOpen = button.getAttribute("aria-expanded") === "true";
    if (isOpen) tr.nextSibling.remove();
    else tr.after(details(row, tr.cells.length));
    button.setAttribute("aria-expanded", !isOpen);
  };
  return element("td", { class: "number" }, button);
}

function markButton(row, mark, sign) {
  const onclick = () => marks.set([[row.key, marks.get(row.key) === mark ? "" : mark]]);
  return element("button", { "data-mark": mark, title: mark, "aria-label": `${mark} ${row.verb} ${row.noun}`, onclick }, sign);
}

function showMark(tr) {
  for (const button of tr.querySelectorAll("[data-mark]")) {
    const isSet = marks.get(tr.dataset.key) === button.dataset.mark;
    button.setAttribute("aria-pressed", isSet);
    tr.classList.toggle(button.dataset.mark, isSet);
  }
}

function details(row, width) {
  const leading = (row.why ?? "").split(" ");
  const list = (labels) => element("dl", {}, ...labels.flatMap(([name, label]) => [
    element("dt", { class: leading.includes(name) ? "leading" : "" }, label),
    element("dd", { class: "number", dir: "auto" }, format(row[name])),
  ]));
  const evidence = Object.entries(data.evidence).map(([name, meaning]) => [name, `${name.replaceAll("_", " ")}: ${meaning}`]);
  const others = [["other_nouns", "similar nouns with this verb"], ["other_verbs", "similar verbs with this noun"]];
  const sentences = element("ul", {}, ...(row.examples ?? []).map((pieces) => element("li", { dir: "auto" }, ...highlighted(pieces))));
  const left = element("div", {}, sentences, list([...others, ...data.measures.map((name) => [name, name])]));
  return element("tr", { class: "details" }, element("td", { colspan: width }, element("div", {}, left, list(evidence))));
}

document.addEventListener("marks", () => document.querySelectorAll(".candidate").forEach(showMark));
