// One candidate in the table, and the evidence that opens under it.
const isNumber = (name) => data.numbers.includes(name);
const showsWhy = !data.comparison.length; // It explains the default score, not keyness.
const label = (name) => (name === "reference_count" ? "in reference" : name);

function format(value) {
  if (Array.isArray(value)) return value.join(", ");
  return typeof value === "number" && !Number.isInteger(value) ? value.toFixed(2) : String(value ?? "");
}

function drawRow(row, columns) {
  const cells = columns.map((name) => (name === "rank" ? rankCell(row) : valueCell(row, name)));
  if (showsWhy) cells.push(element("td", { class: "why" }, (row.why ?? "").replaceAll(" ", ", ").replaceAll("_", " ")));
  const tr = element("tr", { class: "candidate", "data-key": row.key }, ...cells,
    element("td", { class: "examples", dir: "auto" }, ...highlighted(row.examples?.[0])),
    element("td", { class: "marks" }, markButton(row, "accept", "✓"), markButton(row, "reject", "✗")));
  showMark(tr);
  return tr;
}

function valueCell(row, name) {
  const cell = element("td", { class: isNumber(name) ? "number" : name, dir: "auto" }, format(row[name]));
  if (isNumber(name)) cell.dataset.name = label(name); // Its label on a narrow screen.
  if (name === "expression") cell.append(...markedParts(row));
  return cell;
}

// A pair that was marked on its own, and that this report lists only inside a longer expression.
function markedParts(row) {
  return (row.parts ?? []).flatMap((part) => {
    const mark = marks.get(part.join("\t"));
    return mark ? [element("small", { class: "note" }, `${part[0]} + ${part[2]}: ${mark}ed`)] : [];
  });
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
  return element("button", { "data-mark": mark, title: mark, "aria-label": `${mark} ${row.expression}`, onclick }, sign);
}

function showMark(tr) {
  for (const button of tr.querySelectorAll("[data-mark]")) {
    const isSet = marks.get(tr.dataset.key) === button.dataset.mark;
    button.setAttribute("aria-pressed", isSet);
    tr.classList.toggle(button.dataset.mark, isSet);
  }
}

function details(candidate, width) {
  const row = { ...candidate, pair: `${candidate.verb} + ${candidate.noun}` };
  const leading = (row.why ?? "").split(" ");
  const list = (labels) => element("dl", {}, ...labels.filter(([name]) => format(row[name])).flatMap(([name, meaning]) => [
    element("dt", { class: leading.includes(name) ? "leading" : "" }, meaning),
    element("dd", { class: "number", dir: "auto" }, format(row[name])),
  ]));
  const evidence = Object.entries(data.evidence).map(([name, meaning]) => [name, `${name.replaceAll("_", " ")}: ${meaning}`]);
  const others = [["pair", "counted as"], ["usual", "usual form"], ["other_nouns", `similar words in place of ${row.noun}`], ["other_verbs", `similar words in place of ${row.verb}`]];
  const sentences = element("ul", {}, ...(row.examples ?? []).map((pieces) => element("li", { dir: "auto" }, ...highlighted(pieces))));
  const left = element("div", {}, sentences, list([...others, ...data.measures.map((name) => [name, name])]));
  return element("tr", { class: "details" }, element("td", { colspan: width }, element("div", {}, left, list(evidence))));
}

document.addEventListener("marks", () => document.querySelectorAll(".candidate").forEach(showMark));
