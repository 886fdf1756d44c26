const table = document.getElementById("candidates");
const lines = [...table.tBodies[0].rows];
const search = document.getElementById("search");

search.addEventListener("input", () => {
  const words = search.value.toLowerCase().split(/\s+/);
  for (const line of lines) {
    const text = line.textContent.toLowerCase();
    line.hidden = !words.every((word) => text.includes(word));
  }
  document.getElementById("count").textContent = `${lines.filter((line) => !line.hidden).length} of ${lines.length}`;
});

const collator = new Intl.Collator("en", { numeric: true });
for (const head of table.tHead.rows[0].cells) {
  head.querySelector("button")?.addEventListener("click", () => {
    const sign = head.ariaSort === "ascending" ? -1 : 1;
    for (const other of head.parentElement.cells) other.ariaSort = null;
    head.ariaSort = sign > 0 ? "ascending" : "descending";
    const key = ({ cells }) => cells[head.cellIndex].dataset.value ?? cells[head.cellIndex].textContent;
    const compare = head.classList.contains("number") ? (a, b) => a - b : collator.compare;
    lines.sort((a, b) => sign * compare(key(a), key(b)));
    for (const line of lines) table.tBodies[0].append(line);
  });
}
