// A screenplay's strip and its list of scenes. Short scenes share a bar, so that each bar can be seen and hit.
const NARROWEST_BAR = 9;
let bars = [];

// Runs of scenes, by their first and last indices.
function sceneRuns(width) {
  const shortest = (sum(scenes().map((scene) => scene.length)) * NARROWEST_BAR) / width;
  const runs = [];
  scenes().forEach(({ length }, at) => {
    if (runs.at(-1)?.length < shortest) Object.assign(runs.at(-1), { last: at, length: runs.at(-1).length + length });
    else runs.push({ first: at, last: at, length });
  });
  if (runs.length > 1 && runs.at(-1).length < shortest) {
    const rest = runs.pop();
    Object.assign(runs.at(-1), { last: rest.last, length: runs.at(-1).length + rest.length });
  }
  return runs;
}

function sceneBar({ first, last, length }) {
  const own = scenes().slice(first, last + 1);
  const kept = Math.ceil((100 * sum(own.map((scene) => scene.kept * scene.length))) / length - 1e-9);
  const name = sceneName(own[0]) + (own.length > 1 ? `, and ${counted(own.length - 1, "more scene")}` : "");
  const label = reading() ? `${name}: ${kept ? `${kept}% kept` : "dropped"}` : name;
  const style = `flex: ${length} 1 0; --kept: ${kept ? `max(${kept}%, 2px)` : "0%"}`;
  // The list of scenes serves the keyboard.
  return make("button", { title: label, "aria-label": label, tabindex: -1, style, onclick: () => goToPlace(0, own[0].start) });
}

function drawStrip() {
  if (!byId("scenes").clientWidth) return;
  bars = sceneRuns(byId("scenes").clientWidth).map((run) => ({ ...run, element: sceneBar(run) }));
  byId("scenes").replaceChildren(...bars.map((bar) => bar.element));
  markBars("cited", claims().flatMap((claim) => claim.supports));
  showChosenScenes();
}

function markBars(kind, places) {
  const indices = places.map((place) => sceneIndexAt(place.start));
  for (const { first, last, element } of bars) element.classList.toggle(kind, indices.some((at) => first <= at && at <= last));
}

function showChosenScenes() {
  markBars("chosen", chosenPlaces().places);
  showSceneOnView();
}

// That of the highlight while it is on view, and otherwise the one near the pane's top.
function showSceneOnView() {
  if (!isScreenplay()) return;
  const pane = byId("sources").getBoundingClientRect();
  const current = byId("sources").querySelector(".current")?.getBoundingClientRect();
  const line = current?.bottom > pane.top && current.top < pane.bottom ? current.bottom : pane.top + 44;
  const at = Math.max(sources.headings.findLastIndex((heading) => heading.getBoundingClientRect().top < line - 4), 0);
  byId("scene").selectedIndex = at;
  markBars("here", [scenes()[at]]);
}

function drawSceneList() {
  byId("scene").replaceChildren(...cluster().scenes.map((scene) => make("option", {}, sceneName(scene))));
}

byId("scene").onchange = () => goToPlace(0, scenes()[byId("scene").selectedIndex].start);
byId("sources").onscroll = () => byId("cluster").hidden || showSceneOnView();
new ResizeObserver(drawStrip).observe(byId("scenes"));
