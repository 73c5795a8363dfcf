// Ties the pictures to the chain: switching, lighting, and the score.
(() => {
  const byId = (id) => document.getElementById(id);
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const idsOf = (text) => text.split(" ").map(Number);
  const model = JSON.parse(byId("model").textContent);
  const chain = new Chain(model);
  const last = model.boards.length - 1;
  const parts = all("[data-part]").map((element) => [element, idsOf(element.dataset.part)]);

  // For each problem: what is chosen, and what is wrong with one broken demand and with several.
  const WORDS = {
    "vertex-cover": ["chosen", "edge is uncovered", "edges are uncovered"],
    "independent-set": ["chosen", "edge lies inside", "edges lie inside"],
    clique: ["chosen", "pair is not joined", "pairs are not joined"],
    "set-cover": ["chosen", "element is uncovered", "elements are uncovered"],
    "hitting-set": ["chosen", "set is missed", "sets are missed"],
    "3-colouring": ["coloured", "edge has equal ends", "edges have equal ends"],
    sat: [null, "clause is false", "clauses are false"],
  };

  function listing(ids, joint, most) {
    const names = ids.slice(0, most).map((id) => model.labels[id]);
    return [...names, ...(ids.length > most ? [`… ${ids.length - most} more`] : [])].join(joint);
  }

  const cost = (demands) => demands.reduce((total, [, , , copies]) => total + copies, 0);

  // Whether the candidate solves this stage's instance, and the reason in words.
  function judge(stage) {
    const { problem, bound, minimises, choices } = model.boards[stage];
    const [size, broken] = [chain.chosen(stage).length, chain.broken(stage)];
    if (stage === last) {
      const F = cost(broken);
      return [F < bound, `F = ${F}, which is ${F < bound ? "" : "not "}below c = ${bound}`];
    }
    const [verb, one, many] = WORDS[problem];
    const faults = broken.length > 1 ? `${broken.length} ${many}` : `${broken.length || "no"} ${one}`;
    if (!verb) return [!broken.length, faults];
    const needed = minimises === null ? choices.length / 3 : bound;
    const fits = minimises ? size <= needed : size >= needed;
    const limit = minimises ? `at most ${needed} allowed` : `${needed} needed`;
    return [fits && !broken.length, `${size} ${verb} (${limit}); ${faults}`];
  }

  function paintSwitch(element) {
    const ids = idsOf(element.dataset.switch);
    const position = ids.findIndex((id) => chain.on.has(id));
    if (ids.length === 1) return element.setAttribute("aria-checked", position === 0);
    const colour = position < 0 ? "" : position;
    element.dataset.colour = element.querySelector(".colour").textContent = colour;
    const name = element.querySelector("title").textContent;
    element.setAttribute("aria-label", `${name}: colour ${position < 0 ? "none" : colour}`);
  }

  function paintScore() {
    const { bound, demands } = model.boards[last];
    const wrong = chain.broken(last);
    const missed = wrong.filter(([, rule]) => rule === "some");
    const copies = demands.findLast(([, rule]) => rule === "some")?.[3];
    const F = cost(wrong);
    byId("sum").textContent = F - cost(missed) + (copies ? ` + ${copies} × ${missed.length}` : "");
    byId("F").textContent = F;
    byId("below").textContent = `F < ${bound}: ${F < bound ? "yes" : "no"}`;
    byId("below").className = `verdict ${F < bound ? "passed" : "failed"}`;
    byId("product").textContent = listing(chain.chosen(last), " ∧ ", 10) || "the empty product";
    const things = model.boards[last - 1].problem === "vertex-cover" ? "Uncovered edges" : "Missed sets";
    const names = listing(missed.map(([id]) => id), ", ", 8) || "none";
    byId("uncovered").textContent = `${things}: ${names}`;
  }

  function paint() {
    const broken = new Set(model.boards.flatMap((_, stage) => chain.broken(stage).map(([id]) => id)));
    for (const [element, [id]] of parts) element.classList.toggle("broken", broken.has(id));
    all("[data-switch]").forEach(paintSwitch);
    for (const element of all("[data-shows]")) {
      element.classList.toggle("on", chain.on.has(Number(element.dataset.shows)));
    }
    for (const element of all("[data-stage] .status")) {
      const [solved, reason] = judge(Number(element.closest("[data-stage]").dataset.stage));
      element.textContent = `${solved ? "✓ A solution" : "✗ Not a solution"}: ${reason}.`;
      element.classList.toggle("solved", solved);
    }
    paintScore();
  }

  function light(event) {
    const pointed = event.target.closest("[data-part]");
    const lit = pointed ? chain.related(idsOf(pointed.dataset.part)) : new Set();
    for (const [element, ids] of parts) element.classList.toggle("lit", ids.some((id) => lit.has(id)));
    // Bring a lit row into view in any box that scrolls, except the one being pointed in.
    for (const box of all(".step:not(.away) .window")) {
      const row = box.querySelector("tbody .lit, li.lit");
      if (!row || box.contains(pointed)) continue;
      const [inner, outer] = [row, box].map((element) => element.getBoundingClientRect());
      const top = outer.top + (box.querySelector("thead")?.offsetHeight ?? 0);
      if (inner.top < top || inner.bottom > outer.bottom) box.scrollTop += inner.top - top - 8;
    }
  }

  function advance(event) {
    const element = event.target.closest("[data-switch]");
    if (!element) return;
    event.preventDefault();
    chain.advance(idsOf(element.dataset.switch));
    paint();
  }

  function load(stage, ids) {
    chain.load(stage, ids);
    paint();
  }

  document.addEventListener("pointerover", light);
  document.addEventListener("focusin", light);
  document.addEventListener("click", advance);
  document.addEventListener("keydown", (event) => {
    if (event.target.matches(".vertex") && [" ", "Enter"].includes(event.key)) advance(event);
  });
  byId("reveal").addEventListener("click", () => load(last, model.found));
  byId("clear").addEventListener("click", () => load(0, []));
  load(0, []);
})();
