// Draws what the address names. Each part is drawn again only when what it depends on has changed.
const drawnFor = new Map();
const neighbour = (by) => (listed.includes(clusterIndex()) ? listed[listed.indexOf(clusterIndex()) + by] : undefined);
let latestCluster = -1;

function update(draw, ...inputs) {
  const key = JSON.stringify(inputs.map((input) => String(input ?? "")));
  if (drawnFor.get(draw) !== key) draw();
  drawnFor.set(draw, key);
}

function openCluster() {
  canvas.replaceChildren();
  drawSources();
  drawSceneList();
}

function showPanes() {
  byId("cluster").classList.toggle("on-graph", isOnGraph());
  byId("cluster").classList.toggle("screenplay", isScreenplay());
  byId("story").hidden = !isScreenplay();
  byId("sources").hidden = isOnGraph();
  byId("show-sources").textContent = isScreenplay() ? "Script" : "Sources";
  byId("show-sources").setAttribute("aria-pressed", !isOnGraph());
  byId("show-graph").setAttribute("aria-pressed", isOnGraph());
  byId("show-graph").hidden = isScreenplay() || !data.has_graphs;
}

function renderCluster() {
  const index = (latestCluster = clusterIndex());
  const choice = [index, system(), address.sentence, address.source, address.at, isOnGraph()];
  byId("previous").disabled = neighbour(-1) === undefined;
  byId("next").disabled = neighbour(1) === undefined;
  byId("place").textContent = listed.includes(index) ? `${listed.indexOf(index) + 1} of ${listed.length}` : "";
  showPanes();
  update(openCluster, index);
  update(drawSummary, index, system(), metric());
  update(drawReading, index, system());
  showGraph();
  showChosenClaim();
  update(showChosenPlaces, ...choice);
  update(drawStrip, index, system());
  if (isScreenplay()) showChosenScenes();
}

function renderOverview() {
  update(drawClusters, address.search, address.sort, metric(), system());
  byId("clusters").querySelector(`[data-index="${latestCluster}"]`)?.focus();
  latestCluster = -1;
}

function title() {
  if (cluster()?.title) return cluster().title;
  return cluster() && !isAlone ? `Cluster ${cluster().id}` : "Summary report";
}

function render() {
  const isCluster = Boolean(cluster());
  byId("overview").hidden = isCluster;
  byId("cluster").hidden = !isCluster;
  byId("pager").hidden = isAlone || !isCluster;
  byId("title").textContent = title();
  document.title = `${title()} · ${isCluster ? system() : data.systems.join(", ")}`;
  update(listClusters, address.search, address.sort, metric());
  if (isCluster) renderCluster();
  else renderOverview();
}

function step(by) {
  if (neighbour(by) !== undefined) go(clusterAt(neighbour(by)));
}

byId("show-graph").onclick = () => go({ view: "graph" });
byId("show-sources").onclick = () => go({ view: null });
byId("show-all").onclick = () => go({ ...clusterAt(0), cluster: null });
byId("show-help").onclick = () => byId("help").showModal();
byId("previous").onclick = () => step(-1);
byId("next").onclick = () => step(1);
document.onkeydown = (event) => {
  const actions = {
    ArrowDown: () => choose(claimIndex() + 1),
    ArrowUp: () => choose(claimIndex() - 1),
    ArrowRight: () => step(1),
    ArrowLeft: () => step(-1),
    n: () => step(1),
    p: () => step(-1),
    "?": () => byId("help").showModal(),
  };
  const scrollsSources = event.target === byId("sources") && ["ArrowDown", "ArrowUp"].includes(event.key);
  const isTaken = scrollsSources || hasModifier(event) || byId("help").open || event.target.matches("select");
  if (byId("cluster").hidden || !actions[event.key] || isTaken) return;
  event.preventDefault();
  actions[event.key]();
};
window.onhashchange = () => {
  address = readAddress();
  render();
};
render();
