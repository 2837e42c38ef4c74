// Filters and keys for the list of episodes. The page reads in full without them.
"use strict";

const SLICE_MS = 12;

const byId = (id) => document.getElementById(id);
const controls = ["search", "outcome", "guard", "feature", "stepped-in", "picked"];
const [search, outcome, guard, feature, steppedIn, picked] = controls.map(byId);
const episodes = [...document.querySelectorAll(".episode")];
const texts = new Map();
let latestFilter = 0;
// The episodes behind a figure whose link was followed.
let only;

const has = (episode, name) => episode.dataset.features.split(" ").includes(name);

function textOf(episode) {
  if (!texts.has(episode)) texts.set(episode, episode.textContent.toLowerCase());
  return texts.get(episode);
}

function matches(episode, words) {
  return (
    (!outcome.value || episode.dataset.outcome === outcome.value) &&
    (!guard.value || episode.dataset.guard === guard.value) &&
    (!feature.value || has(episode, feature.value)) &&
    (!only || only.has(episode)) &&
    (!steppedIn.checked || "steppedIn" in episode.dataset) &&
    words.every((word) => textOf(episode).includes(word))
  );
}

function show(wanted) {
  for (const episode of episodes) episode.toggleAttribute("hidden", !wanted.has(episode));
  byId("shown").value = `${wanted.size.toLocaleString("en")} of ${episodes.length.toLocaleString("en")}`;
  byId("no-match").hidden = wanted.size > 0;
}

// Works in slices, so that typing stays quick over many megabytes, and gives way to a newer filter.
async function filter() {
  const thisFilter = ++latestFilter;
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const wanted = new Set();
  let sliceStart = performance.now();
  for (const episode of episodes) {
    if (matches(episode, words)) wanted.add(episode);
    if (performance.now() - sliceStart > SLICE_MS) {
      await new Promise((resume) => setTimeout(resume));
      if (thisFilter !== latestFilter) return;
      sliceStart = performance.now();
    }
  }
  show(wanted);
}

function clearFilters() {
  search.value = outcome.value = guard.value = feature.value = "";
  steppedIn.checked = false;
  pick();
}

// With no link, it lets the others back in.
function pick(link) {
  only = link && new Set(link.dataset.only.split(" ").map((number) => byId(`e${number}`).parentElement));
  picked.textContent = link?.title ?? "";
  picked.hidden = !link;
}

function listFeatures() {
  for (const option of [...feature.options].slice(1)) {
    const count = episodes.filter((episode) => has(episode, option.value)).length;
    if (count) option.text += ` (${count.toLocaleString("en")})`;
    else option.remove();
  }
  feature.hidden = feature.length < 2;
}

// A link leads to its episode even when a filter has hidden it.
function reveal(hash) {
  const target = byId(hash.slice(1));
  const episode = target?.closest(".episode");
  if (!episode) return;
  if (episode.hidden) {
    clearFilters();
    latestFilter++;
    show(new Set(episodes));
  }
  episode.open = true;
  target.closest(".rounds")?.setAttribute("open", "");
  episode.firstElementChild.focus({ preventScroll: true });
  target.scrollIntoView();
}

function move(by) {
  const shown = episodes.filter((episode) => !episode.hidden);
  const at = shown.indexOf(document.activeElement.closest(".episode"));
  shown[at < 0 ? 0 : at + by]?.firstElementChild.focus();
}

const shortcuts = new Map([
  ["/", () => search.focus()],
  ["j", () => move(1)],
  ["k", () => move(-1)],
]);

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const isTyping = event.target.matches("#search, select");
  const leaveSearch = event.target === search && event.key === "Enter" ? () => move(1) : undefined;
  const act = isTyping ? leaveSearch : shortcuts.get(event.key);
  if (!act) return;
  event.preventDefault();
  act();
});
addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (link?.dataset.only) {
    event.preventDefault();
    clearFilters();
    pick(link);
    // By way of the hash, so that Back returns to the figure.
    location.hash = "episodes";
    byId("episodes").scrollIntoView();
    filter();
  } else if (link?.hash === location.hash) {
    // Following the same link twice changes no hash.
    reveal(location.hash);
  }
});
picked.addEventListener("click", () => {
  pick();
  filter();
});
addEventListener("hashchange", () => reveal(location.hash));
byId("filters").addEventListener("input", filter);
listFeatures();
byId("filters").hidden = false;
filter().then(() => reveal(location.hash));
