// A local search: its cost at each step, and its tour if the cities have places.
function curveStage(holder, size, run) {
  const steps = run.trace;
  const [low, high] = range(steps.map((step) => step.cost));
  const [left, right, top, bottom] = [16 + 7 * Math.max(4, short(low).length, short(high).length), size.width - 12, 28, size.height - 26];
  const at = (index, cost) => [left + ((right - left) * index) / (steps.length - 1 || 1), bottom - ((bottom - top) * (cost - low)) / (high - low || 1)];
  const [costs, bests] = ["cost", "best"].map((name) => steps.map((step, index) => at(index, step[name]).map((part) => part.toFixed(1))));

  const svg = canvas(holder, size, "curve");
  draw(svg, "path", { class: "link", d: `M${left} ${top}V${bottom}H${right}` });
  draw(svg, "text", { class: "faint", x: left / 2, y: 11 }, "cost");
  for (const cost of new Set([low, high])) draw(svg, "text", { class: "faint", x: left / 2, y: at(0, cost)[1] }, short(cost));
  draw(svg, "text", { class: "faint", x: left + 18, y: bottom + 14 }, "step 1");
  draw(svg, "text", { class: "faint", x: right - 28, y: bottom + 14 }, `step ${steps.length.toLocaleString("en")}`);
  const cost = draw(svg, "path", { class: "series done" });
  const best = draw(svg, "path", { class: "series goal" });
  const now = draw(svg, "circle", { r: 5 });
  return ({ index, step }) => {
    cost.setAttribute("d", polyline(costs.slice(0, index + 1)));
    best.setAttribute("d", polyline(bests.slice(0, index + 1)));
    const [cx, cy] = costs[index] ?? costs.at(-1);
    setAttributes(now, { cx, cy, class: step ? "place done now" : "place unseen" });
  };
}

function tourStage(holder, size, run) {
  const points = fitPositions(scene.places.map((place) => place.position), size, 20);
  const cities = new Map(scene.places.map(({ state }, index) => [state, points[index]]));
  const room = Math.sqrt((size.width * size.height) / cities.size);
  const svg = canvas(holder, size, "tour");
  const tour = draw(svg, "path", { "stroke-width": clamp(room / 30, 1, 2) });
  for (const [name, [cx, cy]] of cities) {
    draw(draw(svg, "circle", { class: "city", cx, cy, r: clamp(room / 15, 1, 4) }), "title", {}, `city ${name}`);
    if (room >= 50) draw(svg, "text", { class: "label", x: cx, y: cy - 11 }, name);
  }
  return (frame) => {
    const order = frame.state ? frame.state.split(" ") : [];
    setAttributes(tour, { class: lineClass(frame), d: order.length > 0 ? `${polyline(order.map((city) => cities.get(city)))}z` : "" });
  };
}

