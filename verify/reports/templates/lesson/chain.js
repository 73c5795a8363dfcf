// A candidate solution of every instance in the chain. Changing one carries it to all the others.
class Chain {
  constructor(model) {
    this.boards = model.boards;
    this.links = model.links;
    this.tables = model.tables;
    this.on = new Set();
    this.stageOf = new Map();
    this.members = new Map();
    this.boards.forEach((board, stage) => {
      for (const id of board.choices) this.stageOf.set(id, stage);
      for (const [id, , members] of board.demands) {
        this.stageOf.set(id, stage);
        this.members.set(id, members);
      }
    });
  }

  isChoice(id) {
    return !this.members.has(id);
  }

  put(id, value) {
    value ? this.on.add(id) : this.on.delete(id);
  }

  // Make exactly these choices on one board.
  load(stage, ids) {
    for (const id of this.boards[stage].choices) this.put(id, ids.includes(id));
    this.spread(stage);
  }

  // Switch one choice, or move a vertex on to the next of its colours.
  advance(ids) {
    const stage = this.stageOf.get(ids[0]);
    const { choices, rivals } = this.boards[stage];
    const next = ids[ids.findIndex((id) => this.on.has(id)) + 1];
    const first = ids[0] - (rivals ? (ids[0] - choices[0]) % rivals : 0);
    for (let id = first; id < first + (rivals || 1); id++) this.put(id, id === next);
    this.spread(stage);
  }

  spread(stage) {
    this.settle(stage);
    for (let step = stage; step < this.links.length; step++) this.lift(step);
    for (let step = stage - 1; step >= 0; step--) this.recover(step);
  }

  // A variable that is not true is false, and a vertex keeps only its first colour.
  settle(stage) {
    const { choices, rivals, problem } = this.boards[stage];
    for (let i = 0; rivals && i < choices.length; i += rivals) {
      const group = choices.slice(i, i + rivals);
      const kept = group.find((id) => this.on.has(id)) ?? (problem === "sat" ? group[1] : null);
      for (const id of group) this.put(id, id === kept);
    }
  }

  // Between Independent Set and Vertex Cover, the chosen vertices are those that were left out.
  flips(step) {
    return this.boards[step].minimises === false && this.boards[step + 1].minimises === true;
  }

  pairs(step) {
    return this.links[step].filter(([, target]) => this.isChoice(target));
  }

  // Where the links cannot carry a candidate, a solution is looked up, and all else becomes nothing.
  lookUp(step, from, to) {
    const wanted = String(this.chosen(step + from));
    const found = this.tables[step].find((pair) => String(pair[from]) === wanted)?.[to] ?? [];
    for (const id of this.boards[step + to].choices) this.put(id, found.includes(id));
    this.settle(step + to);
  }

  lift(step) {
    if (this.tables[step]) return this.lookUp(step, 0, 1);
    const board = this.boards[step + 1];
    const [linked, picked] = [new Set(), new Set()];
    for (const [source, target] of this.pairs(step)) {
      linked.add(target);
      if (this.isChoice(source)) {
        this.put(target, this.on.has(source) !== this.flips(step));
      } else if (this.on.has(target)) {
        // A clause gives only its first true literal.
        this.put(target, !picked.has(source));
        picked.add(source);
      }
    }
    if (board.problem !== "sat") return;
    // A new variable, which ends a link of a long clause, is true while nothing before it is.
    for (const [, , members] of board.demands) {
      const last = members.at(-1);
      if (last === undefined || linked.has(last)) continue;
      const needed = !members.slice(0, -1).some((id) => this.on.has(id));
      this.put(last, needed);
      this.put(last + 1, !needed);
    }
  }

  recover(step) {
    if (this.tables[step]) return this.lookUp(step, 1, 0);
    const pairs = this.pairs(step).filter(([source]) => this.isChoice(source));
    if (pairs.length) for (const id of this.boards[step].choices) this.on.delete(id);
    for (const [source, target] of pairs) {
      if (this.on.has(target) !== this.flips(step)) this.on.add(source);
    }
    this.settle(step);
  }

  isMet(rule, members) {
    const chosen = members.map((id) => this.on.has(id));
    switch (rule) {
      case "some": return chosen.includes(true);
      case "none": return !chosen.includes(true);
      case "not-all": return chosen.includes(false);
      case "two": return chosen.filter(Boolean).length === 2;
      case "differ": return ![0, 1, 2].some((colour) => chosen[colour] && chosen[colour + 3]);
      default: return true;
    }
  }

  chosen(stage) {
    return this.boards[stage].choices.filter((id) => this.on.has(id));
  }

  broken(stage) {
    return this.boards[stage].demands.filter(([, rule, members]) => !this.isMet(rule, members));
  }

  // Into how many pieces the chosen edges of a Hamiltonian Cycle board part its vertices.
  pieces(stage) {
    const left = new Set(this.boards[stage].demands.map(([, , edges]) => edges));
    let count = 0;
    for (const start of left) {
      const reached = new Set(start.filter((id) => this.on.has(id)));
      left.delete(start);
      for (const id of reached) {
        for (const edges of [...left].filter((edges) => edges.includes(id))) {
          left.delete(edges);
          for (const next of edges) if (this.on.has(next)) reached.add(next);
        }
      }
      count++;
    }
    return count;
  }

  // All choices as one short word, for the page's address, and back.
  get packed() {
    return [...this.on].reduce((bits, id) => bits | (1n << BigInt(id)), 0n).toString(16);
  }

  set packed(word) {
    const bits = /^[0-9a-f]+$/.test(word ?? "") ? BigInt(`0x${word}`) : 0n;
    if (!bits) return this.load(0, []);
    this.boards.forEach(({ choices }, stage) => {
      for (const id of choices) this.put(id, (bits >> BigInt(id)) & 1n);
      this.settle(stage);
    });
  }

  // The demands that these parts of one board take part in.
  touching(ids) {
    const { demands, problem } = this.boards[this.stageOf.get(ids[0])];
    const drawn = demands.filter(([, rule]) => problem !== "clique" || rule === "always");
    return drawn.filter(([, , members]) => members.some((id) => ids.includes(id))).map(([id]) => id);
  }

  // These parts, the demands on them, and all that they come from or give rise to.
  related(ids) {
    const stage = this.stageOf.get(ids[0]);
    const touching = this.touching(ids);
    // A variable's clauses would bring their whole triangles with them.
    const isFormula = this.boards[stage].problem === "sat";
    const start = isFormula ? ids : [...ids, ...touching];
    const [forward, backward] = [new Set(start), new Set(start)];
    for (const links of this.links.slice(stage)) {
      for (const [source, target] of links) if (forward.has(source)) forward.add(target);
    }
    for (const links of this.links.slice(0, stage).reverse()) {
      for (const [source, target] of links) if (backward.has(target)) backward.add(source);
    }
    const inside = [...this.members]
      .filter(([, members]) => isFormula && members.length && members.every((id) => forward.has(id)))
      .map(([id]) => id);
    return new Set([...forward, ...backward, ...touching, ...inside]);
  }
}
