// A link to pass on: its text, a button that copies it, and its QR code.

import { el, fill, svg } from "../parts/dom.js";

// Scanners need this many light squares all round.
const QUIET_ZONE = 4;

/** @param {string} code */
export const resultAddress = (code) => new URL(`result/#${code}`, document.baseURI).href;

/** A page served over plain HTTP, as in a classroom, has no `navigator.clipboard`. */
async function copy(/** @type {HTMLElement} */ link) {
  try {
    await navigator.clipboard.writeText(link.textContent ?? "");
    return true;
  } catch {
    getSelection()?.selectAllChildren(link);
    return document.execCommand("copy");
  }
}

/**
 * `show(address)` gives the link, or nothing while it is being made. Copy then waits for it.
 * @param {string} label Of the button.
 * @param {HTMLElement[]} buttons Others to set beside it.
 */
export function linkBox(label, ...buttons) {
  const link = el("a.long-link", { target: "_blank" });
  const said = el("span.small", { role: "status" });
  const onclick = () => (link.href ? copyNow() : (isWaiting = true));
  const row = el("div.row.on-screen", el("button.primary", { type: "button", onclick }, label));
  let isWaiting = false;

  async function copyNow() {
    isWaiting = false;
    fill(said, (await copy(link)) ? "Copied." : "The link is selected. Copy it from the menu.");
  }

  row.append(...buttons, said);
  return {
    element: el("div.advice", link, row),
    /** @param {string} [address] */
    show(address) {
      if (address === link.href) return;
      fill(said);
      if (!address) return link.removeAttribute("href");
      fill(link, address).href = address;
      if (isWaiting) copyNow();
    },
  };
}

/** @param {string[]} rows With 1 for a dark square. */
export function qrCode(rows) {
  const size = rows.length + 2 * QUIET_ZONE;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ index, 0: run }) => `M${index} ${y}h${run.length}v1H${index}z`),
  );
  const corner = { x: -QUIET_ZONE, y: -QUIET_ZONE };
  return svg(
    "svg.qr",
    {
      viewBox: `${corner.x} ${corner.y} ${size} ${size}`,
      role: "img",
      "aria-label": "The link as a QR code",
    },
    svg("rect", { ...corner, width: size, height: size, fill: "#fff" }),
    svg("path", { d: runs.join(""), fill: "#000" }),
  );
}
