// The frame of an odds page: settings beside the figures, which follow every change.

import { latestOnly } from "./api.js";
import { el, fill } from "./dom.js";
import { form } from "./form.js";

/**
 * `explore(ask, values, add)` asks the server, and adds panels as their answers arrive.
 * `adjust(settings)` may switch fields on and off first. The address keeps the settings.
 */
export function explorer(main, { specs, presets, more, adjust, explore }) {
  const results = el("div.results");
  const status = el("p.status", { role: "status" });
  const settings = form(specs, {
    presets,
    more,
    submit: "Work it out",
    onSubmit: update,
    onChange: update,
  });

  function rest(message) {
    results.setAttribute("aria-busy", "false");
    status.textContent = message;
  }

  const run = latestOnly(
    async (ask, values) => {
      results.setAttribute("aria-busy", "true");
      results.classList.add("stale");
      status.textContent = "Working… The first simulation of each kind compiles for some seconds.";
      await explore(ask, values, (...panels) => {
        // The old figures stay until there are new ones, so that the page does not jump.
        fill(results, results.classList.contains("stale") ? [] : [...results.children], panels);
        results.classList.remove("stale");
      });
      settings.complain();
      rest("");
    },
    (refusal) => {
      settings.complain(refusal);
      rest("These settings have no answer: see the message beside them.");
    },
  );

  function update() {
    adjust?.(settings);
    const values = settings.values();
    const usual = { ...first, ...presets?.[values.rules], rules: first.rules };
    const changed = Object.entries(values).filter(([name, value]) => value !== usual[name]);
    history.replaceState(
      null,
      "",
      changed.length ? `?${new URLSearchParams(changed)}` : location.pathname,
    );
    return run(values);
  }

  const first = settings.values();
  const linked = Object.fromEntries(new URLSearchParams(location.search));
  settings.set({ ...presets?.[linked.rules], ...linked });
  main.append(
    el(
      "div.explorer",
      el("section.panel.settings", el("h2", "Settings"), settings.element),
      el("div", results, status),
    ),
  );
  return update();
}
