// Lists of candidates as files: written as TSV, and read back even after a spreadsheet saved them.

// As in the TSV that `discover` writes: an apostrophe keeps a formula text, and quotes are doubled.
const NEEDS_APOSTROPHE = /^'*[=+\-@#\t\r]/;

function writeCell(text) {
  const safe = NEEDS_APOSTROPHE.test(text) ? `'${text}` : text;
  return /["\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

function readCell(cell) {
  const text = (/^".*"$/s.test(cell) ? cell.slice(1, -1).replaceAll('""', '"') : cell).trim();
  return text.startsWith("'") && NEEDS_APOSTROPHE.test(text) ? text.slice(1) : text;
}

function writeList(keys) {
  const lines = [[...data.keyColumns, ...data.entryColumns], ...keys.map((key) => [...key.split("\t"), ...marks.entry(key)])];
  return lines.map((cells) => `${cells.map(writeCell).join("\t")}\n`).join("");
}

function splitLine(line, separator) {
  const cell = new RegExp(`("(?:[^"]|"")*"|[^${separator}]*)[${separator}]`, "g");
  return [...(line + separator).matchAll(cell)].map((match) => readCell(match[1]));
}

// Each row of a list as [key, entry]. Throws an Error that says what is wrong with it.
function readList(text) {
  const lines = text.split(/\r\n|\r|\n/);
  const { start, separator, places, entryPlaces } = findHeader(lines);
  const header = data.keyColumns.join("\t");
  return lines.flatMap((line, number) => {
    const all = splitLine(line, separator);
    if (number <= start || line.startsWith("#") || !all.some(Boolean)) return [];
    const cells = places.map((place) => all[place]);
    if (!cells.every(Boolean)) throw new Error(`line ${number + 1} lacks one of ${data.keyColumns.join(", ")}`);
    const key = cells.join("\t");
    return key.toLowerCase() === header ? [] : [[key, entryPlaces.map((place) => all[place] ?? "")]];
  });
}

function findHeader(lines) {
  for (const [start, line] of lines.entries()) {
    for (const separator of "\t,;|") {
      const names = splitLine(line.toLowerCase(), separator);
      const [places, entryPlaces] = [data.keyColumns, data.entryColumns].map((columns) => columns.map((name) => names.indexOf(name)));
      if (!places.includes(-1)) return { start, separator, places, entryPlaces };
    }
  }
  throw new Error(`it has no header with ${data.keyColumns.join(", ")}`);
}
