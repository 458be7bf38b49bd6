// A click on a heading sorts its table. Empty places always go last.
for (const heading of document.querySelectorAll("th")) {
  heading.addEventListener("click", () => {
    const body = heading.closest("table").tBodies[0];
    const numeric = heading.classList.contains("number");
    const way = heading.ariaSort === "ascending" ? -1 : 1;
    const key = (row) => {
      const place = row.cells[heading.cellIndex];
      return (numeric ? place.dataset.number : place.textContent) || null;
    };
    const order = (a, b) => (numeric ? a - b : a.localeCompare(b, undefined, { numeric: true }));
    const rows = [...body.rows].map((row) => [key(row), row]);
    rows.sort(([a], [b]) => (a === null) - (b === null) || (a === null ? 0 : way * order(a, b)));
    body.append(...rows.map(([, row]) => row));
    for (const other of heading.parentNode.cells) other.ariaSort = null;
    heading.ariaSort = way > 0 ? "ascending" : "descending";
  });
}

// Paper cannot be unfolded.
addEventListener("beforeprint", () => {
  for (const folded of document.querySelectorAll("details")) folded.open = true;
});
