// All that the reader has chosen stands in the address, as in #3?system=lead&sentence=2, and the page is drawn from it.
// So a reload, Back and a copied link show the same.
let address = readAddress();

function readAddress() {
  const [cluster, query] = location.hash.slice(1).split("?");
  return { ...Object.fromEntries(new URLSearchParams(query)), cluster };
}

// A change to null takes a field out.
function linkWith(changes) {
  const { cluster, ...fields } = { ...address, ...changes };
  const query = String(new URLSearchParams(Object.entries(fields).filter(([, value]) => value)));
  return `#${cluster ?? ""}${query && "?"}${query}`;
}

function navigate(changes, write) {
  const link = linkWith(changes);
  address = { ...address, ...changes };
  render();
  if (link !== location.hash) history[write](null, "", link);
}

// Back undoes a `go`, and passes over an `adjust`.
const go = (changes) => navigate(changes, "pushState");
const adjust = (changes) => navigate(changes, "replaceState");

// The index that a field's number, which counts from 1, has in a list, or -1.
const indexIn = (list, number) => ((Number(number) - 1) in list ? Number(number) - 1 : -1);
const NOTHING_CHOSEN = { sentence: null, source: null, at: null };
const clusterAt = (index) => ({ ...NOTHING_CHOSEN, view: null, cluster: index + 1 });
