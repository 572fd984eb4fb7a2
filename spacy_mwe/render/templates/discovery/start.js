marks.open();
Object.assign(view, restoreView());
sortRows();
draw(view.from);
