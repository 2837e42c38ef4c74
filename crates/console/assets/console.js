// Keys, live pages and links between episodes. Every page works without them.
"use strict";

const REFRESH_MS = 1000;
let isGoing = false;

function move(by) {
  const rows = [...document.querySelectorAll("a.row")];
  const at = rows.indexOf(document.activeElement);
  rows[at < 0 ? 0 : at + by]?.focus();
}

const shortcuts = new Map([
  ["/", () => document.querySelector("[type=search]")?.focus()],
  ["j", () => move(1)],
  ["k", () => move(-1)],
  ["g", () => (isGoing = true)],
]);

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select, textarea")) return;
  const tab = isGoing && [...document.querySelectorAll("[data-key]")].find((link) => link.dataset.key === event.key);
  const act = tab ? () => tab.click() : shortcuts.get(event.key);
  isGoing = false;
  if (!act) return;
  event.preventDefault();
  act();
});

addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// The report has all its episodes and sections on one page. Here each has a page of its own.
function relink() {
  for (const link of document.querySelectorAll('[data-run] a[href^="#"]')) {
    if (document.getElementById(link.hash.slice(1))) continue;
    const { run } = link.closest("[data-run]").dataset;
    const number = /^#e(\d+)/.exec(link.hash)?.[1];
    link.href = (number ? `/ui/episodes/${run}.${number}` : `/ui/runs/${run}/report`) + link.hash;
  }
}

function light({ target }) {
  const graph = target.closest?.(".graph");
  for (const lit of document.querySelectorAll(".lit")) lit.classList.remove("lit");
  if (!graph) return;
  const lists = ["li", "svg > g:not(.lane)"].map((selector) => [...graph.querySelectorAll(selector)]);
  const place = Math.max(...lists.map((list) => list.findIndex((part) => part.contains(target))));
  for (const list of lists) list[place]?.classList.add("lit");
}

async function refresh() {
  if (!document.querySelector("[data-live]")) return;
  try {
    const page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
    const [shown, fresh] = [document, page].map((it) => it.querySelector("main"));
    const focused = document.activeElement.id;
    // Comparing texts leaves what the reader has opened alone until there is news.
    if (fresh && fresh.textContent !== shown.textContent) {
      shown.replaceWith(fresh);
      document.getElementById(focused)?.focus({ preventScroll: true });
      relink();
    }
  } catch {
    // The server is away, and may be back for the next try.
  }
  setTimeout(refresh, REFRESH_MS);
}

addEventListener("mouseover", light);
addEventListener("focusin", light);
relink();
setTimeout(refresh, REFRESH_MS);
