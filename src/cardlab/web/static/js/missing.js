// What a wrong address shows.

import { el, fill } from "./parts/dom.js";

export function show(frame) {
  fill(
    frame,
    el(
      "div.welcome",
      el("h1", "Nothing is here"),
      el("p", "The address may be mistyped, or cut short."),
      el("p", el("a.button.primary", { href: "./" }, "Go to the front page")),
    ),
  );
}
