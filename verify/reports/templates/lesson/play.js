// Ties the pictures to the chain: switching, the verdicts, the score and the way back.
(() => {
  const model = JSON.parse(byId("model").textContent);
  const chain = new Chain(model);
  const words = new Words(model, chain);
  const last = model.boards.length - 1;
  chain.load(0, []);
  const untouched = chain.packed;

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
    const F = Words.cost(wrong);
    byId("sum").textContent = F - Words.cost(missed) + (copies ? ` + ${copies} × ${missed.length}` : "");
    byId("F").textContent = F;
    byId("below").textContent = `F < ${bound}: ${F < bound ? "yes" : "no"}`;
    byId("below").className = `verdict ${F < bound ? "passed" : "failed"}`;
    byId("product").textContent = words.written(last, 80);
    const things = model.boards[last - 1].problem === "vertex-cover" ? "Uncovered edges" : "Missed sets";
    const names = words.listing(missed.map(([id]) => id), ", ", 65) || "none";
    byId("uncovered").textContent = `${things}: ${names}`;
  }

  // Under each direction of a proof, what it does to the reader's own solution.
  function paintCrossing(element, from, to, verb, solved) {
    const code = (stage) => Object.assign(document.createElement("code"), { textContent: words.written(stage) });
    element.hidden = !solved[from] || chain.packed === untouched;
    if (solved[to]) element.replaceChildren("Your ", code(from), ` ${verb} `, code(to), ".");
    else element.replaceChildren("Your ", code(from), " is not among the solutions that this page can carry across.");
  }

  function paint() {
    const broken = new Set(model.boards.flatMap((_, stage) => chain.broken(stage).map(([id]) => id)));
    const verdicts = model.boards.map((_, stage) => words.verdict(stage));
    const solved = verdicts.map(([solves]) => solves);
    for (const element of all("[data-part]")) {
      element.classList.toggle("broken", broken.has(idsOf(element.dataset.part)[0]));
    }
    all("[data-switch]").forEach(paintSwitch);
    for (const element of all("[data-shows]")) {
      element.classList.toggle("on", chain.on.has(Number(element.dataset.shows)));
    }
    for (const element of all(".status, [data-judges]")) {
      const [solves, text] = verdicts[element.dataset.judges ?? element.closest("[data-stage]").dataset.stage];
      element.textContent = text;
      element.classList.toggle("solved", solves);
    }
    all("[data-forward]").forEach((element, i) => paintCrossing(element, i, i + 1, "becomes", solved));
    all("[data-backward]").forEach((element, i) => paintCrossing(element, i + 1, i, "comes back as", solved));
    for (const element of all("[data-yours]")) {
      element.firstChild.textContent = words.written(Number(element.dataset.yours));
    }
    byId("unpicked").hidden = chain.packed !== untouched || solved[0];
    if (byId("score")) paintScore();
  }

  function change(how) {
    how();
    paint();
    address.write("picks", chain.packed);
  }

  function advance(event) {
    const element = event.target.closest("[data-switch]");
    if (!element) return;
    event.preventDefault();
    change(() => chain.advance(idsOf(element.dataset.switch)));
  }

  document.addEventListener("click", advance);
  document.addEventListener("keydown", (event) => {
    if (event.target.matches("svg [data-switch]") && [" ", "Enter"].includes(event.key)) advance(event);
  });
  byId("reveal").addEventListener("click", () => change(() => chain.load(last, model.found)));
  byId("clear").addEventListener("click", () => change(() => chain.load(0, [])));
  // Back and Forward change the step and keep the picks. A link that is pasted brings its own.
  addEventListener("popstate", (event) => {
    change(() => event.state || !address.read("picks") || (chain.packed = address.read("picks")));
  });
  chain.packed = address.read("picks");
  paint();
  trace(chain);
})();
