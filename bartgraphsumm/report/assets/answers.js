// Each rater's answer to each item has a key of its own, so no tab and no rater can overwrite another's work.
const STUDY_KEY = `bartgraphsumm-ratings-${data.study}`;
const RATER_PREFIX = `${STUDY_KEY}/rater/`;
const tidyName = (name) => name.normalize("NFC").trim().replace(/\s+/g, " ");
const idOf = (name) => encodeURIComponent(tidyName(name).toWellFormed().toUpperCase().toLowerCase());

// A browser may forbid storage to local files, or run out of it. What it refuses is held until the page closes.
class Store {
  refused = new Map();

  constructor(area) {
    this.area = area;
  }

  get(key) {
    try {
      return JSON.parse(this.refused.get(key) ?? window[this.area].getItem(key));
    } catch {
      return null;
    }
  }

  set(key, value) {
    try {
      window[this.area].setItem(key, JSON.stringify(value));
      this.refused.delete(key);
    } catch {
      this.refused.set(key, JSON.stringify(value));
    }
  }

  keys() {
    try {
      return [...Object.keys(window[this.area]), ...this.refused.keys()];
    } catch {
      return [...this.refused.keys()];
    }
  }
}

const inBrowser = new Store("localStorage");
const inTab = new Store("sessionStorage");
// Pages of version 0.1.0 kept one record for a study: { rater, at, answers }. It is read, and never removed.
const oldRecord = () => inBrowser.get(STUDY_KEY) ?? { rater: "", answers: [] };
const hasAny = (answers) => answers.some((given) => Object.keys(given).length > 0);

class Rater {
  constructor(name) {
    this.name = tidyName(name);
    this.id = idOf(name);
  }

  static all() {
    const names = inBrowser.keys().filter((key) => key.startsWith(RATER_PREFIX)).map((key) => inBrowser.get(key));
    const raters = [oldRecord().rater, ...names.sort()].filter(Boolean).map((name) => new Rater(name));
    return [...new Map(raters.map((rater) => [rater.id, rater])).values()].filter((rater) => hasAny(rater.answers()));
  }

  answers() {
    const old = oldRecord();
    const earlier = idOf(old.rater) === this.id ? old.answers : [];
    return data.items.map((_, at) => inBrowser.get(`${STUDY_KEY}/answers/${this.id}/${at}`) ?? earlier[at] ?? {});
  }

  // Null clears the answer.
  answer(at, question, value) {
    const given = { ...this.answers()[at], [question]: value };
    if (value === null) delete given[question];
    this.keep(at, given);
  }

  // Takes in the answers to questions that have none here.
  adopt(answers) {
    this.answers().forEach((own, at) => this.keep(at, { ...answers[at], ...own }));
  }

  keep(at, given) {
    inBrowser.set(RATER_PREFIX + this.id, this.name);
    inBrowser.set(`${STUDY_KEY}/answers/${this.id}/${at}`, given);
  }

  get isSaved() {
    return JSON.stringify(inBrowser.get(`${STUDY_KEY}/saved/${this.id}`)) === JSON.stringify(this.answers());
  }

  get fileName() {
    return `ratings-${this.name.replace(/[\s\p{C}\\/:*?"<>|.]+/gu, "-")}.json`;
  }

  save() {
    const answers = this.answers();
    const file = JSON.stringify({ format: data.format, study: data.study, rater: this.name, answers });
    make("a", { href: URL.createObjectURL(new Blob([file], { type: "application/json" })), download: this.fileName }).click();
    inBrowser.set(`${STUDY_KEY}/saved/${this.id}`, answers);
  }
}
