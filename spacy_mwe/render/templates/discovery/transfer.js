// Getting marks out of the page and into it: exports, imports, and other corpora's marks.
const EXPORTS = { expressions: "accept", known: "accept", rejected: "reject" };
const exported = new Map(); // Each key's mark when it was last written to a file.

// Every key with this mark, in order of rank. Those that this report does not list come last.
function marked(mark) {
  const rank = (key) => byKey.get(key)?.rank ?? rows.length + 1;
  return [...marks.all.keys()].filter((key) => marks.get(key) === mark).sort().sort((a, b) => rank(a) - rank(b));
}

function exportList(name) {
  marks.load();
  const keys = marked(EXPORTS[name]);
  const href = URL.createObjectURL(new Blob([writeList(keys)], { type: "text/tab-separated-values" }));
  element("a", { href, download: `${name}.tsv` }).click();
  for (const key of keys) exported.set(key, EXPORTS[name]);
}

function tell(...parts) {
  return byId("messages").appendChild(element("p", {}, ...parts));
}

// Adding never changes a mark that is already there.
function addMarks(source, changes) {
  marks.load();
  const offered = [...new Map(changes.map((change) => [change[0], change])).values()];
  const fresh = offered.filter(([key]) => !marks.get(key));
  const conflicts = offered.filter(([key, mark]) => ![mark, ""].includes(marks.get(key)));
  marks.set(fresh);
  draw(view.from);
  const kept = conflicts.length ? ` ${conflicts.length} marked otherwise here stayed as they were.` : "";
  tell(`${source}: ${fresh.length} of ${offered.length} marks added.${kept}`);
}

// A row that was typed or edited by hand may differ from its candidate in case or spacing.
function asListed(list) {
  const loose = (key) => key.normalize("NFKC").toLowerCase().replace(/ +/g, " ");
  const listed = new Map(rows.map((row) => [loose(row.key), row.key]));
  return list.map(([key, entry]) => [byKey.has(key) ? key : listed.get(loose(key)) ?? key, entry]);
}

async function importList(file) {
  let list;
  try {
    list = readList(new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer()));
  } catch (error) {
    return tell(`${file.name} was not read: ${error instanceof TypeError ? "save it as UTF-8 text" : error.message}.`);
  }
  const add = (mark) => addMarks(file.name, asListed(list).map(([key, entry]) => [key, mark, entry]));
  // Only its name says which list a file is. Browsers number a repeated download: `known (2).tsv`.
  const [, name] = file.name.match(/^(expressions|known|rejected)[ (\d)-]*\.\w+$/i) ?? [];
  if (name) return add(EXPORTS[name.toLowerCase()]);
  const answer = (mark) => element("button", { onclick: () => (question.remove(), add(mark)) }, `${mark}ed`);
  const question = tell(`The ${list.length} rows of ${file.name} are `, answer("accept"), " ", answer("reject"));
}

function showTotals() {
  const [accepted, rejected] = ["accept", "reject"].map(marked);
  const unlisted = [...accepted, ...rejected].filter((key) => !byKey.has(key)).length;
  const beyond = unlisted ? ` (${unlisted} not in this report, but in its exports)` : "";
  byId("marked").value = `${accepted.length} accepted, ${rejected.length} rejected${beyond}`;
  byId("kept").hidden = marks.refused;
  byId("unsaved").hidden = !marks.refused;
}

function showOthers() {
  const items = marks.others.flatMap((other) => {
    const changes = [...other.marks].filter(([, mark]) => mark).map(([key, mark]) => [key, mark, other.entries.get(key)]);
    const listed = changes.filter(([key]) => byKey.has(key)).length;
    const add = element("button", { onclick: () => addMarks(other.title, changes) }, "Copy to this corpus");
    return changes.length ? [element("li", {}, `${other.title}: ${changes.length} marks, ${listed} of them on rows of this report `, add)] : [];
  });
  byId("others").hidden = !items.length;
  byId("others").querySelector("ul").replaceChildren(...items);
}

for (const button of document.querySelectorAll("[data-export]")) button.onclick = () => exportList(button.dataset.export);
byId("import").onclick = () => byId("files").click();
byId("files").onchange = async ({ target }) => {
  byId("messages").replaceChildren();
  for (const file of target.files) await importList(file);
  target.value = ""; // So that the same file can be chosen again.
};
addEventListener("beforeunload", (event) => {
  if ([...marks.unsaved].some(([key, mark]) => mark && exported.get(key) !== mark)) event.preventDefault();
});
document.addEventListener("marks", showTotals);
document.addEventListener("marks", showOthers);
