const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const colourOf = (number) => ({ "data-colour": number % 8 });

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

function reveal(element, container) {
  if (element) container.scrollTop = element.offsetTop - container.clientHeight / 4;
}
