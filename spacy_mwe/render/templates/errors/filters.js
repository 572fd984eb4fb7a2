const mistakes = [...document.querySelectorAll(".mistake")].map((node) => ({
  node,
  kind: node.dataset.kind,
  sides: ["gold", "predicted"].filter((name) => name in node.dataset).map((name) => ({ name, ...JSON.parse(node.dataset[name]) })),
}));

// The scores count the gold and the predicted side of a mistake apart, each under its own category
// and as seen or unseen. So does the tally, which therefore equals what the scores say is wrong.
function applyFilters() {
  const { kind, category, seen } = settings();
  const fits = (side) => (!category || side.categories.includes(category)) && (!seen || side.seen === (seen === "seen"));
  const tally = { gold: 0, predicted: 0 };
  let shown = 0;
  for (const mistake of mistakes) {
    const sides = !kind || mistake.kind === kind ? mistake.sides.filter(fits) : [];
    mistake.node.hidden = !sides.length;
    if (sides.length) shown++;
    if (category || mistake.kind !== "wrong category") for (const side of sides) tally[side.name]++;
  }
  byId("shown").value = `${shown} of ${mistakes.length} errors`;
  byId("tally").value = `(${tally.gold} gold not found, ${tally.predicted} predicted wrongly)`;
  rememberView();
}

controls.onchange = () => {
  applyFilters();
  scrollToFirstRow();
};
restoreView();
applyFilters();
