// Picks the page for the address, and gives it a heading and its game's tabs.

import { el } from "./parts/dom.js";

const GAMES = {
  acey: { title: "Acey Ducey", pages: { play: "Play", odds: "Odds" } },
  bus: { title: "Ride the Bus", pages: { play: "Play", adviser: "Adviser", odds: "Odds" } },
  beggar: { title: "Beggar-my-neighbour", pages: { play: "Watch", odds: "Odds" } },
};

function heading(game, current) {
  const { title, pages } = GAMES[game];
  document.title = `${title}: ${pages[current]} · cardlab`;
  document.querySelector(`.masthead a[href="/${game}"]`).setAttribute("aria-current", "true");
  const tabs = Object.entries(pages).map(([page, name]) => {
    const href = page === "play" ? `/${game}` : `/${game}/${page}`;
    return el("a", { href, "aria-current": page === current && "page" }, name);
  });
  return el("div.heading", el("h1", title), el("nav.tabs", { "aria-label": title }, tabs));
}

const main = document.querySelector("main");
const [game, page = "play"] = location.pathname.split("/").filter(Boolean);
try {
  if (game) main.append(heading(game, page));
  const { show } = await import(game ? `./${game}/${page}.js` : "./home.js");
  await show(main);
} catch (error) {
  main.append(el("p.notice", { role: "alert" }, `This page could not start. ${error.message}`));
  throw error;
}
