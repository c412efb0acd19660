// The things that a search is drawn on. Each returns an SVG and a function that updates it.
const WIDTH = 640;

function draw(parent, tag, attributes = {}, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  parent?.append(element);
  return element;
}

const short = (number) => (number === undefined ? "" : String(Number(number.toPrecision(6))));
const brief = (number) => (number === undefined ? "" : String(Number(number.toFixed(2))));
const range = (values) => values.reduce(([low, high], value) => [Math.min(low, value), Math.max(high, value)], [Infinity, -Infinity]);
const pathThrough = (tips, at) => tips.map((tip) => `M${lineTo(tip).map(at).join("L")}`).join("");

// A state looks like the most telling of its nodes.
function nodesByState(tree) {
  const order = ["open", "done", "back", "now", "goal"];
  const shown = new Map();
  for (const node of tree.nodes) {
    if (node.look && order.indexOf(node.look) >= order.indexOf(shown.get(node.state)?.look)) shown.set(node.state, node);
  }
  return shown;
}

function mapStage(tree, scene) {
  const [width, height] = [scene.rows[0].length, scene.rows.length];
  const svg = draw(null, "svg", { class: "stage map", viewBox: `${scene.left} ${scene.top} ${width} ${height}` });
  const walls = scene.rows.flatMap((row, y) => [...row.matchAll(/@+/g)].map((run) => `M${scene.left + run.index} ${scene.top + y}h${run[0].length}v1h-${run[0].length}z`));
  draw(svg, "path", { class: "wall", d: walls.join("") });
  const centre = (state) => state.split(" ").map((part) => Number(part) + 0.5);
  const cells = new Map();
  for (const { state } of tree.nodes) {
    if (cells.has(state)) continue;
    const [x, y] = centre(state);
    cells.set(state, draw(svg, "g"));
    draw(cells.get(state), "rect", { x: x - 0.47, y: y - 0.47, width: 0.94, height: 0.94 });
  }
  const thickness = Math.max(0.2, Math.max(width, height) / 250);
  const [cx, cy] = centre(scene.target);
  draw(svg, "circle", { class: "target", cx, cy, r: 3 * thickness, "stroke-width": thickness });
  const line = draw(svg, "path", { class: "line", "stroke-width": thickness });
  return [svg, (tips) => {
    const shown = nodesByState(tree);
    for (const [state, cell] of cells) cell.setAttribute("class", `place ${shown.get(state)?.look ?? "unseen"}`);
    line.setAttribute("d", pathThrough(tips, (node) => centre(node.state)));
  }];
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

function graphStage(tree, scene) {
  const count = scene.places.length;
  const radius = count <= 15 ? 17 : count <= 60 ? 11 : count <= 400 ? 5 : 2.5;
  const margin = radius + 24;
  const raw = scene.places[0].position ? scene.places.map((place) => place.position) : arrange(scene);
  const [[left, right], [bottom, top]] = [0, 1].map((axis) => range(raw.map((point) => point[axis])));
  const scale = Math.min((WIDTH - 2 * margin) / (right - left || 1e-9), 420 / (top - bottom || 1e-9));
  const points = raw.map(([x, y]) => [WIDTH / 2 + (x - (left + right) / 2) * scale, margin + (top - y) * scale]);
  const svg = draw(null, "svg", { class: "stage", viewBox: `0 0 ${WIDTH} ${2 * margin + (top - bottom) * scale}`, "font-size": count <= 15 ? 14 : 10 });

  const costs = new Map();
  for (const [from, to, cost] of scene.links) costs.set(`${from} ${to}`, Math.min(cost, costs.get(`${from} ${to}`) ?? cost));
  const labels = draw(null, "g");
  for (const [ends, cost] of costs) {
    const [from, to] = ends.split(" ").map(Number);
    const bothWays = costs.get(`${to} ${from}`) === cost;
    if (bothWays && from > to) continue;
    const [[x1, y1], [x2, y2]] = [points[from], points[to]];
    draw(svg, "line", { class: "link", x1, y1, x2, y2 });
    const turn = `translate(${x2} ${y2}) rotate(${(Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI}) translate(${-radius} 0)`;
    if (!bothWays) draw(svg, "path", { class: "arrow", d: `M0 0l${-radius / 1.5} ${radius / 4}v${-radius / 2}z`, transform: turn });
    const along = bothWays ? 0.5 : 0.62;
    if (costs.size <= 100) draw(labels, "text", { class: "label cost", x: x1 + along * (x2 - x1), y: y1 + along * (y2 - y1) }, brief(cost));
  }
  const line = draw(svg, "path", { class: "line", "stroke-width": Math.max(2, radius / 4) });
  svg.append(labels);
  const places = scene.places.map(({ state }, index) => {
    const group = draw(svg, "g", { transform: `translate(${points[index]})` });
    draw(group, "circle", { r: radius });
    draw(group, "title", {}, state);
    if (state === scene.target) draw(group, "circle", { class: "target", r: radius + 3, "stroke-width": 2 });
    const fits = state.length <= 3;
    if (count <= 60) draw(group, "text", fits ? { class: "name" } : { class: "label", y: radius + 9 }, state.slice(0, 20));
    return { state, group, value: count <= 30 ? draw(group, "text", { class: "label", y: -radius - 10 }) : {} };
  });
  const pointOf = new Map(places.map(({ state }, index) => [state, points[index]]));
  return [svg, (tips) => {
    const shown = nodesByState(tree);
    for (const { state, group, value } of places) {
      group.setAttribute("class", `place ${shown.get(state)?.look ?? "unseen"}`);
      value.textContent = shown.has(state) ? `f=${brief(shown.get(state).value)}` : "";
    }
    line.setAttribute("d", pathThrough(tips, (node) => pointOf.get(node.state)));
  }];
}

// Leaves side by side, and each parent over its children. A tree from the goal hangs upside down.
function treeStage(tree, isGame) {
  const order = [];
  for (const waiting = [...tree.roots].reverse(); waiting.length > 0;) {
    order.push(waiting.pop());
    waiting.push(...[...order.at(-1).children].reverse());
  }
  const sides = [false, true].map((backward) => order.filter((node) => !!node.backward === backward));
  const leaves = sides.map((side) => side.filter((node) => node.children.length === 0));
  leaves.forEach((side) => side.forEach((leaf, index) => { leaf.x = ((index + 0.5) * WIDTH) / side.length; }));
  for (const node of [...order].reverse()) node.x ??= (node.children[0].x + node.children.at(-1).x) / 2;
  const levels = sides.map((side) => Math.max(0, range(side.map((node) => node.depth + 1))[1]));
  const rise = Math.min(80, 420 / (levels[0] + levels[1]));
  const height = rise * (levels[0] + levels[1]);
  const radius = Math.max(2, Math.min(16, (0.42 * WIDTH) / Math.max(leaves[0].length, leaves[1].length), 0.36 * rise));
  const at = (node) => [node.x, node.backward ? height - (node.depth + 0.5) * rise : (node.depth + 0.5) * rise];

  const svg = draw(null, "svg", { class: "stage tree", viewBox: `0 0 ${WIDTH} ${height}`, "font-size": Math.min(13, 1.1 * radius) });
  const links = order.map((node) => draw(svg, "path", { d: node.parent ? `M${at(node.parent)}L${at(node)}` : "", "stroke-width": radius > 4 ? 1 : 0.5 }));
  const line = draw(svg, "path", { class: "line", "stroke-width": 2 });
  const places = order.map((node) => {
    const group = draw(svg, "g", { transform: `translate(${at(node)})` });
    draw(group, "circle", { r: radius, "stroke-width": radius > 4 ? 1 : 0 });
    draw(group, "title", {}, node.state);
    if (isGame && radius >= 8 && node.parent) draw(group, "text", { class: "label cost", y: -radius - 8 }, node.state.split(" ").at(-1));
    return { group, value: radius >= 6 ? draw(group, "text", { class: "name" }) : {} };
  });
  return [svg, (tips) => {
    order.forEach((node, index) => {
      links[index].setAttribute("class", `link ${node.look ?? "unseen"}`);
      places[index].group.setAttribute("class", `place ${node.look ?? "unseen"}`);
      places[index].value.textContent = node.look === "cut" ? "×" : brief(node.value);
    });
    line.setAttribute("d", pathThrough(tips, at));
  }];
}

// A local search: its cost at each step, and above that its tour if the cities have places.
function curveStage(steps, scene) {
  const top = scene.places.length > 0 ? 330 : 0;
  const svg = draw(null, "svg", { class: "stage", viewBox: `0 0 ${WIDTH} ${top + 190}`, "font-size": 12 });
  const [low, high] = range(steps.map((step) => step.cost));
  const at = (index, cost) => [70 + ((WIDTH - 85) * index) / (steps.length - 1 || 1), top + 170 - (150 * (cost - low)) / (high - low || 1)];
  for (const cost of [low, high]) draw(svg, "text", { class: "cost", x: 34, y: at(0, cost)[1] }, short(cost));
  draw(svg, "path", { class: "link", d: `M${steps.map((step, index) => at(index, step.cost)).join("L")}` });
  const best = draw(svg, "path", { class: "target", "stroke-width": 2 });
  const now = draw(draw(svg, "g", { class: "place now" }), "circle", { r: 5 });
  const [[left, right], [bottom, upper]] = [0, 1].map((axis) => range(scene.places.map((place) => place.position[axis])));
  const scale = Math.min((WIDTH - 20) / (right - left || 1), (top - 20) / (upper - bottom || 1));
  const cities = new Map(scene.places.map(({ state, position: [x, y] }) => [state, [WIDTH / 2 + (x - (left + right) / 2) * scale, 10 + (upper - y) * scale]]));
  const tour = draw(svg, "path", { class: "line", "stroke-width": 1.2 });
  return [svg, (index) => {
    const [cx, cy] = at(index, steps[index].cost);
    Object.entries({ cx, cy }).forEach(([name, value]) => now.setAttribute(name, value));
    best.setAttribute("d", `M${steps.slice(0, index + 1).map((step, place) => at(place, step.best)).join("L")}`);
    if (top > 0 && steps[index].state) tour.setAttribute("d", `M${steps[index].state.split(" ").map((city) => cities.get(city)).join("L")}z`);
  }];
}

