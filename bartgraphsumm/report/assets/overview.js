const hasScores = Object.keys(data.scores).length > 0;
const metric = () => (Object.hasOwn(METRICS, address.score) ? address.score : "rouge1");
const summaryText = (each) => each.sentences.map((claim) => claim.text).join(" ");
// The clusters' indices, as searched and sorted.
let listed = [];
let searchable;

// So that what a keyboard types finds what a typesetter set.
function plain(text) {
  const letters = text.normalize("NFKD").replace(/[\p{M}\p{Cf}]/gu, "").toLowerCase();
  return letters.replace(/[‘’‚ʼ′`]/g, "'").replace(/[“”„«»]|''/g, '"').replace(/[\p{Pd}−]+/gu, "-").replace(/\s+/g, " ");
}

// Each word of a search, or each phrase in quotation marks.
const searchTerms = (query) => [...plain(query).matchAll(/"([^"]+)"|[^\s"]+/g)].map(([word, phrase]) => phrase ?? word);

function drawScores() {
  const row = (name) => {
    const scores = data.scores[name];
    const cell = (key) => {
      const [low, high] = scores.intervals[key].f1;
      const figure = scores[key].f1.toFixed(2) + (scores.p_values[key] < 0.05 ? "*" : "");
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
  const score = (index, name) => data.clusters[index].summaries[name].scores[metric()];
  const doubts = (index) => Object.values(data.clusters[index].summaries).flatMap((each) => each.sentences).filter(isMarked).length;
  const link = (index) => make("a", { href: linkWith(clusterAt(index)), "data-index": index }, data.clusters[index].title ?? data.clusters[index].id);
  const own = (name) => ({ key: `score:${name}`, name, note: METRICS[metric()], value: (index) => score(index, name), show: (value) => value.toFixed(1) });
  const difference = (name) => ({
    key: `difference:${name}`,
    name: "Difference",
    note: `${name} − ${first}`,
    value: (index) => score(index, name) - score(index, first),
    show: (value) => (value > 0 ? "+" : "") + value.toFixed(1),
  });
  return [
    { key: "cluster", name: "Cluster", note: "", value: (index) => index, show: link },
    ...(hasScores ? [...data.systems.map(own), ...others.map(difference)] : []),
    { key: "doubts", name: "Marked sentences", note: others.length ? "of all systems" : "", value: doubts, show: String },
  ];
}

// In the address, a minus before a column's key sorts downward.
function sorting(columns) {
  const column = columns.find(({ key }) => [key, `-${key}`].includes(address.sort)) ?? columns[0];
  return { column, isDownward: address.sort === `-${column.key}` };
}

function listClusters() {
  const terms = searchTerms(address.search ?? "");
  const textsOf = (each) => [each.id, each.title, ...each.names, ...each.documents, ...each.references, ...Object.values(each.summaries).map(summaryText)];
  if (terms.length) searchable ??= data.clusters.map((each) => plain(textsOf(each).join(" ")));
  const { column, isDownward } = sorting(clusterColumns());
  listed = [...data.clusters.keys()].filter((index) => terms.every((term) => searchable[index].includes(term)));
  listed.sort((a, b) => (isDownward ? -1 : 1) * (column.value(a) - column.value(b)));
}

function drawClusters() {
  const columns = clusterColumns();
  const sorted = sorting(columns);
  const heading = (column, at) => {
    const isSorted = column === sorted.column;
    const onclick = () => {
      adjust({ sort: isSorted && sorted.isDownward ? column.key : `-${column.key}` });
      byId("clusters").querySelectorAll("th button")[at].focus();
    };
    const direction = sorted.isDownward ? "descending" : "ascending";
    const button = make("button", { onclick }, make("strong", {}, column.name), " ", make("span", { class: "soft" }, column.note));
    return make("th", { "aria-sort": isSorted ? direction : null }, button);
  };
  const row = (index) => {
    const opening = Array.from(summaryText(data.clusters[index].summaries[system()]));
    const cells = columns.map((column) => make("td", {}, column.show(column.value(index))));
    // The link sees to its own clicks, and a drag over the text only selects it.
    const onclick = (event) => {
      if (!event.target.closest("a") && getSelection().isCollapsed) go(clusterAt(index));
    };
    return make("tr", { onclick }, cells, make("td", { class: "opening" }, opening.slice(0, 70).join("") + (opening.length > 70 ? "…" : "")));
  };
  const head = make("tr", {}, columns.map(heading), make("th", { class: "opening" }, "Opening"));
  byId("clusters").replaceChildren(make("thead", {}, head), make("tbody", {}, listed.map(row)));
  byId("found").textContent = `${listed.length} of ${data.clusters.length}`;
  byId("metric").value = metric();
  if (byId("search").value !== (address.search ?? "")) byId("search").value = address.search ?? "";
}

byId("metric").append(...Object.entries(METRICS).map(([value, name]) => make("option", { value }, name)));
byId("metric-label").hidden = !hasScores;
byId("metric").onchange = () => adjust({ score: byId("metric").value });
byId("search").oninput = () => adjust({ search: byId("search").value });
if (hasScores) drawScores();
