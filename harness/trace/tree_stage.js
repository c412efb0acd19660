// A search on its own tree.
const LABELLED_NODE = 26; // the pixels that a node needs each way to hold a number
const LEVEL_GUTTER = 52;
const MOST_SEPARATE_NODES = 1200;

// Lays out the nodes below `roots` that `includes` accepts: leaves side by side, and each parent
// over its children. A tree from the goal hangs upside down below the one from the start.
function layOutTree(run, roots, includes, box) {
  const childrenOf = (node) => node.children.filter(includes);
  const nodes = [];
  for (const waiting = roots.filter(includes).reverse(); waiting.length > 0;) {
    nodes.push(waiting.pop());
    waiting.push(...childrenOf(nodes.at(-1)).reverse());
  }
  const left = run.kind === "path" ? 0 : LEVEL_GUTTER;
  const level = (node) => node.depth - roots[0].depth;
  const halves = [false, true].map((backward) => nodes.filter((node) => Boolean(node.backward) === backward));
  const leaves = halves.map((half) => half.filter((node) => childrenOf(node).length === 0));
  const levels = halves.reduce((sum, half) => sum + Math.max(0, range(half.map(level))[1] + 1), 0);
  const rise = Math.min(120, (box.height - 12) / levels);
  const gap = (box.width - left - 8) / Math.max(leaves[0].length, leaves[1].length);

  const xs = new Map(leaves.flatMap((half) => half.map((leaf, index) => [leaf, left + 4 + ((index + 0.5) * (box.width - left - 8)) / half.length])));
  for (const node of [...nodes].reverse()) {
    if (!xs.has(node)) xs.set(node, (xs.get(childrenOf(node)[0]) + xs.get(childrenOf(node).at(-1))) / 2);
  }
  const y = (node) => box.top + 6 + rise * ((node.backward ? levels - 1 - level(node) : level(node)) + 0.5);
  return { nodes, gap, rise, at: new Map(nodes.map((node) => [node, [xs.get(node), y(node)]])), isLabelled: Math.min(gap, rise) >= LABELLED_NODE };
}

// A square for max, a diamond for chance, and otherwise a circle.
function drawShape(group, side, r) {
  if (side === "max") return draw(group, "rect", { x: -r, y: -r, width: 2 * r, height: 2 * r, rx: r / 8 });
  if (side === "chance") return draw(group, "path", { d: `M0 ${-1.3 * r}L${1.3 * r} 0L0 ${1.3 * r}L${-1.3 * r} 0z` });
  return draw(group, "circle", { r });
}

// Names a level by who moves there, or by its variable, if all of its nodes agree on that.
function drawLevels(svg, run, layout) {
  if (run.kind === "path" || layout.rise < 13) return;
  const levels = new Map();
  for (const node of layout.nodes) {
    const y = layout.at.get(node)[1];
    const name = node.side ?? (node.variable ? `var. ${node.variable}` : "");
    if (name) levels.set(y, (levels.get(y) ?? new Set()).add(name));
  }
  for (const [y, names] of levels) {
    if (names.size === 1) draw(svg, "text", { class: "level faint", x: LEVEL_GUTTER / 2, y }, [...names][0]);
  }
}

// The words that fit beside a node: the move that leads to it, its state, or which end it is.
function drawCaptions(group, run, node, { gap, rise }, radius) {
  if (run.kind === "game" && node.parent && rise >= 2 * radius + 18) {
    const probability = probabilities.get(node.state);
    const text = probability === undefined ? lastMove(node.state) : `${gap >= 50 ? "p = " : ""}${short(Number(probability.toPrecision(2)))}`;
    draw(group, "text", { class: "label faint", x: 5 + 3.5 * text.length, y: -radius - 9 }, text);
  }
  if (run.kind === "path" && rise >= 2 * radius + 14 && node.state.length <= SHORT_STATE && gap >= 7 * node.state.length + 4) draw(group, "text", { class: "label", y: radius + 8 }, node.state);
}

