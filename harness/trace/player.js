// A panel for each run, and the controls that move them all.
const { scene, pictures, runs } = JSON.parse(document.getElementById("data").textContent);
const isGame = runs.some((run) => run.trace[0]?.side);
const control = (id) => document.getElementById(id);

function add(parent, tag, text = "", className = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text, className }));
}

// Rows of equally many short words are a board, and what follows them is its caption.
function showPicture(parent, picture) {
  const rows = picture.trimEnd().split("\n").map((row) => row.trim().split(/\s+/));
  const cells = rows.filter((row) => row.length === rows[0].length && row.every((word) => word.length <= 2));
  if (cells.length < Math.max(2, rows.length - 1) || picture.includes("=")) return add(parent, "pre", picture);
  const table = add(parent, "table", "", "board");
  if (cells.length < rows.length) add(table, "caption", rows.at(-1).join(" "));
  for (const row of cells) {
    const line = add(table, "tr");
    for (const word of row) add(line, "td", word === "_" || word === "." ? "" : word);
  }
  return table;
}

function showFrontier(parent, step) {
  const table = add(add(parent, "div", "", "scroll"), "table", "", "frontier");
  const titles = [`frontier: ${step.frontier_size.toLocaleString("en")}`, "g", "h", "f"];
  [titles, ...step.frontier.map((node) => [node.state, ...[node.g, node.h, node.f].map(short)])].forEach((row, index) => {
    const line = add(table, "tr");
    row.forEach((text, column) => add(line, index === 0 ? "th" : "td", text, column > 0 ? "number" : ""));
  });
}

function tell(step) {
  if (step.cost !== undefined) return `After ${step.depth.toLocaleString("en")} priced moves the cost is ${short(step.cost)}, and the best so far ${short(step.best)}.`;
  if (!step.side && step.g === undefined) {
    const verb = { start: "Starts from", assign: "Assigns", "dead-end": "Meets a dead end at", solution: "Finds the solution" }[step.event];
    return `${verb} ${step.state.slice(0, 200) || "nothing"}${step.variable && step.event !== "solution" ? `, choosing variable ${step.variable}` : ""}.`;
  }
  if (!step.side) {
    const verb = { expand: "Expands", goal: "Reaches the goal", limit: "Stops at the limit at", meet: "The searches meet at" }[step.event];
    const bound = step.bound === undefined ? "" : `; the bound is ${short(step.bound)}`;
    return `${verb} ${step.state}${step.backward ? ", from the goal" : ""}: g = ${short(step.g)}, h = ${short(step.h)}, f = ${short(step.f)}${bound}.`;
  }
  const node = `${step.side} node ${step.depth === 0 ? "at the root" : `after ${step.state}`}`;
  const bounds = `(${short(step.alpha) || "−∞"}, ${short(step.beta) || "∞"})`;
  return {
    enter: `Enters the ${node} with the window ${bounds}.`,
    leaf: `Reads ${short(step.value)} at the leaf ${step.depth === 0 ? "that is the root" : `after ${step.state}`}.`,
    known: `Knows ${short(step.value)} for the ${node} without searching it.`,
    return: `Returns ${short(step.value)} from the ${node}.`,
    "cut-off": `Cuts off the ${node} at ${short(step.value)} with the window ${bounds}, and skips ${step.skipped?.join(", ")}.`,
  }[step.event];
}

function outcome(run) {
  const parts = [run.status];
  if (run.cost !== undefined) parts.push(`cost ${short(run.cost)} (${run.optimal ? "optimal" : "not proved optimal"})`);
  if (run.value !== undefined) parts.push(`value ${short(run.value)}`);
  const work = run.counters?.expanded ?? run.counters?.nodes;
  if (work !== undefined) parts.push(`${work.toLocaleString("en")} ${run.counters.expanded === undefined ? "nodes" : "expanded"}`);
  if (run.note) parts.push(run.note);
  if (run.trace_truncated) parts.push(`only the first ${run.trace.length.toLocaleString("en")} steps are here (see --trace-steps)`);
  return parts.join("; ");
}

function stageFor(steps) {
  if (steps[0].cost !== undefined) return curveStage(steps, scene);
  const tree = new SearchTree(steps);
  const [svg, update] = scene.rows.length > 0 ? mapStage(tree, scene) : scene.places.length > 0 ? graphStage(tree, scene) : treeStage(tree, isGame);
  return [svg, (index) => update(tree.seek(index))];
}

// Returns the function that shows a step. A run that has ended stays at its last one.
function makePanel(run) {
  const section = add(control("runs"), "section");
  add(section, "h2", [run.algorithm, run.heuristic].join(" ").trim());
  add(section, "p", outcome(run), "note");
  if (run.trace.length === 0) return () => {};
  const [svg, update] = stageFor(run.trace);
  section.append(svg);
  const told = add(section, "p", "", "told");
  const detail = add(section, "div", "", "detail");
  return (number) => {
    const index = Math.min(number, run.trace.length) - 1;
    const step = run.trace[index];
    update(index);
    told.textContent = `Step ${index + 1}. ${tell(step)}`;
    detail.replaceChildren();
    if (Object.hasOwn(pictures, step.state)) showPicture(detail, pictures[step.state]);
    if (step.frontier) showFrontier(detail, step);
  };
}

function legendFor(step = {}) {
  if (step.side) return { now: "this step", open: "being searched", done: "has its value", cut: "cut off" };
  if (step.cost !== undefined) return { now: "this step", goal: "best so far" };
  if (step.g === undefined) return { now: "this step", done: "consistent", cut: "dead end", goal: "solution" };
  return { now: "this step and its path", open: "generated", done: "expanded", goal: "goal" };
}

const legend = Object.assign({}, ...runs.map((run) => legendFor(run.trace[0])));
if (runs.some((run) => run.trace.some((step) => step.backward))) legend.back = "expanded from the goal";
for (const [look, text] of Object.entries(legend)) add(control("legend"), "span", text, look);
control("legend").append(isGame ? "Values are for the side that moves at the root." : "Arrow keys step.");

const panels = runs.map(makePanel);
const total = Math.max(1, ...runs.map((run) => run.trace.length));
let position = 1;
let timer;

function go(number) {
  position = Math.min(Math.max(number, 1), total);
  control("position").value = position;
  control("count").textContent = `${position} of ${total}`;
  panels.forEach((show) => show(position));
  if (position === total) setPlaying(false);
}

function setPlaying(playing) {
  clearInterval(timer);
  const speed = Number(control("speed").value);
  const stride = Math.ceil(speed / 20);
  timer = playing ? setInterval(() => go(position + stride), (1000 * stride) / speed) : undefined;
  control("play").textContent = playing ? "Pause" : "Play";
}

const jump = (number) => { setPlaying(false); go(number); };
control("position").max = total;
control("speed").value = total > 400 ? 100 : total > 40 ? 10 : 2;
control("first").onclick = () => jump(1);
control("back").onclick = () => jump(position - 1);
control("step").onclick = () => jump(position + 1);
control("last").onclick = () => jump(total);
control("position").oninput = (event) => jump(Number(event.target.value));
control("speed").onchange = () => setPlaying(timer !== undefined);
control("play").onclick = () => {
  const starts = timer === undefined;
  if (starts && position === total) go(1);
  setPlaying(starts);
};
document.addEventListener("keydown", (event) => {
  const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (way && !event.target.matches?.("input, select")) jump(position + way);
});
go(Number(location.hash.slice(1)) || 1);
