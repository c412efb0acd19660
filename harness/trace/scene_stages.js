// Path searches on their map or graph.

// A state looks like the most telling of its nodes.
function nodesByState(tree) {
  const order = ["open", "done", "back", "goal"];
  const shown = new Map();
  for (const node of tree.nodes) {
    if (node.look && order.indexOf(node.look) >= order.indexOf(shown.get(node.state)?.look)) shown.set(node.state, node);
  }
  return shown;
}

// The paths to draw in a frame, each as its states from the far end back.
function pathsOf(run, frame, tips) {
  return frame.isAnswer ? [[...run.line].reverse()] : tips.map((tip) => lineTo(tip).map((node) => node.state));
}

const lineClass = (frame) => (frame.isAnswer ? "line answer" : "line");

function mapStage(holder, size, run, tree) {
  const [columns, rows] = [scene.rows[0].length, scene.rows.length];
  const scale = Math.min(size.width / columns, size.height / rows);
  const corner = [(size.width - scale * columns) / 2 - scale * scene.left, (size.height - scale * rows) / 2 - scale * scene.top];
  const svg = canvas(holder, size, "map");
  const map = draw(svg, "g", { transform: `translate(${corner}) scale(${scale})` });
  draw(map, "rect", { class: "link", x: scene.left, y: scene.top, width: columns, height: rows, "stroke-width": 1 / scale });
  const wallsOf = (row, y) => [...row.matchAll(/@+/g)].map(({ index, 0: { length } }) => `M${scene.left + index} ${scene.top + y}h${length}v1h-${length}z`);
  draw(map, "path", { class: "wall", d: scene.rows.flatMap(wallsOf).join("") });

  const centre = (state) => state.split(" ").map((part) => Number(part) + 0.5);
  const cells = new Map();
  for (const state of new Set(tree.nodes.map((node) => node.state))) {
    const [x, y] = centre(state);
    cells.set(state, draw(map, "rect", { x: x - 0.47, y: y - 0.47, width: 0.94, height: 0.94 }));
  }
  const line = draw(map, "path", { "stroke-width": clamp(0.25 * scale, 2.5, 5) / scale });

  const radius = clamp(0.4 * scale, 5, 14);
  const pixel = (state) => centre(state).map((part, axis) => corner[axis] + scale * part);
  for (const [name, state] of [["start", run.start.split(" ").slice(0, 2).join(" ")], ["goal", scene.target]]) {
    const [cx, cy] = pixel(state);
    const isInSight = cx >= 0 && cx <= size.width && cy >= 0 && cy <= size.height;
    draw(svg, "circle", { class: `ring ${name}`, cx, cy, r: radius });
    drawTag(svg, isInSight ? name : `${name} is this way`, [cx, cy + (cy < radius + 18 ? 1 : -1) * (radius + 9)], size);
  }

  return (frame, { current, tips }) => {
    const shown = nodesByState(tree);
    for (const [state, cell] of cells) setClass(cell, placeClass(shown.get(state), state === current?.state));
    setAttributes(line, { class: lineClass(frame), d: pathsOf(run, frame, tips).map((path) => polyline(path.map(centre))).join("") });
  };
}

// Stress majorisation (Gansner, Koren and North 2004) on the number of links between places.
function arrange({ places, links, target }) {
  const count = places.length;
  const hops = places.map((_, from) => places.map((_, to) => (from === to ? 0 : Infinity)));
  for (const [from, to] of links) hops[from][to] = hops[to][from] = 1;
  for (let via = 0; via < count; via += 1) {
    for (const row of hops) row.forEach((known, to) => { row[to] = Math.min(known, row[via] + hops[via][to]); });
  }
  const apart = range(hops.flat().filter(Number.isFinite))[1] + 1;
  const pole = places.findIndex((place) => place.state === target);
  const points = places.map((_, index) => [-Math.min(hops[pole][index], apart), Math.sin(2.4 * index)]);
  for (let round = 0; round < 200 && count > 1; round += 1) {
    points.forEach((point, index) => {
      const sum = [0, 0, 0];
      points.forEach((other, place) => {
        if (place === index) return;
        const wanted = Math.min(hops[index][place], apart);
        const stretch = wanted / (Math.hypot(point[0] - other[0], point[1] - other[1]) || 1);
        for (const axis of [0, 1]) sum[axis] += (other[axis] + stretch * (point[axis] - other[axis])) / wanted ** 2;
        sum[2] += 1 / wanted ** 2;
      });
      points[index] = [sum[0] / sum[2], sum[1] / sum[2]];
    });
  }
  return points;
}

