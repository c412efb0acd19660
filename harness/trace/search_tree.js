// The tree that a run's steps span, and what has become of each node after any of them.
class SearchTree {
  constructor(steps) {
    this.steps = steps;
    this.nodes = [];
    this.roots = [];
    const byKey = new Map();
    // A path search may meet one state many times. These five tell its nodes apart.
    const keyOf = (backward, depth, parent, { state, g }) => JSON.stringify([!!backward, depth, parent ?? null, state, g ?? null]);
    const child = (parent, state, backward) => {
      const siblings = parent?.children ?? this.roots;
      let node = siblings.find((other) => other.state === state && other.backward === backward);
      if (!node) {
        node = { state, parent, backward, depth: parent ? parent.depth + 1 : 0, children: [] };
        siblings.push(node);
        this.nodes.push(node);
      }
      return node;
    };
    const byLine = new Map();
    const choices = [];
    this.touched = steps.map((step) => {
      if (!step.side && step.g === undefined) {
        // A constraint search: a solution is the node before it, and any other step a new one.
        if (step.event !== "solution") choices.splice(step.depth, Infinity, child(choices[step.depth - 1], step.state));
        return { node: choices.at(-1), added: [], skipped: [] };
      }
      if (step.side) {
        const node = child(byLine.get(step.parent), step.state);
        byLine.set(step.state, node);
        return { node, added: [], skipped: (step.skipped ?? []).map((move) => child(node, `${step.state} ${move}`.trim())) };
      }
      const node = byKey.get(keyOf(step.backward, step.depth, step.parent, step)) ?? child(undefined, step.state, step.backward);
      const added = step.added.map((one) => {
        const made = child(node, one.state, step.backward);
        byKey.set(keyOf(step.backward, made.depth, step.state, one), made);
        return made;
      });
      return { node, added, skipped: [] };
    });
  }

  // Marks each node with its `look` and `value`, and returns the nodes at which the searches stand.
  seek(last) {
    const forget = () => this.nodes.forEach((node) => { node.look = node.value = undefined; });
    const tips = new Map();
    let from = last;
    // Taking the root again begins a new iteration.
    const begins = (step) => step.depth === 0 && !step.backward && (step.side ? step.value === undefined : step.event !== "meet" && step.event !== "solution");
    while (from > 0 && !begins(this.steps[from])) from -= 1;
    if (this.roots.length > 1) from = 0;
    forget();
    for (let index = from; index <= last; index += 1) {
      const step = this.steps[index];
      const { node, added, skipped } = this.touched[index];
      node.look = step.event === "enter" ? "open" : step.backward ? "back" : "done";
      if (["goal", "meet", "solution"].includes(step.event)) node.look = "goal";
      if (step.event === "dead-end") node.look = "cut";
      node.value = step.value ?? step.f;
      added.forEach((one, place) => { one.look = "open"; one.value = step.added[place].f; });
      skipped.forEach((one) => { one.look = "cut"; });
      tips.set(step.backward, node);
    }
    const current = this.touched[last].node;
    if (current.look !== "goal") current.look = "now";
    return [...tips.values()];
  }
}

function lineTo(node) {
  const line = [];
  for (; node; node = node.parent) line.push(node);
  return line;
}

