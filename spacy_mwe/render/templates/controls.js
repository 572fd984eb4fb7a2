// The sticky bar of controls that a report has above its rows.
const byId = (id) => document.getElementById(id);
const controls = byId("controls");
const settings = () => Object.fromEntries(new FormData(controls));
controls.onsubmit = (event) => event.preventDefault();

new ResizeObserver(() => {
  document.body.style.setProperty("--bar-height", `${controls.offsetHeight}px`);
}).observe(controls);

// Bring the first row into view, unless the reader is still above it.
function scrollToFirstRow() {
  const hidden = controls.getBoundingClientRect().bottom - controls.nextElementSibling.getBoundingClientRect().top;
  if (hidden > 0) scrollBy(0, -hidden);
}

// Tell the pager (pager.html) which rows are shown.
function showRange(start, length, total) {
  byId("range").value = `${length ? start + 1 : 0}–${start + length} of ${total}`;
  byId("previous").disabled = start === 0;
  byId("next").disabled = start + length >= total;
}

// Browsers restore a form after Back without telling the page, so the form opts out of that
// (autocomplete="off"), and the history entry keeps the controls together with the `view`.
function rememberView(view = {}) {
  history.replaceState({ settings: settings(), view }, "");
}

function restoreView() {
  for (const [name, value] of Object.entries(history.state?.settings ?? {})) {
    const control = controls.elements[name];
    // The file may have been written anew, with other options.
    if (control && (!control.options || [...control.options].some((o) => o.value === value))) control.value = value;
  }
  return history.state?.view;
}
