const view = { x: 0, y: 0, scale: 1, hasMoved: false };
const canvas = byId("graph");

function moveGraph(x, y, factor = 1, around = [canvas.clientWidth / 2, canvas.clientHeight / 2]) {
  const change = Math.min(Math.max(view.scale * factor, 0.1), 4) / view.scale;
  view.x = around[0] + (view.x + x - around[0]) * change;
  view.y = around[1] + (view.y + y - around[1]) * change;
  view.scale *= change;
  canvas.firstChild.style.transform = `translate(${view.x}px, ${view.y}px) scale(${view.scale})`;
}

function drawGraph(picture, followEdge) {
  const svg = new DOMParser().parseFromString(picture, "image/svg+xml").documentElement;
  canvas.replaceChildren(svg);
  for (const edge of svg.querySelectorAll(".edge")) {
    const follow = () => followEdge(Number(edge.dataset.document), Number(edge.dataset.start));
    edge.setAttribute("tabindex", 0);
    edge.setAttribute("role", "link");
    edge.onclick = () => view.hasMoved || follow();
    edge.onkeydown = (event) => event.key === "Enter" && follow();
  }
  Object.assign(view, { x: 0, y: 0, scale: Math.min(Math.max(canvas.clientWidth / svg.getAttribute("width"), 0.8), 1) });
  moveGraph(0, 0);
}

canvas.onpointerdown = (down) => {
  let last = down;
  view.hasMoved = false;
  canvas.onpointermove = (event) => {
    if (!event.buttons) return;
    view.hasMoved ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > 4;
    moveGraph(event.clientX - last.clientX, event.clientY - last.clientY);
    last = event;
  };
};
canvas.onwheel = (event) => {
  const box = canvas.getBoundingClientRect();
  event.preventDefault();
  moveGraph(0, 0, Math.exp(-event.deltaY / 500), [event.clientX - box.left, event.clientY - box.top]);
};
canvas.onkeydown = (event) => {
  const moves = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60], "+": [0, 0, 1.25], "-": [0, 0, 0.8] };
  if (!moves[event.key]) return;
  event.preventDefault();
  event.stopPropagation();
  moveGraph(...moves[event.key]);
};
byId("zoom-in").onclick = () => moveGraph(0, 0, 1.25);
byId("zoom-out").onclick = () => moveGraph(0, 0, 0.8);
