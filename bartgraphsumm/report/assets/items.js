// One item: its texts side by side, or in tabs on a phone, and its questions under them.
const SIDES = { A: "Summary A", B: "Summary B", neither: "Neither" };
const QUESTIONS = {
  pairwise: {
    informative: { title: "More informative", help: "Gives the story's main points, with less that is beside the point", choices: SIDES },
    coherent: { title: "More coherent", help: "Better organized, and easier to follow from sentence to sentence", choices: SIDES },
  },
  consistency: {
    consistent: { title: "Do the articles support all of it?", help: "With its names and numbers, and who said what", choices: { yes: "Yes", no: "No" } },
  },
}[data.task];

function pane(title, content, ...tools) {
  const text = make("div", { class: "scroll prose", tabindex: 0 }, content);
  return make("section", { class: "pane", "aria-label": title }, make("div", { class: "label" }, make("h2", {}, title), tools), text);
}

function article(text, number, supports) {
  const characters = Array.from(text);
  const parts = pieces(characters, 0, characters.length, supports.filter((place) => place.document === number));
  const span = (piece) => {
    const paragraphs = piece.text.split(/\n+/).flatMap((each) => [make("span", { class: "break" }), each]).slice(1);
    return make("span", piece.ranges.length ? { class: "support", "data-rank": supports.indexOf(piece.ranges[0]) } : {}, paragraphs);
  };
  return make("article", colourOf(number), make("h2", {}, `Article ${number + 1}`), make("p", {}, parts.map(span)));
}

// The supports come best first.
function articlesPane({ cluster, supports }) {
  const place = make("span", { class: "soft", "aria-live": "polite" }, "No close passage was found");
  const button = (label, sign, by) => make("button", { "aria-label": label, onclick: () => showPassage(turn + by) }, sign);
  const buttons = supports.length > 1 ? [button("Earlier passage", "‹", -1), button("Further passage", "›", 1)] : [];
  const articles = data.documents[cluster].map((text, number) => article(text, number, supports));
  const element = pane("Articles", articles, make("span", { class: "stepper" }, place, buttons));
  let turn = 0;

  function showPassage(wanted) {
    if (!supports.length) return;
    turn = (wanted + supports.length) % supports.length;
    for (const span of element.querySelectorAll(".support")) span.classList.toggle("current", Number(span.dataset.rank) === turn);
    place.textContent = `Passage ${turn + 1} of ${supports.length}${turn ? "" : ", the closest"}`;
    reveal(element.querySelector(".current"), element.lastChild);
  }

  return { element, onShown: () => showPassage(turn) };
}

function contextPane({ summary, sentence }) {
  const sentences = summary.flatMap((text, at) => [make("span", { class: at === sentence ? "judged" : null }, text), " "]);
  const element = pane("The whole summary", sentences);
  return { element, onShown: () => reveal(element.querySelector(".judged"), element.lastChild) };
}

function panesOf(item) {
  if (data.task === "consistency") return [articlesPane(item), contextPane(item)];
  const texts = { Reference: item.reference, [SIDES.A]: item.A, [SIDES.B]: item.B };
  return Object.entries(texts).map(([title, text]) => ({ element: pane(title, text || make("i", { class: "soft" }, "This text is empty.")) }));
}

function drawTexts(item) {
  const panes = panesOf(item);
  const tabs = panes.map(({ element }, at) => make("button", { onclick: () => open(at) }, element.getAttribute("aria-label")));

  function open(chosen) {
    panes.forEach(({ element, onShown }, at) => {
      element.classList.toggle("open", at === chosen);
      tabs[at].setAttribute("aria-pressed", at === chosen);
      onShown?.();
    });
  }

  byId("tabs").replaceChildren(...tabs);
  byId("texts").replaceChildren(...panes.map(({ element }) => element));
  open(0);
}

function drawQuestions(item, onAnswer) {
  let key = 0;
  const fieldsets = Object.entries(QUESTIONS).map(([name, { title, help, choices }]) => {
    const choice = ([value, label]) => {
      const input = make("input", { type: "radio", name, value, "aria-keyshortcuts": ++key, onchange: () => onAnswer(name, value) });
      return make("label", { class: "button" }, input, label, make("kbd", { class: "keys", "aria-hidden": true }, String(key)));
    };
    const clear = make("button", { type: "button", class: "clear", "aria-label": `Clear: ${title}`, onclick: () => onAnswer(name, null) }, "Clear");
    const row = make("div", { class: "choices" }, Object.entries(choices).map(choice));
    return make("fieldset", {}, make("legend", {}, title), clear, make("p", { class: "soft roomy" }, help), row);
  });
  if (data.task === "consistency") {
    fieldsets.unshift(make("div", {}, make("h2", {}, "The sentence to judge"), make("p", { id: "sentence", class: "prose" }, item.summary[item.sentence])));
  }
  byId("questions").replaceChildren(...fieldsets);
}

function showAnswers(given) {
  for (const input of byId("questions").querySelectorAll("input")) input.checked = given[input.name] === input.value;
}
