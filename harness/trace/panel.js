// One run's part of the page.
const hasCities = (run) => run.kind === "local" && scene.places.length > 0;

function stageOf(run, tree) {
  if (run.kind === "local") return hasCities(run) ? tourStage : curveStage;
  if (run.kind === "path" && scene.rows.length > 0) return mapStage;
  if (run.kind === "path" && scene.places.length > 0) return graphStage;
  return tree.nodes.length > 0 ? treeStage : () => () => {};
}

// Pairs of a swatch's class and its meaning.
function legendOf(run, stage) {
  if (run.kind === "local") {
    const tour = hasCities(run) ? [["city", "city"], ["stroke goal", "the answer"]] : [];
    return [["now", "this step"], ["stroke done", "cost"], ["stroke goal", "best so far"], ...tour];
  }
  if (run.kind === "constraint") {
    return [["now", "this step"], ["done", "a value that broke no constraint"], ["cut", "dead end"], ["goal", "solution"], ["", "A node shows the value tried."]];
  }
  if (run.kind === "game") {
    const sides = ["max", "min", "chance"].filter((side) => run.trace.some((step) => step.side === side));
    const cut = run.trace.some((step) => step.skipped) ? [["cut", "skipped"]] : [];
    return [...sides.map((side) => [`shape ${side}`, side]), ["now", "this step"], ["open", "being searched"], ["done", "has its value"], ...cut, ["goal", "best play"], ["", "A node shows its value, and a link its move."]];
  }
  const back = run.isTwoWay ? [["back", "expanded backward"]] : [];
  const scenery = stage === mapStage ? ["wall", "wall"] : ["", stage === graphStage ? "A link shows its cost." : `A node shows its ${run.measure}.`];
  return [["now", "this step and its path"], ["open", "generated"], ["done", "expanded"], ...back, ["goal", "goal, and the answer"], scenery];
}

// How much of the panel's width the picture and the frontier need.
function detailWidth(run) {
  if (run.kind !== "path" && readBoard(pictures.values().next().value)?.rows.length <= 4) return "narrow";
  if (hasCities(run) || pictures.size > 0) return "wide";
  if (run.kind !== "path") return "none";
  return tracedNodes.some(({ state, f }) => state.length > SHORT_STATE || f >= 1000) ? "wide" : "narrow";
}

class Panel {
  constructor(parent, run) {
    this.run = run;
    this.tree = run.kind === "local" ? undefined : new SearchTree(run);
    this.stage = stageOf(run, this.tree);
    const section = add(parent, "section", "", run.kind);
    const heading = add(section, "header");
    add(heading, "h2", [run.algorithm, run.heuristic].join(" ").trim());
    add(heading, "span", tellCounters(run), "note");
    add(heading, "p", run.summary, "note");
    this.told = add(section, "p", "", "told");
    this.told.setAttribute("aria-live", "polite");
    this.view = add(section, "div", "", `view ${detailWidth(run)}`);
    this.holder = add(this.view, "div", "", "stage");
    this.detail = add(this.view, "div", "", "detail");
    const legend = add(section, "p", "", "legend note");
    if (run.trace.length > 0) legendOf(run, this.stage).forEach(([look, text]) => add(legend, "span", text, look));
    const glossary = add(section, "dl", "", "glossary note");
    for (const [name, meaning] of run.glossary) {
      add(glossary, "dt", name);
      add(glossary, "dd", meaning);
    }
  }

  clear() {
    for (const part of [this.told, this.holder, this.detail]) part.replaceChildren();
  }

  // Draws the stages at the size that the page's layout gives them.
  build() {
    const size = { width: this.holder.clientWidth, height: this.holder.clientHeight };
    this.room = { width: this.detail.clientWidth, height: size.height };
    this.isStacked = this.detail.offsetTop > this.holder.offsetTop;
    this.showStage = this.stage(this.holder, size, this.run, this.tree);
    if (hasCities(this.run)) this.showCurve = curveStage(this.detail, { ...this.room, height: Math.min(size.height, 0.7 * this.room.width) }, this.run);
    this.index = undefined;
  }

  // A run that has ended stays at its answer.
  show(number) {
    const { run } = this;
    const index = Math.min(number, run.frames) - 1;
    if (index === this.index) return;
    this.index = index;
    const frame = { index, step: run.trace[index], isAnswer: index === run.frames - 1 };
    const marks = this.tree?.seek(frame);
    frame.state = frame.isAnswer ? this.#answerState(marks) : frame.step.state;
    this.told.textContent = sentences(
      frame.step && `Step ${(index + 1).toLocaleString("en")}. ${tellStep(run, index, this.tree)}`,
      !frame.step && run.omission,
      frame.isAnswer && tellAnswer(run),
    );
    this.showStage(frame, marks);
    if (this.showCurve) this.showCurve(frame);
    else this.#showDetail(frame, marks);
  }

  // The state to picture with the answer. A path that no step reached is shown from its start.
  #answerState(marks) {
    const { run } = this;
    if (run.kind === "path") return marks.tips[0]?.state ?? run.trace[0]?.state;
    if (run.kind === "game") return marks.tips[0]?.state ?? "";
    return run.status === "solved" ? run.solution : undefined;
  }

  #showDetail({ index, step, state, isAnswer }, marks) {
    const { run, detail, room } = this;
    detail.replaceChildren();
    if (pictures.has(state)) {
      const before = isAnswer ? undefined : run.kind === "local" ? run.trace[index - 1] : marks.current.parent;
      if (isAnswer && run.kind === "path" && marks.tips.length === 0) add(detail, "p", "The start:", "note");
      showPicture(detail, run, state, before?.state, step?.frontier ? { ...room, height: 0.45 * room.height } : room);
    }
    if (step?.frontier) showFrontier(detail, run, step, this.isStacked ? Infinity : this.holder.getBoundingClientRect().bottom);
  }
}