function nodeText(run, node) {
  if (run.kind === "constraint") return (node.look === "cut" && !node.choice ? "×" : node.choice.split("=").at(-1)).slice(0, 3);
  if (node.look === "cut") return "×";
  if (run.measure === "depth" && run.kind === "path") return String(node.depth);
  return (node.relation ?? "") + brief(node.value);
}

// Writes α and β beside each node that is being searched.
function drawWindows(parent, size, { nodes, at }, radius) {
  for (const node of nodes.filter(({ look }) => look === "open")) {
    const text = `α=${brief(node.window.alpha)} β=${brief(node.window.beta)}`;
    const [x, y] = at.get(node);
    const offset = 1.3 * radius + 3.7 * text.length + 4;
    const fitsRight = x + 2 * offset - radius < size.width;
    draw(parent, "text", { class: "label", x: x + (fitsRight ? offset : -offset), y: fitsRight ? y : y + radius + 8 }, text);
  }
}

const linkTo = (node, at) => (at.has(node.parent) ? polyline([at.get(node.parent), at.get(node)]) : "");

// Gives each node elements of its own. Returns the function that brings them up to date.
function drawNodes(below, above, run, layout, radius) {
  const { nodes, at, isLabelled } = layout;
  const parts = nodes.map((node) => {
    const group = draw(above, "g", { transform: `translate(${at.get(node)})` });
    drawShape(group, node.side, radius);
    draw(group, "title", {}, node.state);
    if (isLabelled) drawCaptions(group, run, node, layout, radius);
    return { node, group, link: draw(below, "path", { d: linkTo(node, at) }), text: isLabelled && draw(group, "text", { class: "name" }) };
  });
  return (current) => {
    for (const { node, group, link, text } of parts) {
      setClass(link, `link ${node.look ?? "unseen"}`);
      setClass(group, placeClass(node, node === current));
      if (text) text.textContent = nodeText(run, node);
    }
  };
}

// The same for thousands of nodes, as dots. One path holds all that look alike, since a browser
// takes too long over so many elements.
function drawDots(below, above, run, { nodes, at }, radius) {
  const rounded = new Map([...at].map(([node, point]) => [node, point.map((part) => part.toFixed(1))]));
  const parts = nodes.map((node) => ({ node, link: linkTo(node, rounded), dot: `M${rounded.get(node)}h0` }));
  const links = draw(below, "path", { class: "link" });
  const dots = ["open", "done", "back", "cut", "goal"].map((look) => [look, draw(above, "path", { class: `dots ${look}`, "stroke-width": 2 * radius })]);
  const now = draw(above, "path", { class: "dots now", "stroke-width": 9 });
  return (current) => {
    const seen = parts.filter(({ node }) => node.look);
    links.setAttribute("d", seen.map(({ link }) => link).join(""));
    for (const [look, path] of dots) path.setAttribute("d", seen.map(({ node, dot }) => (node.look === look ? dot : "")).join(""));
    now.setAttribute("d", current ? `M${at.get(current)}h0` : "");
  };
}

// Returns the function that shows a frame on the tree.
function drawTree(svg, size, run, layout) {
  const { nodes, at, isLabelled } = layout;
  const radius = isLabelled ? Math.min(17, 0.46 * layout.gap, Math.max(12, 0.3 * layout.rise)) : clamp(0.4 * Math.min(layout.gap, layout.rise), 2, 9);
  const layer = draw(svg, "g", { class: radius > 4 ? "" : "dense" });
  drawLevels(layer, run, layout);
  const [links, line, places, notes] = ["g", "path", "g", "g"].map((tag) => draw(layer, tag));
  const updateNodes = (nodes.length > MOST_SEPARATE_NODES ? drawDots : drawNodes)(links, places, run, layout, radius);
  const drawEnd = (name, node) => {
    const [x, y] = at.get(node);
    drawTag(notes, name, [x + (x < size.width - 70 ? 1 : -1) * (radius + 22), y], size);
  };
  return (frame, { current, tips }) => {
    updateNodes(current);
    const paths = tips.map((tip) => lineTo(tip).filter((node) => at.has(node)).map((node) => at.get(node)));
    setAttributes(line, { class: lineClass(frame), "stroke-width": 2.5, d: paths.map(polyline).join("") });
    notes.replaceChildren();
    if (isLabelled && run.hasWindows) drawWindows(notes, size, layout, radius);
    if (run.kind !== "path") return;
    nodes.filter((node) => !node.parent).forEach((root) => drawEnd(root.backward ? "goal" : "start", root));
    if (frame.isAnswer && tips.length === 1 && tips[0].parent) drawEnd("goal", tips[0]);
  };
}