// Of parallel links only the cheapest is drawn. Returns where each one's cost belongs.
function drawLinks(svg, points, radius) {
  const costs = new Map();
  for (const [from, to, cost] of scene.links) costs.set(`${from} ${to}`, Math.min(cost, costs.get(`${from} ${to}`) ?? cost));
  const labels = [];
  for (const [ends, cost] of costs) {
    const [from, to] = ends.split(" ").map(Number);
    const bothWays = costs.get(`${to} ${from}`) === cost;
    if (bothWays && from > to) continue;
    const [[x1, y1], [x2, y2]] = [points[from], points[to]];
    draw(svg, "line", { class: "link", x1, y1, x2, y2 });
    const turn = `translate(${x2} ${y2}) rotate(${(Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI}) translate(${-radius} 0)`;
    if (!bothWays) draw(svg, "path", { class: "arrow", d: `M0 0l${-radius / 1.5} ${radius / 4}v${-radius / 2}z`, transform: turn });
    const along = bothWays ? 0.5 : 0.62;
    if (Math.hypot(x2 - x1, y2 - y1) > 2 * radius + 24) labels.push({ cost, x: x1 + along * (x2 - x1), y: y1 + along * (y2 - y1) });
  }
  return labels;
}

function graphStage(holder, size, run, tree) {
  // The side of the square that each place has to itself decides which labels there is room for.
  const room = Math.sqrt((size.width * size.height) / scene.places.length);
  const [hasNames, hasValues] = [room >= 55, room >= 100];
  const radius = hasNames ? clamp(room / 9, 10, 17) : clamp(room / 8, 2, 6);
  scene.positions ??= scene.places[0].position ? scene.places.map((place) => place.position) : arrange(scene);
  const points = fitPositions(scene.positions, size, radius + 22);
  const pointOf = new Map(scene.places.map(({ state }, index) => [state, points[index]]));

  const svg = canvas(holder, size, "graph");
  const costs = drawLinks(svg, points, radius);
  const line = draw(svg, "path", { "stroke-width": clamp(radius / 4, 2.5, 4) });
  if (hasValues && costs.length <= 100) costs.forEach(({ cost, x, y }) => draw(svg, "text", { class: "label faint", x, y }, brief(cost)));
  const groups = new Map();
  for (const [state, point] of pointOf) {
    const group = draw(svg, "g", { transform: `translate(${point})` });
    draw(group, "circle", { r: radius });
    draw(group, "title", {}, state);
    groups.set(state, group);
  }

  const values = new Map();
  const ends = new Map([[run.trace[0]?.state, "start"], [scene.target, "goal"]]);
  for (const [state, [x, y]] of pointOf) {
    const nameFits = hasNames && state.length <= radius / 5;
    if (nameFits) draw(groups.get(state), "text", { class: "name" }, state);
    if (ends.has(state)) draw(svg, "circle", { class: `ring ${ends.get(state)}`, cx: x, cy: y, r: radius + 3 });
    const caption = [hasNames && !nameFits && abridged(state, 16), ends.get(state)].filter(Boolean).join(": ");
    if (caption) drawTag(svg, caption, [x, y + radius + 11], size).classList.toggle("tag", ends.has(state));
    if (hasValues) values.set(state, draw(svg, "text", { class: "label", x: clamp(x, 30, size.width - 30), y: y - radius - 11 }));
  }

  return (frame, { current, tips }) => {
    const shown = nodesByState(tree);
    for (const [state, group] of groups) setClass(group, placeClass(shown.get(state), state === current?.state));
    for (const [state, label] of values) {
      const node = shown.get(state);
      label.textContent = !node ? "" : run.measure === "depth" ? `depth ${node.depth}` : `${run.measure} = ${brief(node.value)}`;
    }
    setAttributes(line, { class: lineClass(frame), d: pathsOf(run, frame, tips).map((path) => polyline(path.map((state) => pointOf.get(state)))).join("") });
  };
}

