// The tree that a run's steps span, and what has become of each node after any of them.
class SearchTree {
  nodes = [];
  roots = [];
  #byKey = new Map();
  #choices = []; // of a constraint search, the nodes of the latest choice at each depth
  #deadEnds = 0;

  constructor(run) {
    this.run = run;
    const place = { path: this.#placePathStep, game: this.#placeGameStep, constraint: this.#placeConstraintStep }[run.kind];
    // For each step, its node and those that it adds or skips.
    this.touched = run.trace.map((step, index) => ({ added: [], skipped: [], ...place.call(this, step, index) }));
    this.answerTips = this.#findAnswer();
    if (run.kind === "game") this.#inferSides();
  }

  // `born` is the first frame that shows the node.
  #newNode(parent, state, born, backward) {
    const node = { state, parent, born, backward, depth: parent ? parent.depth + 1 : 0, children: [] };
    (parent?.children ?? this.roots).push(node);
    this.nodes.push(node);
    return node;
  }

  #child(parent, state, born, backward) {
    const known = (parent?.children ?? this.roots).find((node) => node.state === state && node.backward === backward);
    return known ?? this.#newNode(parent, state, born, backward);
  }

  #placePathStep(step, index) {
    // A path search may meet one state many times. These five facts tell its nodes apart.
    const keyOf = (depth, parent, { state, g }) => JSON.stringify([step.backward, depth, parent, state, g]);
    const node = this.#byKey.get(keyOf(step.depth, step.parent, step)) ?? this.#child(undefined, step.state, index, step.backward);
    const added = step.added.map((successor) => {
      const made = this.#child(node, successor.state, index, step.backward);
      this.#byKey.set(keyOf(made.depth, step.state, successor), made);
      return made;
    });
    return { node, added };
  }

  #placeGameStep(step, index) {
    const node = this.#child(this.#byKey.get(step.parent), step.state, index);
    node.side = step.side;
    this.#byKey.set(step.state, node);
    return { node, skipped: (step.skipped ?? []).map((move) => this.#child(node, `${step.state} ${move}`.trim(), index)) };
  }

  #placeConstraintStep(step, index) {
    const choices = this.#choices;
    if (step.event === "solution") return { node: choices.at(-1) };
    if (step.event === "backtrack") return { node: choices[step.depth] };
    choices.length = step.depth;
    const node = this.#newNode(choices.at(-1), step.state, index);
    node.variable = step.variable;
    node.choice = valueChosen(step, node.parent?.state);
    if (step.event === "dead-end") node.deadEnd = ++this.#deadEnds;
    else choices.push(node);
    return { node };
  }

  // The nodes at which the answer ends. A game's line grows the tree where the steps left it out.
  #findAnswer() {
    const { run } = this;
    if (run.kind === "game") {
      const tip = run.line.reduce((parent, state) => this.#child(parent, state, run.frames - 1), undefined);
      return tip ? [tip] : [];
    }
    const isSolution = (step) => step.event === "solution" && step.state === run.solution;
    const steps = run.kind === "path" ? stepsOnAnswer(run) : run.trace.filter(isSolution).slice(-1);
    return steps.map((step) => this.touched[run.trace.indexOf(step)].node);
  }

  // A node that no step visits has the side of the others on its level, if they agree.
  #inferSides() {
    const sides = [];
    for (const { depth, side } of this.nodes) {
      if (side) (sides[depth] ??= new Set()).add(side);
    }
    for (const node of this.nodes) {
      if (sides[node.depth]?.size === 1) [node.side] = sides[node.depth];
    }
  }

  // The first step of the iteration that has the step `last`. Each begins by taking the root again.
  #iterationStart(last) {
    const { kind, trace, isTwoWay } = this.run;
    if (kind === "constraint" || isTwoWay) return 0;
    let first = last;
    while (first > 0 && (trace[first].depth > 0 || trace[first].value !== undefined)) first -= 1;
    return first;
  }

  #apply(index) {
    const step = this.run.trace[index];
    const { node, added, skipped } = this.touched[index];
    if (step.event === "backtrack") return;
    const looks = { enter: "open", goal: "goal", meet: "goal", solution: "goal", "dead-end": "cut" };
    node.look = looks[step.event] ?? (step.backward ? "back" : "done");
    node.value = step.value ?? step.f;
    // A node that was cut off has a bound, not a value.
    const isTooLow = step.side === "min" || (step.side === "chance" && step.value <= step.alpha);
    node.relation = step.skipped && (isTooLow ? "≤" : "≥");
    if (step.event === "enter") node.window = { alpha: step.alpha ?? -Infinity, beta: step.beta ?? Infinity };
    else if (step.side && node.parent) narrowWindow(node.parent, step.value);
    added.forEach((child, place) => Object.assign(child, { look: "open", value: step.added[place].f }));
    skipped.forEach((child) => Object.assign(child, { look: "cut", value: undefined }));
  }

  // Gives each node the `look` and `value` that it has in a frame. Returns the node of the frame's
  // step, and the nodes to which lines lead: where the searches stand, or where the answer ends.
  seek({ index, isAnswer }) {
    const last = Math.min(index, this.touched.length - 1);
    for (const node of this.nodes) node.look = node.value = node.relation = undefined;
    const tips = new Map();
    for (let earlier = Math.max(0, this.#iterationStart(last)); earlier <= last; earlier += 1) {
      this.#apply(earlier);
      tips.set(this.run.trace[earlier].backward, this.touched[earlier].node);
    }
    if (!isAnswer) return { current: this.touched[last].node, tips: [...tips.values()] };
    if (this.run.kind === "game" && this.answerTips.length > 0) {
      for (const node of lineTo(this.answerTips[0])) node.look = "goal";
      this.roots[0].value = this.run.value;
    }
    return { tips: this.answerTips };
  }
}

function narrowWindow({ side, window }, valueOfChild) {
  if (side === "max") window.alpha = Math.max(window.alpha, valueOfChild);
  if (side === "min") window.beta = Math.min(window.beta, valueOfChild);
}

// From a node up to its root.
function lineTo(node) {
  const line = [];
  for (; node; node = node.parent) line.push(node);
  return line;
}