// A node with its children, and with its parent and siblings if those fit too.
function layOutCloseUp(run, node, box) {
  const isChild = (other) => other.look && other.parent === node;
  const choices = [
    [node.parent, (other) => other === node.parent || (other.look && other.parent === node.parent) || isChild(other)],
    [node.parent, (other) => other === node.parent || other === node || isChild(other)],
    [node, (other) => other === node || isChild(other)],
  ];
  const layouts = choices.filter(([top]) => top).map(([top, includes]) => layOutTree(run, [top], includes, box));
  return layouts.find((layout) => layout.isLabelled) ?? layouts.at(-1);
}

// A path that the steps never reached is known only by its moves, or by the names along it.
function drawMoves(holder, run) {
  const MOST_SHOWN = 120;
  const words = run.solution.split(" ");
  const moves = words.length === 1 && run.solution.length === run.length ? [...run.solution] : words;
  const hidden = moves.length - MOST_SHOWN;
  if (hidden > 0) moves.splice(MOST_SHOWN / 2, hidden, `${hidden.toLocaleString("en")} more`);
  const list = add(holder, "ol", "", "moves");
  for (const move of ["start", ...moves, "goal"]) add(add(list, "li"), "span", move);
}

// A tree that is too large to label is laid out anew each time that the steps double, so that its
// first steps can be read. After those it is an overview, with a close-up of the step below it.
function treeStage(holder, size, run, tree) {
  const whole = { ...size, top: 0 };
  const closeUpHeight = run.kind === "constraint" ? 0 : Math.min(165, 0.48 * size.height);
  const closeUpBox = { width: size.width, top: size.height - closeUpHeight, height: closeUpHeight };
  const layOutUpTo = (horizon, box) => layOutTree(run, tree.roots, (node) => node.born < horizon, box);
  const fitsWhole = layOutUpTo(Infinity, whole).isLabelled;
  let drawn;

  function redraw(horizon, isAnswer) {
    holder.replaceChildren();
    const svg = canvas(holder, size, "tree");
    let layout = layOutUpTo(horizon, whole);
    const hasCloseUp = !layout.isLabelled && closeUpHeight > 0 && !isAnswer;
    if (hasCloseUp) {
      layout = layOutUpTo(horizon, { ...whole, height: closeUpBox.top });
      draw(svg, "path", { class: "link", d: `M0 ${closeUpBox.top}h${size.width}` });
      draw(svg, "text", { class: "faint", x: size.width - 32, y: closeUpBox.top + 10 }, "close-up");
    }
    return { horizon, isAnswer, update: drawTree(svg, size, run, layout), closeUp: hasCloseUp && draw(svg, "g", { class: "close-up" }) };
  }

  return (frame, marks) => {
    if (frame.isAnswer && run.kind === "path" && run.status === "solved" && marks.tips.length === 0) {
      drawn = undefined;
      holder.replaceChildren();
      drawMoves(holder, run);
      return;
    }
    const horizon = fitsWhole || frame.isAnswer ? Infinity : 2 ** Math.max(2, Math.ceil(Math.log2(frame.index + 1)));
    if (drawn?.horizon !== horizon || drawn.isAnswer !== frame.isAnswer) drawn = redraw(horizon, frame.isAnswer);
    drawn.update(frame, marks);
    if (!drawn.closeUp) return;
    drawn.closeUp.replaceChildren();
    drawTree(drawn.closeUp, size, run, layOutCloseUp(run, marks.current, closeUpBox))(frame, marks);
  };
}

