// The evidence for what the address names.
const METRICS = { rouge1: "ROUGE-1", rouge2: "ROUGE-2", rougeL: "ROUGE-L", rougeLsum: "ROUGE-Lsum" };
const isAlone = data.clusters.length === 1;
const clusterIndex = () => (isAlone ? 0 : indexIn(data.clusters, address.cluster));
const cluster = () => data.clusters[clusterIndex()];
const system = () => (data.systems.includes(address.system) ? address.system : data.systems[0]);
const summary = () => cluster().summaries[system()];
const claims = () => summary().sentences;
const claimIndex = () => indexIn(claims(), address.sentence);
// Null where it is not known what the system read.
const reading = () => summary().reading;
const scenes = () => (reading() ?? cluster()).scenes;
const isScreenplay = () => cluster().scenes.length > 0;

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const overlaps = (one, other) => one.document === other.document && one.start < other.end && other.start < one.end;
const isDoubted = (claim) => (claim.verdict ? claim.verdict !== "supported" : claim.marks.length > 0 || !claim.supports.length);
const isMarked = (claim) => isDoubted(claim) || claim.disputed_by.length > 0;
const opposing = (claim) => [...claim.replaced_by, ...claim.disputed_by];
const sceneIndexAt = (offset) => cluster().scenes.findLastIndex((scene) => scene.start <= offset);
const sceneName = ({ label, title }) => (label ? `Scene ${label}: ${title}` : title);

// A binary search, since it is made for each sentence of a long document.
function blockIndexAt(place) {
  const blocks = cluster().blocks[place.document];
  let [first, last] = [0, blocks.length - 1];
  while (first < last) {
    const middle = (first + last) >> 1;
    if (blocks[middle].end > place.start) last = middle;
    else first = middle + 1;
  }
  return first;
}

function isWholeCopy(claim, { start, end }) {
  const characters = Array.from(claim.text);
  return !/[\p{L}\p{N}]/u.test([...characters.slice(0, start), ...characters.slice(end)].join(""));
}

// A repair may put in a source's own sentence, which the writer was not given. The system has read that too.
function readAsText() {
  const quoted = (claim) => claim.copies.filter((copy) => isWholeCopy(claim, copy)).map((copy) => copy.source);
  summary().readAsText ??= reading() ? [...reading().as_text, ...claims().flatMap(quoted)] : [];
  return summary().readAsText;
}

// "text", "graph" or "cut", or null if that is not known.
function howRead(place) {
  if (!reading()) return null;
  if (readAsText().some((read) => overlaps(read, place))) return "text";
  return reading().as_graph.some((read) => overlaps(read, place)) ? "graph" : "cut";
}

// The best first. Of two that are about as good, such as a sentence and its reprint, the one that was read or copied leads.
function supportsOf(claim) {
  const copied = (support) => sum(claim.copies.filter((copy) => overlaps(copy.source, support)).map(({ start, end }) => end - start));
  const merit = (support) => support.strength + copied(support) / claim.text.length / 2 - (howRead(support) === "cut" ? 0.2 : 0);
  const own = claim.supports.filter((support) => !opposing(claim).some((place) => overlaps(place, support)));
  return own.toSorted((a, b) => merit(b) - merit(a));
}

const bothSidesOf = (claim) => [...supportsOf(claim), ...opposing(claim)];

function matchOf(claim, support) {
  if (claim.replaced_by.includes(support)) return { level: 0, name: "replaces it" };
  if (claim.disputed_by.includes(support)) return { level: 0, name: "disputes it" };
  if (claim.copies.some((copy) => overlaps(copy.source, support) && isWholeCopy(claim, copy))) return { level: 3, name: "word for word" };
  if (support.strength >= 0.7) return { level: 3, name: "close match" };
  return support.strength >= 0.45 ? { level: 2, name: "fair match" } : { level: 1, name: "weak match" };
}

const meter = ({ level }) => make("span", { class: "meter", "data-level": level });

// A document without a name goes by its number. Cleaning may have dropped one before it, so both numbers are given.
function documentName(number) {
  const name = cluster().names[number];
  if (!/^\d+$/.test(name)) return name;
  return Number(name) === number + 1 ? `Document ${name}` : `Document ${number + 1} (${name} in the input)`;
}

// Such as "p. 4, Results" or "12:03, Ann Lee". Empty if the document tells nothing of the kind.
const whereAndWho = ({ where, speaker }) => [where, speaker].filter(Boolean).join(", ");

// The label says where those of the `supports` are that lie in this document.
function documentLabel(number, supports = []) {
  const own = supports.filter((support) => support.document === number).toSorted((a, b) => a.start - b.start);
  const where = [...new Set(own.map(whereAndWho).filter(Boolean))].join("; ");
  const badge = cluster().documents.length > 1 ? make("span", { class: "badge" }, String(number + 1)) : "";
  return make("span", { class: "document", ...colourOf(number) }, badge, [documentName(number), where].filter(Boolean).join(", "));
}
