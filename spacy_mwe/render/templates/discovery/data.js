// The candidates.
const data = JSON.parse(byId("data").textContent);

// A candidate's key is its key columns, joined by tabs.
const rows = data.rows.map((cells, i) => {
  const row = Object.fromEntries(data.columns.map((name, column) => [name, cells[column]]));
  const key = data.keyColumns.map((name) => row[name]).join("\t");
  return { ...row, rank: i + 1, key, kind: row.relation.split(":")[0], words: fold(`${row.expression} ${key} ${row.usual ?? ""}`) };
});
const byKey = new Map(rows.map((row) => [row.key, row]));
