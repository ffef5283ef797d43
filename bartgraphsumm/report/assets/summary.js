// The left pane: a system's sentences, each with where it comes from and what to doubt.
const MOST_SCENES_NAMED = 2;
const MAIN_CAST = 6;

function claimWords(claim) {
  const characters = Array.from(claim.text);
  return pieces(characters, 0, characters.length, [...claim.copies, ...claim.marks]).map((piece) => {
    const copy = piece.ranges.find((range) => range.source);
    const mark = piece.ranges.find((range) => range.kind);
    const words = mark ? make("span", { class: "mark", title: mark.reason }, piece.text) : piece.text;
    if (!copy) return words;
    const isNumbered = piece.end === copy.end && cluster().documents.length > 1;
    const number = isNumbered ? make("sup", {}, String(copy.source.document + 1)) : "";
    return make("span", colourOf(copy.source.document), make("span", { class: "copy" }, words), number);
  });
}

function originsOf(claim) {
  const places = [...supportsOf(claim), ...claim.copies.map((copy) => copy.source)];
  if (!isScreenplay()) return [...new Set(places.map((place) => place.document))].map((number) => documentLabel(number, claim.supports));
  const names = [...new Set(places.map((place) => sceneName(scenes()[sceneIndexAt(place.start)])))];
  const more = names.length > MOST_SCENES_NAMED ? [`and ${counted(names.length - MOST_SCENES_NAMED, "more scene")}`] : [];
  return [...names.slice(0, MOST_SCENES_NAMED), ...more].map((name) => make("span", {}, name));
}

// How many supports match how closely. A weak match is a warning only where there is no better one.
function matchNotes(claim) {
  const matches = supportsOf(claim).map((support) => matchOf(claim, support));
  const best = Math.max(...matches.map((match) => match.level));
  return [...new Set(matches.map((match) => match.name))].map((name) => {
    const alike = matches.filter((match) => match.name === name);
    return make("span", { class: `match level-${best}` }, meter(alike[0]), `${name} · ${counted(alike.length, "source sentence")}`);
  });
}

function claimNotes(claim) {
  const notes = [];
  const doubt = (text) => make("span", { class: "doubt" }, `⚠ ${text}`);
  notes.push(...(claim.supports.length ? matchNotes(claim) : [doubt("No support found")]));
  notes.push(...originsOf(claim));
  const chance = `${Math.round(100 * claim.probability)}% likely to be supported`;
  if (claim.verdict === "supported") notes.push(make("span", { class: "verdict", title: chance }, `✓ supported, ${Math.round(100 * claim.probability)}%`));
  if (claim.verdict && isDoubted(claim)) notes.push(doubt(`${claim.verdict} (${chance}): ${claim.reason}`));
  else notes.push(...[...new Set(claim.marks.map((mark) => mark.reason))].map(doubt));
  notes.push(...claim.disputed_by.map((place) => doubt(`Disputed in ${documentName(place.document)}: “${textAt(place)}”`)));
  return make("span", { class: "notes" }, notes.flatMap((note) => [note, " "]));
}

function drawCast() {
  const name = (character) => make("span", { title: character.description || null }, character.name);
  const names = (cast) => cast.flatMap((character) => [", ", name(character)]);
  const { cast } = cluster();
  const rest = cast.slice(MAIN_CAST);
  const more = make("button", { onclick: () => more.replaceWith(...names(rest)) }, `and ${rest.length} more`);
  byId("cast").hidden = !cast.length;
  byId("cast").replaceChildren(make("strong", {}, "Cast "), ...names(cast.slice(0, MAIN_CAST)).slice(1), rest.length ? more : "");
}

function drawSummary() {
  const tab = (name, at) => {
    const onclick = () => {
      adjust({ ...NOTHING_CHOSEN, system: name });
      byId("systems").children[at].focus();
    };
    return make("button", { "aria-pressed": name === system(), onclick }, name);
  };
  const item = (claim, at) => make("li", {}, make("button", { class: "claim prose", onclick: () => choose(at) }, claimWords(claim), claimNotes(claim)));
  const marked = `${claims().filter(isMarked).length} of ${counted(claims().length, "sentence")} marked`;
  const facts = [claims().length ? marked : "This summary is empty"];
  if (summary().scores) facts.push(...[...new Set(["rouge1", "rouge2", metric()])].map((key) => `${METRICS[key]} ${summary().scores[key].toFixed(1)}`));
  byId("systems").replaceChildren(...data.systems.map(tab));
  byId("facts").textContent = facts.join(" · ");
  byId("claims").replaceChildren(...claims().map(item));
  byId("references").replaceChildren(...cluster().references.flatMap((text) => [make("h2", {}, "Reference"), make("p", { class: "prose" }, text)]));
  drawCast();
  byId("summary").scrollTop = 0;
}

// The list is one stop for Tab, and the arrow keys move within it.
function showChosenClaim() {
  const buttons = byId("claims").querySelectorAll(".claim");
  buttons.forEach((button, at) => {
    button.setAttribute("aria-pressed", at === claimIndex());
    button.tabIndex = at === Math.max(claimIndex(), 0) ? 0 : -1;
  });
  buttons[claimIndex()]?.scrollIntoView({ block: "nearest" });
}

// Choosing a sentence again goes on to its next source.
function choose(at) {
  if (!claims()[at]) return;
  if (isOnGraph()) go({ ...NOTHING_CHOSEN, view: null, sentence: at + 1 });
  else if (at === claimIndex()) stepSupport(1);
  else (address.at ? go : adjust)({ ...NOTHING_CHOSEN, sentence: at + 1 });
  byId("claims").querySelectorAll(".claim")[at].focus({ preventScroll: true });
}

// Paper cannot be clicked, so there each sentence has its sources under it.
function quoteSupports() {
  if (byId("cluster").hidden) return;
  const quote = (claim, place) => {
    const origin = isScreenplay() ? sceneName(scenes()[sceneIndexAt(place.start)]) : documentLabel(place.document, [place]);
    const match = matchOf(claim, place);
    return make("blockquote", {}, textAt(place), " ", make("cite", {}, meter(match), `${match.name} · `, origin));
  };
  claims().forEach((claim, at) => byId("claims").children[at].append(...bothSidesOf(claim).map((place) => quote(claim, place))));
}

window.onbeforeprint = quoteSupports;
window.onafterprint = () => byId("claims").querySelectorAll("blockquote").forEach((quote) => quote.remove());
