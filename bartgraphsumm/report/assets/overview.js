const METRICS = { rouge1: "ROUGE-1", rouge2: "ROUGE-2", rougeL: "ROUGE-L", rougeLsum: "ROUGE-Lsum" };
const hasScores = Object.keys(data.scores).length > 0;
const isDoubted = (claim) => (claim.verdict ? claim.verdict !== "supported" : claim.marks.length > 0 || !claim.supports.length);
const summaryText = (summary) => summary.sentences.map((claim) => claim.text).join(" ");
const order = { column: 0, direction: 1 };
let listed = data.clusters.map((_, index) => index);
let searchable;

function drawScores() {
  const row = (name) => {
    const scores = data.scores[name];
    const cell = (metric) => {
      const [low, high] = scores.intervals[metric].f1;
      const figure = scores[metric].f1.toFixed(2) + (scores.p_values[metric] < 0.05 ? "*" : "");
      return make("td", {}, figure, make("span", { class: "soft" }, ` ±${((high - low) / 2).toFixed(1)}`));
    };
    return make("tr", {}, make("td", {}, name), Object.keys(METRICS).map(cell));
  };
  const head = make("tr", {}, ["System", ...Object.values(METRICS)].map((name) => make("th", {}, name)));
  const note = `F1 over ${data.scores[data.systems[0]].count} clusters, with 95% intervals.` +
    (data.systems.length > 1 ? ` * differs from ${data.systems[0]} with p < 0.05 (paired bootstrap).` : "");
  const table = make("table", {}, make("thead", {}, head), make("tbody", {}, data.systems.map(row)));
  byId("scores").append(make("h2", {}, "Scores"), make("div", { class: "wide" }, table), make("p", { class: "soft" }, note));
}

function clusterColumns() {
  const [first, ...others] = data.systems;
  const score = (index, name) => data.clusters[index].summaries[name].scores[byId("metric").value];
  const doubts = (index) => Object.values(data.clusters[index].summaries).flatMap((each) => each.sentences).filter(isDoubted).length;
  const scored = [
    ...data.systems.map((name) => ({ name, value: (index) => score(index, name), show: (value) => value.toFixed(1) })),
    ...others.map((name) => ({
      name: others.length > 1 ? `Δ ${name}` : "Difference",
      value: (index) => score(index, name) - score(index, first),
      show: (value) => (value > 0 ? "+" : "") + value.toFixed(1),
    })),
  ];
  return [
    { name: "Cluster", value: (index) => index, show: (index) => make("a", { href: `#${index + 1}` }, data.clusters[index].id) },
    ...(hasScores ? scored : []),
    { name: "Marked sentences", value: doubts, show: String },
  ];
}

function drawClusters() {
  const columns = clusterColumns();
  const query = byId("search").value.trim().toLowerCase();
  const textOf = (cluster) => [cluster.id, ...cluster.documents, ...Object.values(cluster.summaries).map(summaryText)];
  if (query) searchable ??= data.clusters.map((cluster) => textOf(cluster).join("\n").toLowerCase());
  const { value } = columns[order.column];
  listed = data.clusters.map((_, index) => index).filter((index) => !query || searchable[index].includes(query));
  listed.sort((a, b) => order.direction * (value(a) - value(b)));

  const heading = (column, at) => {
    const onclick = () => {
      Object.assign(order, { column: at, direction: order.column === at ? -order.direction : -1 });
      drawClusters();
      byId("clusters").querySelectorAll("th button")[at].focus();
    };
    const sorted = at === order.column ? (order.direction > 0 ? "ascending" : "descending") : null;
    return make("th", { "aria-sort": sorted }, make("button", { onclick }, column.name));
  };
  const row = (index) => {
    const opening = Array.from(summaryText(data.clusters[index].summaries[data.systems[0]]));
    const cells = columns.map((column) => make("td", {}, column.show(column.value(index))));
    return make("tr", {}, cells, make("td", { class: "opening" }, opening.slice(0, 70).join("") + (opening.length > 70 ? "…" : "")));
  };
  const head = make("tr", {}, columns.map(heading), make("th", { class: "opening" }, "Opening"));
  byId("clusters").replaceChildren(make("thead", {}, head), make("tbody", {}, listed.map(row)));
  byId("found").textContent = `${listed.length} of ${data.clusters.length}`;
}

byId("metric").append(...Object.entries(METRICS).map(([value, name]) => make("option", { value }, name)));
byId("metric-label").hidden = !hasScores;
byId("metric").onchange = byId("search").oninput = drawClusters;
if (hasScores) drawScores();
drawClusters();
