const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const colourOf = (number) => ({ "data-colour": number % 8 });
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const hasModifier = (event) => event.ctrlKey || event.metaKey || event.altKey;

// Children that are strings become text nodes, so no data is ever read as markup.
function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element[name] = value;
    else if (value !== null) element.setAttribute(name, value);
  }
  for (const child of children.flat()) element.append(child);
  return element;
}

// Cuts a stretch of text wherever a range starts or ends. Offsets count code points, as Python's do.
function pieces(characters, start, end, ranges) {
  const near = ranges.filter((range) => range.start < end && range.end > start);
  const inside = near.flatMap((range) => [range.start, range.end]).filter((at) => at > start && at < end);
  const cuts = [...new Set([start, ...inside, end])].sort((a, b) => a - b);
  return cuts.slice(1).map((to, index) => ({
    text: characters.slice(cuts[index], to).join(""),
    end: to,
    ranges: near.filter((range) => range.start < to && range.end > cuts[index]),
  }));
}

// Scrolls one pane and nothing around it, and leaves room for a heading that sticks to its top.
function reveal(element, pane) {
  const top = element.getBoundingClientRect().top - pane.getBoundingClientRect().top;
  const spare = pane.clientHeight - element.offsetHeight;
  pane.scrollTop += top - Math.max(44, Math.min(pane.clientHeight / 3, spare / 2));
}
