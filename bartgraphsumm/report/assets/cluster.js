const shown = { index: 0, system: data.systems[0], claim: -1, characters: [], sentences: [] };
const current = () => data.clusters[shown.index];
const claims = () => current().summaries[shown.system].sentences;
// Null where it is not known what the system read.
const reading = () => current().summaries[shown.system].reading;

// A document that goes by its number has no name of its own.
function nameOf(number) {
  const name = current().names[number];
  return /^\d+$/.test(name) ? `Document ${number + 1}` : `${name} (${number + 1})`;
}

function strengthOf({ strength }) {
  if (strength >= 0.7) return "a close match";
  return strength >= 0.45 ? "a fair match" : "a weak match";
}

function drawClaim(claim, at) {
  const characters = Array.from(claim.text);
  const words = pieces(characters, 0, characters.length, [...claim.copies, ...claim.marks]).map((piece) => {
    const copy = piece.ranges.find((range) => range.source);
    const text = make("span", { class: [copy && "copy", piece.ranges.some((range) => range.kind) && "mark"].filter(Boolean).join(" ") }, piece.text);
    if (!copy) return text;
    return make("span", colourOf(copy.source.document), text, piece.end === copy.end ? make("sup", {}, String(copy.source.document + 1)) : "");
  });
  const documents = [...new Set(claim.supports.map((place) => place.document))].sort((a, b) => a - b);
  const count = `${claim.supports.length} source sentence${claim.supports.length > 1 ? "s" : ""}`;
  const origin = documents.length ? `${documents.map(nameOf).join(", ")} · ${count}, ${strengthOf(claim.supports[0])}` : "No support found";
  const doubts = claim.verdict ? [] : [...new Set(claim.marks.map((mark) => mark.reason))];
  const chance = claim.verdict ? `${Math.round(100 * claim.probability)}% likely to be supported` : "";
  if (isDoubted(claim) && claim.verdict) doubts.push(`${claim.verdict}: ${claim.reason}`);
  const notes = make("span", { class: "notes" }, origin, claim.verdict === "supported" ? " · ✓ supported" : "", chance && ` · ${chance}`,
    doubts.map((doubt) => make("span", { class: "doubt" }, `⚠ ${doubt}`)));
  return make("li", {}, make("button", { class: "claim prose", "aria-pressed": false, onclick: () => choose(at) }, words, notes));
}

function drawSummary() {
  const tab = (name, at) => {
    const onclick = () => {
      shown.system = name;
      drawReading();
      drawSummary();
      byId("systems").children[at].focus();
    };
    return make("button", { "aria-pressed": name === shown.system, onclick }, name);
  };
  const { scores } = current().summaries[shown.system];
  const facts = [`${claims().filter(isDoubted).length} of ${claims().length} sentences marked`];
  if (scores) facts.push(...["rouge1", "rouge2"].map((metric) => `${METRICS[metric]} ${scores[metric].toFixed(1)}`));
  byId("systems").replaceChildren(...data.systems.map(tab));
  byId("facts").textContent = facts.join(" · ");
  byId("claims").replaceChildren(...claims().map(drawClaim));
  byId("references").replaceChildren(...current().references.flatMap((text) => [make("h2", {}, "Reference"), make("p", { class: "prose" }, text)]));
  shown.claim = -1;
  highlight([]);
}

function fillSentence({ place, element }, copies = []) {
  const own = (ranges, read) => ranges.filter((range) => range.document === place.document && range.start < place.end && range.end > place.start).map((range) => ({ ...range, read }));
  const inGraph = own(reading()?.as_graph ?? [], "graph").length > 0;
  const parts = pieces(shown.characters[place.document], place.start, place.end, [...own(reading()?.as_text ?? [], "text"), ...own(copies, "echo")]);
  element.replaceChildren(...parts.map((piece) => {
    const has = (read) => piece.ranges.some((range) => range.read === read);
    const unread = inGraph ? "graph" : "cut";
    const read = has("text") ? "text" : unread;
    return make("span", { "data-read": reading() ? read : null, class: has("echo") ? "echo" : null }, piece.text);
  }));
}

