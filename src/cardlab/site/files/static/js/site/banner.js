// A line that says what is loading, that the site works offline, or that a new version is ready.

import { el, fill } from "../parts/dom.js";

const STALL_SECONDS = 10;
const NEWS_SECONDS = 6;

const banner = el("p.banner", { role: "status" });
document.querySelector(".masthead")?.after(banner);
let timer = 0;

/**
 * With no `contents` it goes away.
 * @param {(string | Element)[]} contents
 */
export function showBanner(...contents) {
  clearTimeout(timer);
  fill(banner, contents);
}

/** @param {string} label */
export const reloadButton = (label) => el("button", { onclick: () => location.reload() }, label);

/** @param {string} text Shown for a few seconds. */
export function showNews(text) {
  showBanner(text);
  timer = setTimeout(showBanner, 1000 * NEWS_SECONDS);
}

const bar = Object.assign(document.createElement("progress"), { ariaLabel: "Downloaded" });

/** @param {number} share Of the download. If no more arrives, the banner says so. */
export function showDownload(share) {
  // Only the bar changes, so that a screen reader does not repeat the words.
  if (!banner.contains(bar)) showBanner("Loading Python…", bar);
  bar.value = share;
  const stalled = `The download has stalled at ${Math.floor(100 * share)}%.`;
  clearTimeout(timer);
  timer = setTimeout(() => showBanner(stalled, reloadButton("Try again")), 1000 * STALL_SECONDS);
}
