// The candidates, and helpers that the other pieces share.
const data = JSON.parse(byId("data").textContent);

// Searching ignores case and accents. These letters do not come apart into a base and an accent.
const PLAIN_LETTERS = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ", "’": "'" };
const fold = (text) => text.normalize("NFKD").toLowerCase().replace(/\p{Mn}/gu, "").replace(/[^ -~]/g, (c) => PLAIN_LETTERS[c] ?? c);

// A candidate's key is its key columns, joined by tabs.
const rows = data.rows.map((cells, i) => {
  const row = Object.fromEntries(data.columns.map((name, column) => [name, cells[column]]));
  const key = data.keyColumns.map((name) => row[name]).join("\t");
  return { ...row, rank: i + 1, key, words: fold(`${key} ${row.usual}`) };
});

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
