// Charts in SVG, redrawn at their real size so that their text stays legible.

import { el, fill, range, svg } from "./dom.js";
import { whole } from "./format.js";

/** The least of 1, 2, 5, 10, 20, ... (or a tenth of one, and so on) that reaches `least`. */
export function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * [1, 2, 5, 10].find((step) => step * power >= least * 0.9999);
}

function ticks({ min = 0, max, log, fractions }, room) {
  if (log) {
    const powers = Math.floor(Math.log10(max)) + 1;
    const every = Math.ceil(powers / room);
    return range(Math.ceil(powers / every)).map((n) => 10 ** (n * every));
  }
  const step = Math.max(fractions ? 0 : 1, roundStep((max - min) / room));
  const first = Math.ceil(min / step);
  return range(Math.floor(max / step + 1e-9) - first + 1).map((n) => (first + n) * step + 0);
}

function scale({ min = 0, max, log }, from, to) {
  const stretch = log ? (value) => Math.log(Math.max(1, value)) : (value) => value;
  return (value) =>
    from + ((to - from) * (stretch(value) - stretch(min))) / (stretch(max) - stretch(min));
}

/** What a chart's `draw` function draws with, in the units of its axes. */
function pens(x, y, top, bottom) {
  const path = (points) =>
    `M${points.map(([a, b]) => `${x(a).toFixed(1)} ${y(b).toFixed(1)}`).join("L")}`;
  const span = (from, to, high, low) => ({
    x: x(from),
    width: x(to) - x(from),
    y: high,
    height: low - high,
  });
  const words = (at, text, anchor) =>
    svg("text.note", { x: at, y: top - 6, "text-anchor": anchor }, text);
  return {
    line: (points, kind) => svg(`path.line.${kind}`, { d: path(points) }),
    area: (points, kind) =>
      svg(`path.area.${kind}`, { d: `${path(points)}V${bottom}H${x(points[0][0])}Z` }),
    dot: (a, b, kind) => svg(`circle.dot.${kind}`, { cx: x(a), cy: y(b), r: 3.5 }),
    bar: (from, to, value, kind) => svg(`rect.bar.${kind}`, span(from, to, y(value), bottom)),
    band: (from, to, text, kind, anchor) => [
      svg(`rect.band.${kind}`, span(from, to, top, bottom)),
      words(x(anchor === "start" ? from : to), text, anchor),
    ],
    marker: (at, text, anchor = "middle") => [
      svg("path.marker", { d: `M${x(at)} ${top - 2}V${bottom}` }),
      words(x(at), text, anchor),
    ],
  };
}

/**
 * An axis is { min, max, title, format, log, fractions }. `draw(pens)` returns the marks,
 * `readout(x)` describes the point under the pointer, and `onDrag(x)` follows a press.
 */
export function chart({ label, x: across, y: up, draw, legend = {}, readout, onDrag, short }) {
  const canvas = svg("svg", { role: "img", "aria-label": label });
  const cursor = svg("path.cursor");
  const reading = el("span.reading");
  const keys = Object.entries(legend).map(([kind, name]) => el(`span.key.${kind}`, name));
  const element = el(
    short ? "div.chart.short" : "div.chart",
    canvas,
    el("p.legend", keys, reading),
  );
  let frame, pointed;

  function redraw() {
    const { width, height } = canvas.getBoundingClientRect();
    if (!width) return;
    const em = parseFloat(getComputedStyle(canvas).fontSize);
    const [top, bottom] = [1.8 * em, height - (across.title ? 3.2 : 1.8) * em];
    const levels = ticks(up, (bottom - top) / (1.7 * em));
    const names = levels.map((value) => (up.format ?? whole)(value));
    const [left, right] = [
      em * (0.9 + 0.6 * Math.max(...names.map((name) => name.length))),
      width - 1.4 * em,
    ];
    const [x, y] = [scale(across, left, right), scale(up, bottom, top)];
    frame = { x, left, right, top, bottom };
    fill(
      canvas,
      levels.map((value, index) => [
        svg("path.grid", { d: `M${left} ${y(value)}H${right}` }),
        svg("text", { x: left - em / 2, y: y(value) + em / 3, "text-anchor": "end" }, names[index]),
      ]),
      ticks(across, Math.max(5, (right - left) / (4.5 * em))).map((value) =>
        svg("text", { x: x(value), y: bottom + 1.4 * em, "text-anchor": "middle" }, whole(value)),
      ),
      across.title &&
        svg(
          "text",
          { x: (left + right) / 2, y: height - em / 3, "text-anchor": "middle" },
          across.title,
        ),
      draw(pens(x, y, top, bottom)),
      cursor,
    );
    pointAt(pointed);
  }

  function pointAt(value) {
    pointed = value;
    const shown = frame && value !== undefined;
    cursor.setAttribute("d", shown ? `M${frame.x(value)} ${frame.top}V${frame.bottom}` : "");
  }

  function follow(event) {
    if (!frame) return;
    const { min = 0, max } = across;
    const share =
      (event.clientX - canvas.getBoundingClientRect().left - frame.left) /
      (frame.right - frame.left);
    const value = Math.min(
      Math.floor(max),
      Math.max(Math.ceil(min), Math.round(min + share * (max - min))),
    );
    if (onDrag && canvas.hasPointerCapture(event.pointerId)) onDrag(value);
    if (readout) {
      pointAt(value);
      reading.textContent = readout(value);
    }
  }

  canvas.addEventListener("pointermove", follow);
  canvas.addEventListener("pointerdown", (event) => {
    if (onDrag) canvas.setPointerCapture(event.pointerId);
    follow(event);
  });
  canvas.addEventListener("pointerleave", (event) => {
    if (!readout || event.pointerType === "touch") return;
    pointAt(undefined);
    reading.textContent = "";
  });
  new ResizeObserver(redraw).observe(element);
  return { element, pointAt };
}
