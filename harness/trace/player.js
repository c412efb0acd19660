// The controls, which move all panels together.
const control = (id) => document.getElementById(id);
const panels = runs.map((run) => new Panel(control("runs"), run));
const total = Math.max(...runs.map((run) => run.frames));
const totalSteps = Math.max(...runs.map((run) => run.trace.length));
let position = 1;
let timer;

// Gives the stages the height that the rest of the page leaves in the window.
function layOut() {
  const setHeight = (pixels) => control("runs").style.setProperty("--stage-height", `${pixels}px`);
  panels.forEach((panel) => panel.clear());
  setHeight(0);
  setHeight(clamp(window.innerHeight - document.querySelector("main").offsetHeight - 2, 280, 700));
  panels.forEach((panel) => panel.build());
}

function go(number) {
  position = Math.min(Math.max(number, 1), total);
  control("position").value = position;
  control("count").textContent = position > totalSteps ? "the answer" : `${position} of ${totalSteps}`;
  panels.forEach((panel) => panel.show(position));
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
// A phone's window changes its height as the page scrolls, which is no reason to draw again.
let laidOutWidth = window.innerWidth;
window.addEventListener("resize", () => {
  if (window.innerWidth === laidOutWidth) return;
  laidOutWidth = window.innerWidth;
  layOut();
  go(position);
});
layOut();
go(Number(location.hash.slice(1)) || 1);
