// Elements and geometry that all stages use.
//
// A stage draws into `holder` at `size`, and returns the function that shows a frame on it. One
// unit of its SVG is one pixel, so its text is as large on a phone as anywhere else; where there is
// no room for a label, the label is left out.
function add(parent, tag, text = "", className = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text, className }));
}

function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
}

function draw(parent, tag, attributes = {}, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(element, attributes);
  element.textContent = text;
  return parent.appendChild(element);
}

const canvas = (holder, { width, height }, className) => draw(holder, "svg", { class: className, viewBox: `0 0 ${width} ${height}` });

// Leaves an element alone if it is right already, which keeps stages of thousands of nodes quick.
function setClass(element, className) {
  if (element.getAttribute("class") !== className) element.setAttribute("class", className);
}

const placeClass = (node, isCurrent) => `place ${node?.look ?? "unseen"}${isCurrent ? " now" : ""}`;
const brief = (number) => (number === undefined ? "" : short(Math.abs(number) >= 100 ? Math.round(number) : Number(number.toFixed(Math.abs(number) >= 10 ? 1 : 2))));
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const range = (values) => values.reduce(([low, high], value) => [Math.min(low, value), Math.max(high, value)], [Infinity, -Infinity]);
const polyline = (points) => (points.length > 0 ? `M${points.join("L")}` : "");

// Centres positions in a stage, rightwards and upwards, at one scale on both axes.
function fitPositions(positions, { width, height }, margin) {
  const [[left, right], [bottom, top]] = [0, 1].map((axis) => range(positions.map((position) => position[axis])));
  const scale = Math.min((width - 2 * margin) / (right - left || 1e-9), (height - 2 * margin) / (top - bottom || 1e-9));
  return positions.map(([x, y]) => [width / 2 + (x - (left + right) / 2) * scale, height / 2 - (y - (bottom + top) / 2) * scale]);
}

// A word at a point, moved as far as it must be to stay on the stage.
function drawTag(parent, text, [x, y], { width, height }) {
  const half = 4 * text.length + 2;
  return draw(parent, "text", { class: "label tag", x: clamp(x, half, width - half), y: clamp(y, 9, height - 9) }, text);
}

