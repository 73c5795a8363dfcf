// Lights what a part comes from and what it becomes, for the pointer and for the keyboard alike.
const idsOf = (text) => text.split(" ").map(Number);

function trace(chain) {
  const parts = all("[data-part]").map((element) => [element, idsOf(element.dataset.part)]);

  // The part of a box that its sticky headings leave free.
  function opening(pane) {
    const { left, top } = box(pane);
    const [first, last] = ["first", "last"].map((end) => pane.querySelector(`thead th:${end}-child`));
    return {
      left: first ? box(first).right : left,
      right: last ? box(last).left : left + pane.clientWidth,
      top: first ? box(first).bottom : top,
      bottom: top + pane.clientHeight,
    };
  }

  function bringIntoView(pane, pointed, byPointer) {
    if (byPointer && pane.contains(pointed)) return;
    const free = opening(pane);
    const row = pane.contains(pointed) ? pointed.closest("tbody tr") : pane.querySelector("tbody .lit, :scope > .lit");
    if (row && (box(row).top < free.top || box(row).bottom > free.bottom)) {
      pane.scrollTop += box(row).top - free.top - 4;
    }
    const cells = all("thead .lit", pane).map((chip) => chip.parentNode);
    const columns = (cells.length || !row ? cells : all(".zero", row)).map(box);
    if (columns.some(({ left, right }) => left < free.left - 1 || right > free.right + 1)) {
      const spare = free.right - free.left - (columns.at(-1).right - columns[0].left);
      pane.scrollLeft += columns[0].left - free.left - Math.max(0, spare / 2);
    }
  }

  function countHidden() {
    for (const note of all(".step:not(.away) .hidden-parts")) {
      const pane = note.closest(".view").querySelector(".window");
      const free = opening(pane);
      const columns = all("thead .chip", pane).map(box);
      const rows = all("tbody tr, :scope > .chip", pane).map(box);
      const counts = [
        [columns.filter(({ left }) => left < free.left - 4).length, "column", "to the left"],
        [columns.filter(({ right }) => right > free.right + 4).length, "column", "to the right"],
        [rows.filter(({ top, bottom }) => top < free.top - 4 || bottom > free.bottom + 4).length, "row", "more"],
      ];
      const hidden = counts.filter(([n]) => n).map(([n, thing, where]) => {
        const things = `${thing}${n > 1 ? "s" : ""}`;
        return where === "more" ? `${n} more ${things}` : `${n} ${things} ${where}`;
      });
      note.textContent = hidden.length ? `Hidden: ${hidden.join(", ")}.` : "";
    }
  }

  function light(event) {
    const pointed = event.target.closest("[data-part]");
    const lit = pointed ? chain.related(idsOf(pointed.dataset.part)) : new Set();
    for (const [element, ids] of parts) element.classList.toggle("lit", ids.some((id) => lit.has(id)));
    if (!pointed) return;
    for (const pane of all(".step:not(.away) .window")) {
      bringIntoView(pane, pointed, event.type === "pointerover" || !pointed.matches(":focus-visible"));
    }
    countHidden();
  }

  // A list of edges or rows is one stop for Tab, and the arrows move within it.
  const itemsOf = (list) => all("[data-item]", list).filter((item) => !item.matches(".clique .not-all"));
  for (const list of all("[data-list]")) {
    itemsOf(list).forEach((item, i) => item.setAttribute("tabindex", i ? -1 : 0));
  }
  document.addEventListener("keydown", (event) => {
    const move = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!move || !event.target.matches("[data-item]")) return;
    event.preventDefault();
    const items = itemsOf(event.target.closest("[data-list]"));
    const next = items.at((items.indexOf(event.target) + move) % items.length);
    for (const item of items) item.setAttribute("tabindex", item === next ? 0 : -1);
    next.focus();
  });

  document.addEventListener("pointerover", light);
  document.addEventListener("focusin", light);
  document.addEventListener("scroll", countHidden, true);
  document.addEventListener("step", countHidden);
  addEventListener("resize", countHidden);
  countHidden();
}
