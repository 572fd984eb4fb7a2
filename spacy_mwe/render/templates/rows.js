// Helpers for pages that draw their rows from data.

// Searching ignores case and accents. These letters do not come apart into a base and an accent.
const PLAIN_LETTERS = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ", "’": "'" };
const fold = (text) => text.normalize("NFKD").toLowerCase().replace(/\p{Mn}/gu, "").replace(/[^ -~]/g, (c) => PLAIN_LETTERS[c] ?? c);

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

// A sentence comes in pieces, of which every second one is a word of the expression.
const highlighted = (pieces = []) => pieces.map((text, i) => (i % 2 && text ? element("mark", {}, text) : text));
