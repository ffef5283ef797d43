// The address names the screen: an item's number, "end", or nothing for the instructions. The tab knows its rater.
const ITEMS = data.items.length;
const MOST_RUNS_NAMED = 6;
const isDone = (given) => Object.keys(QUESTIONS).every((name) => name in given);
const unrated = (answers) => answers.flatMap((given, at) => (isDone(given) ? [] : [at + 1]));
const linkTo = (number, text = String(number)) => make("a", { href: `#${number}` }, text);
let rater = inTab.get(STUDY_KEY) ? new Rater(inTab.get(STUDY_KEY)) : null;
let screen;

// As in "items 3, 7–9", each a link.
function itemLinks(numbers, most = MOST_RUNS_NAMED) {
  const runs = [];
  for (const number of numbers) {
    if (runs.at(-1)?.last === number - 1) runs.at(-1).last = number;
    else runs.push({ first: number, last: number });
  }
  const links = runs.slice(0, most).flatMap(({ first, last }) => [", ", linkTo(first, first === last ? `${first}` : `${first}–${last}`)]);
  return [numbers.length === 1 ? "item " : "items ", ...links.slice(1), runs.length > most ? " and more" : ""];
}

function notify(isWarning, ...content) {
  byId("notice").replaceChildren(...content);
  byId("notice").classList.toggle("warning", isWarning);
  byId("notice").hidden = false;
}

function drawWelcome() {
  const goOn = (each) => {
    const rated = ITEMS - unrated(each.answers()).length;
    return make("button", { onclick: () => start(each) }, `Go on as ${each.name}`, make("span", { class: "soft" }, ` · ${rated} of ${ITEMS}`));
  };
  byId("known").replaceChildren(...Rater.all().map(goOn));
  byId("nameless").hidden = Boolean(oldRecord().rater) || !hasAny(oldRecord().answers);
}

function drawEnding(answers) {
  const left = unrated(answers);
  if (left.length) {
    byId("outcome").textContent = `${counted(left.length, "item")} left to rate`;
    byId("advice").replaceChildren("Still without all answers: ", ...itemLinks(left), ".");
    byId("last-step").replaceChildren(make("button", { class: "primary", onclick: () => go(left[0]) }, `Go to item ${left[0]}`));
  } else if (rater.isSaved) {
    byId("outcome").textContent = "All done. Thank you!";
    byId("advice").replaceChildren("Send ", make("b", {}, rater.fileName), ", from your downloads, to the organizer.");
    byId("last-step").replaceChildren();
  } else {
    byId("outcome").textContent = "Every item is rated";
    byId("advice").replaceChildren("One step is left: your latest answers are not in a file yet.");
    byId("last-step").replaceChildren(make("button", { class: "primary", onclick: save }, "Download my ratings"));
  }
  byId("all-items").replaceChildren(...answers.map((given, at) => {
    const label = `Item ${at + 1}, ${isDone(given) ? "rated" : "not rated"}`;
    return make("a", { href: `#${at + 1}`, class: isDone(given) ? "done" : null, "aria-label": label }, String(at + 1));
  }));
}

function drawProgress(answers) {
  const left = unrated(answers);
  const status = [make("a", { href: "#end", title: "All items" }, `${ITEMS - left.length} rated`)];
  if (screen !== "end") {
    const reached = Math.max(screen, answers.findLastIndex(isDone) + 1);
    const skipped = left.filter((number) => number < reached && number !== screen);
    status.unshift(`Item ${screen} of ${ITEMS} · `);
    if (skipped.length) status.push(" ", make("span", { class: "skipped" }, "Skipped: ", itemLinks(skipped, 3)));
  }
  byId("status").replaceChildren(...status);
  Object.assign(byId("progress"), { max: ITEMS, value: ITEMS - left.length });
  byId("next").disabled = screen === "end";
  byId("next").classList.toggle("primary", screen !== "end" && isDone(answers[screen - 1]));
}

