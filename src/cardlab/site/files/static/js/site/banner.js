// A line that says what is loading, or that a new version is ready.

import { el, fill } from "../parts/dom.js";

const banner = el("p.banner", { role: "status" });
document.querySelector(".masthead").after(banner);

/** With no `text` it goes away. `action` labels a button. */
export function showBanner(text, action, onclick) {
  fill(banner, text, action && el("button", { onclick }, action));
}