function drawSources() {
  const cluster = current();
  shown.characters = cluster.documents.map((text) => Array.from(text));
  shown.sentences = cluster.sentences.map((place) => ({ place, element: make("span", { class: "sentence" }) }));
  const heading = (number) => make("h2", {}, cluster.scenes.length ? "Screenplay" : nameOf(number));
  const articles = cluster.documents.map((_, number) => make("article", { class: "prose", ...colourOf(number) }, heading(number)));
  shown.sentences.forEach((sentence, at) => {
    const { place } = sentence, before = cluster.sentences[at - 1], article = articles[place.document];
    const runsOn = before?.document === place.document && !shown.characters[place.document].slice(before.end, place.start).includes("\n");
    if (!runsOn) article.append(make("p", {}));
    article.lastChild.append(sentence.element, " ");
  });
  byId("sources").replaceChildren(...articles);
  byId("sources").scrollTop = 0;
  drawReading();
}

function drawReading() {
  shown.sentences.forEach((sentence) => fillSentence(sentence));
  byId("read-known").hidden = !reading();
  byId("read-unknown").hidden = Boolean(reading());
  const { scenes } = reading() ?? current();
  byId("scenes").hidden = !scenes.length;
  byId("scenes").replaceChildren(...scenes.map((scene) => {
    const share = scene.kept ? `${Math.round(100 * scene.kept)}% kept` : "dropped";
    const label = reading() ? `${scene.title}: ${share}` : scene.title;
    const style = `flex: ${scene.length} 1 0; --kept: ${reading() ? 100 * scene.kept : 100}%`;
    return make("button", { title: label, "aria-label": label, style, onclick: () => goTo(0, scene.start) });
  }));
}

function highlight(places, copies = []) {
  const find = (at) => shown.sentences.find(({ place }) => place.document === at.document && place.end > at.start);
  const found = places.map(find).filter(Boolean);
  for (const sentence of shown.sentences) {
    const isSupport = found.includes(sentence);
    if (isSupport || sentence.element.classList.contains("support")) fillSentence(sentence, isSupport ? copies : []);
    sentence.element.classList.toggle("support", isSupport);
  }
  if (found.length) showGraph(false);
  reveal(found[0]?.element, byId("sources"));
}

const goTo = (number, start) => highlight([{ document: number, start }]);

// Choosing a sentence again goes on to its next support.
function choose(at) {
  const claim = claims()[at];
  if (!claim) return;
  shown.turn = at === shown.claim ? (shown.turn + 1) % Math.max(claim.supports.length, 1) : 0;
  shown.claim = at;
  const buttons = byId("claims").querySelectorAll(".claim");
  buttons.forEach((button, index) => button.setAttribute("aria-pressed", index === at));
  buttons[at].focus();
  highlight([...claim.supports.slice(shown.turn), ...claim.supports.slice(0, shown.turn)], claim.copies.map((copy) => copy.source));
}

function showGraph(isGraph) {
  canvas.hidden = byId("zoom").hidden = !isGraph;
  byId("sources").hidden = byId("reading").hidden = isGraph;
  byId("show-graph").setAttribute("aria-pressed", isGraph);
  byId("show-sources").setAttribute("aria-pressed", !isGraph);
  if (isGraph && !canvas.firstChild) drawGraph(data.graphs[shown.index], goTo);
}

const neighbour = (step) => listed[listed.indexOf(shown.index) + step];

function step(by) {
  if (neighbour(by) !== undefined) location.hash = neighbour(by) + 1;
}

function route() {
  const isAlone = data.clusters.length === 1;
  const index = isAlone ? 0 : Number(location.hash.slice(1)) - 1;
  const isCluster = index in data.clusters;
  byId("overview").hidden = isCluster;
  byId("cluster").hidden = !isCluster;
  byId("pager").hidden = isAlone || !isCluster;
  byId("title").textContent = isCluster && !isAlone ? `Cluster ${data.clusters[index].id}` : "Summary report";
  if (!isCluster) return;
  shown.index = index;
  canvas.replaceChildren();
  byId("show-graph").hidden = !data.graphs[index];
  byId("previous").disabled = neighbour(-1) === undefined;
  byId("next").disabled = neighbour(1) === undefined;
  showGraph(false);
  drawSources();
  drawSummary();
}

byId("show-graph").onclick = () => showGraph(true);
byId("show-sources").onclick = () => showGraph(false);
byId("show-all").onclick = () => (location.hash = "");
byId("previous").onclick = () => step(-1);
byId("next").onclick = () => step(1);
document.onkeydown = (event) => {
  const actions = { ArrowDown: () => choose(shown.claim + 1), ArrowUp: () => choose(shown.claim - 1), n: () => step(1), p: () => step(-1) };
  const scrollsSources = event.target === byId("sources") && event.key.startsWith("Arrow");
  if (byId("cluster").hidden || !actions[event.key] || scrollsSources || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  actions[event.key]();
};
window.onhashchange = route;
route();