// All that depends on the answers, which another tab may have changed.
function refresh() {
  byId("forgetful").hidden = !inBrowser.refused.size;
  if (screen === "") return drawWelcome();
  const answers = rater.answers();
  if (screen === "end") drawEnding(answers);
  else showAnswers(answers[screen - 1]);
  drawProgress(answers);
}

function screenInAddress() {
  const name = rater ? location.hash.slice(1) : "";
  if (name === "end") return name;
  return (Number(name) - 1) in data.items ? Number(name) : "";
}

function route() {
  if (screen === screenInAddress()) return;
  screen = screenInAddress();
  const isItem = typeof screen === "number";
  byId("welcome").hidden = screen !== "";
  byId("item").hidden = !isItem;
  byId("ending").hidden = screen !== "end";
  byId("menu").hidden = byId("pager").hidden = screen === "";
  byId("notice").hidden = true;
  byId("rater").value = byId("change-rater").textContent = rater?.name ?? "";
  if (isItem) {
    // The questions come first, since they decide how much room the texts have.
    drawQuestions(data.items[screen - 1], answer);
    drawTexts(data.items[screen - 1]);
  }
  refresh();
}

function go(name) {
  location.hash = name;
  route();
}

function answer(question, value) {
  rater.answer(screen - 1, question, value);
  byId("notice").hidden = true;
  refresh();
}

function start(who) {
  rater = who;
  inTab.set(STUDY_KEY, rater.name);
  go(unrated(rater.answers())[0] ?? "end");
}

function save() {
  const answers = rater.answers();
  const left = unrated(answers);
  if (!hasAny(answers)) return notify(true, "There is nothing to save yet.");
  rater.save();
  if (left.length) return notify(true, `Saved ${rater.fileName}, but it is not complete. Left to rate: `, ...itemLinks(left), ".");
  go("end");
  refresh();
}

function isOwnFile(saved) {
  const isPossible = (given) => Object.entries(given).every(([name, value]) => Object.keys(QUESTIONS[name].choices).includes(value));
  return saved.study === data.study && saved.format === data.format && tidyName(saved.rater) && saved.answers.length === ITEMS && saved.answers.every(isPossible);
}

async function load(file) {
  const saved = await file.text().then(JSON.parse).then((content) => isOwnFile(content) && content).catch(() => null);
  if (!saved) return notify(true, `${file.name} does not hold ratings of this study.`);
  const owner = new Rater(saved.rater);
  owner.adopt(saved.answers);
  start(owner);
  notify(false, `Added the answers in ${file.name}. Those already in this browser stay as they were.`);
}

byId("sign-in").onsubmit = (event) => {
  event.preventDefault();
  const who = new Rater(byId("rater").value);
  byId("rater").setCustomValidity(who.name ? "" : "Type your name, so that the raters' files can be told apart.");
  if (!byId("rater").reportValidity()) return;
  if (byId("claim-nameless").checked && !oldRecord().rater) inBrowser.set(STUDY_KEY, { ...oldRecord(), rater: who.name });
  start(who);
};
byId("rater").oninput = () => byId("rater").setCustomValidity("");
byId("load").onchange = async ({ target }) => {
  if (target.files.length) await load(target.files[0]);
  target.value = "";
};
byId("save").onclick = save;
byId("show-instructions").onclick = () => go("");
byId("change-rater").onclick = () => {
  go("");
  byId("rater").select();
  byId("rater").focus();
};
byId("previous").onclick = () => go(screen === "end" ? ITEMS : screen - 1 || "");
byId("next").onclick = () => go(screen === ITEMS ? "end" : screen + 1);
document.addEventListener("keydown", (event) => {
  if (byId("item").hidden || hasModifier(event) || event.repeat) return;
  const choice = /^\d$/.test(event.key) && byId("questions").querySelector(`[aria-keyshortcuts="${event.key}"]`);
  if (choice) {
    choice.focus();
    choice.click();
  } else if (event.key === "Enter" && !event.target.matches("button, a")) {
    event.preventDefault();
    byId("next").click();
  }
});
window.addEventListener("beforeunload", (event) => {
  if (inBrowser.refused.size && !rater.isSaved) event.preventDefault();
});
window.onstorage = refresh;
window.onhashchange = route;
route();
