const SIDES = { A: "Summary A", B: "Summary B", neither: "Neither" };
const QUESTIONS = {
  pairwise: {
    informative: ["More informative", "Which summary better gives the story's main points, with less that is beside the point?", SIDES],
    coherent: ["More coherent", "Which summary is better organized, and easier to follow from sentence to sentence?", SIDES],
  },
  consistency: {
    consistent: ["Factually consistent", "Do the articles support all that the highlighted sentence says, including who said or reported it?", { yes: "Yes", no: "No" }],
  },
}[data.task];
const storageKey = `bartgraphsumm-ratings-${data.study}`;
const state = { rater: "", at: 0, answers: data.items.map(() => ({})) };
let canStore = true;

// A browser may forbid storage to local files.
function withStorage(use) {
  try {
    use();
  } catch {
    canStore = false;
  }
}

function remember() {
  withStorage(() => localStorage.setItem(storageKey, JSON.stringify(state)));
  const done = state.answers.filter((answers) => Object.keys(QUESTIONS).every((name) => name in answers)).length;
  Object.assign(byId("progress"), { max: data.items.length, value: done });
  byId("status").textContent = `Item ${state.at + 1} of ${data.items.length} · ${done} rated` +
    (canStore ? "" : " · This browser forgets ratings on a reload, so save before you leave.");
}

const card = (title, content, kind = null) => make("section", { class: kind }, make("h2", {}, title), make("div", { class: "prose" }, content));

function article(text, number, supports) {
  const characters = Array.from(text);
  const parts = pieces(characters, 0, characters.length, supports.filter((place) => place.document === number));
  const spans = parts.map((piece) => make("span", { class: piece.ranges.length ? "support" : null }, piece.text));
  return make("p", { style: "white-space: pre-line" }, make("b", {}, `Article ${number + 1}\n`), spans);
}

function texts(item) {
  if (data.task === "pairwise") return [card("Reference", item.reference, "whole"), card(SIDES.A, item.A), card(SIDES.B, item.B)];
  const sentences = item.summary.flatMap((text, at) => [make("span", { class: at === item.sentence ? "support" : null }, text), " "]);
  return [card("Summary", sentences), card("Articles", data.documents[item.cluster].map((text, number) => article(text, number, item.supports)))];
}

function question([name, [title, help, choices]]) {
  const choice = ([value, label]) => {
    const onchange = () => {
      state.answers[state.at][name] = value;
      remember();
    };
    return make("label", {}, make("input", { type: "radio", name, value, onchange, checked: state.answers[state.at][name] === value ? "" : null }), ` ${label}`);
  };
  return make("fieldset", {}, make("legend", {}, title), make("p", {}, help), Object.entries(choices).map(choice));
}

function show(at) {
  state.at = at;
  byId("texts").replaceChildren(...texts(data.items[at]));
  for (const section of byId("texts").children) reveal(section.querySelector(".support"), section);
  byId("questions").replaceChildren(...Object.entries(QUESTIONS).map(question));
  byId("previous").disabled = at === 0;
  byId("next").disabled = at === data.items.length - 1;
  remember();
}

byId("save").onclick = () => {
  byId("rater").setCustomValidity(state.rater ? "" : "Type your name, so that the raters' files can be told apart.");
  if (!byId("rater").reportValidity()) return;
  const ratings = { format: data.format, study: data.study, rater: state.rater, answers: state.answers };
  const href = URL.createObjectURL(new Blob([JSON.stringify(ratings)], { type: "application/json" }));
  make("a", { href, download: `ratings-${state.rater.replace(/\W+/g, "-")}.json` }).click();
};
byId("rater").oninput = () => {
  state.rater = byId("rater").value.trim();
  remember();
};
byId("previous").onclick = () => show(state.at - 1);
byId("next").onclick = () => show(state.at + 1);
withStorage(() => Object.assign(state, JSON.parse(localStorage.getItem(storageKey))));
byId("rater").value = state.rater;
show(state.at);
