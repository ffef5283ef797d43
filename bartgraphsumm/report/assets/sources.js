// The right pane: the documents, with what the system read and what supports the chosen sentence.
const sources = { characters: [], sentences: [], headings: [] };
const textAt = (place) => sources.characters[place.document].slice(place.start, place.end).join("");
const sentenceAt = (at) => sources.sentences.find(({ place }) => place.document === at.document && place.end > at.start);

function fillSentence({ place, element }, copied = []) {
  const own = (ranges, kind) => ranges.filter((range) => overlaps(range, place)).map((range) => ({ ...range, kind }));
  const unread = own(reading()?.as_graph ?? []).length ? "graph" : "cut";
  const parts = pieces(sources.characters[place.document], place.start, place.end, [...own(readAsText(), "text"), ...own(copied, "echo")]);
  element.replaceChildren(...parts.map((piece) => {
    const has = (kind) => piece.ranges.some((range) => range.kind === kind);
    const read = has("text") ? "text" : unread;
    return make("span", { "data-read": reading() ? read : null, class: has("echo") ? "echo" : null }, piece.text);
  }));
}

// A block's page or time is shown where it changes.
function blockElement(block, number, before) {
  const place = before?.margin === block.margin ? null : block.margin ?? null;
  const label = textAt({ document: number, start: block.start, end: block.start + (block.label_length ?? 0) });
  const attributes = { "data-role": block.role, "data-place": place };
  return make(block.role === "heading" && !isScreenplay() ? "h3" : "p", attributes, label && make("span", { class: "lead-in" }, label));
}

function drawSources() {
  const { documents, blocks, sentences } = cluster();
  sources.characters = documents.map((text) => Array.from(text));
  sources.sentences = sentences.map((place) => ({ place, element: make("span", { class: "sentence" }) }));
  const paragraphs = blocks.map((own, number) => own.map((block, at) => blockElement(block, number, own[at - 1])));
  for (const { place, element } of sources.sentences) paragraphs[place.document][blockIndexAt(place)].append(element, " ");
  const articles = paragraphs.map((own, number) => make("article", colourOf(number), isScreenplay() ? "" : make("h2", {}, documentLabel(number)), own));
  sources.headings = cluster().scenes.map(({ number, label, start }) => {
    const paragraph = (sentenceAt({ document: 0, start }) ?? sources.sentences.at(-1)).element.parentNode;
    if (number) paragraph.dataset.scene = label;
    return paragraph;
  });
  byId("sources").replaceChildren(...articles);
  byId("sources").scrollTop = 0;
}

function drawReading() {
  sources.sentences.forEach((sentence) => fillSentence(sentence));
  const known = summary().read_by ? `As ${summary().read_by} reads it:` : `For ${system()}:`;
  byId("read-by").textContent = reading() ? known : `What ${system()} read is not known`;
  for (const sample of byId("reading").querySelectorAll("[data-read]")) {
    sample.hidden = !reading() || (sample.dataset.read === "graph" && !reading().as_graph.length);
  }
}

// The places to highlight, and which of them is on view: a sentence's supports, or where an edge or a scene led.
function chosenPlaces() {
  const claim = claims()[claimIndex()];
  if (claim) return { claim, places: bothSidesOf(claim), turn: Math.max(indexIn(bothSidesOf(claim), address.source), 0) };
  const [number, start] = (address.at ?? "").split("-").map(Number);
  const sentence = sentenceAt({ document: number - 1, start });
  return { places: sentence ? [sentence.place] : [], turn: 0 };
}

function showChosenPlaces() {
  const { claim, places, turn } = chosenPlaces();
  const found = places.map(sentenceAt);
  const copied = claim?.copies.map((copy) => copy.source);
  for (const sentence of sources.sentences) {
    const at = found.indexOf(sentence);
    if (at < 0 && !sentence.element.classList.contains("support")) continue;
    fillSentence(sentence, at < 0 ? [] : copied);
    sentence.element.classList.toggle("support", at >= 0);
    sentence.element.classList.toggle("current", at === turn);
    sentence.element.classList.toggle("opposing", at >= 0 && Boolean(claim) && opposing(claim).includes(places[at]));
    sentence.element.classList.toggle("weak", at >= 0 && Boolean(claim) && matchOf(claim, places[at]).level === 1);
  }
  byId("supports").hidden = !claim || isOnGraph();
  byId("earlier-support").hidden = byId("further-support").hidden = places.length < 2;
  byId("support-place").replaceChildren("No support found");
  if (claim && places.length) {
    const match = matchOf(claim, places[turn]);
    byId("support-place").replaceChildren(meter(match), `${turn + 1} of ${places.length}`, make("span", { class: "roomy" }, `, ${match.name}`));
  }
  revealChosen();
}

function revealChosen() {
  const current = byId("sources").querySelector(".current");
  if (current) reveal(current, byId("sources"));
}

function stepSupport(by) {
  const { places, turn } = chosenPlaces();
  if (places.length > 1) adjust({ source: ((turn + by + places.length) % places.length) + 1 });
  else revealChosen();
}

function goToPlace(number, start) {
  go({ ...NOTHING_CHOSEN, view: null, at: `${number + 1}-${start}` });
  revealChosen();
}

byId("earlier-support").onclick = () => stepSupport(-1);
byId("further-support").onclick = () => stepSupport(1);
