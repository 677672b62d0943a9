// The form for a game's preset and house rules, made from its rule book, with a page's own options.
//
// Its state is only what the visitor has `chosen`. Every other field follows the preset, so a new
// preset never overwrites a typed value, and the chosen values are all that a link needs.

import { el } from "./dom.js";
import { field } from "./field.js";
import { request } from "./transport.js";

// Longer choices do not fit half of the form's width.
const LONGEST_NARROW_CHOICE = 15;
// What mail and social media add to a link.
const TRACKING = /^utm_|(cl|sh)id$/;

export const SEED = {
  name: "seed",
  label: "Seed",
  placeholder: "random",
  folded: true,
  quiet: true,
};

let ruleBooks;

/** A game's presets, rules and players, as GET /api/forms gives them. */
export async function ruleBook(game, signal) {
  ruleBooks ??= await request("forms", undefined, { signal });
  return ruleBooks[game];
}

export const labelsOf = (entries) =>
  Object.fromEntries(Object.entries(entries).map(([name, { label }]) => [name, label]));

const kept = (values, wanted) =>
  Object.fromEntries(Object.entries(values).filter(([name, value]) => wanted(name, value)));

function specsOf({ presets, rules }, options, unfolded) {
  const ruleSpec = ({ choices, ...rule }) => ({
    ...rule,
    options: Object.keys(choices).length > 0 && choices,
    wide: Object.values(choices).some((label) => label.length > LONGEST_NARROW_CHOICE),
    folded: !unfolded.includes(rule.name),
  });
  return [
    { name: "rules", label: "Game", wide: true, options: labelsOf(presets), quiet: true },
    ...options.filter(({ folded }) => !folded),
    ...rules.map(ruleSpec),
    ...options.filter(({ folded }) => folded),
  ];
}

/** What a set of chosen values means. It touches no element. */
function meanings(book, specs, { preset = Object.keys(book.presets)[0], usual }) {
  const defaults = Object.fromEntries(specs.map(({ name, value = "" }) => [name, value]));
  const isRule = (name) => book.rules.some((rule) => rule.name === name);

  function valuesOf(chosen) {
    const name = chosen.rules ?? preset;
    const plain = { ...defaults, ...book.presets[name]?.values, rules: name };
    return { ...plain, ...usual?.({ ...plain, ...chosen }), ...chosen };
  }

  function applying(values, all) {
    const applies = (name) => specs.find((spec) => spec.name === name)?.applies?.(all) ?? true;
    return kept(values, (name, value) => name in defaults && value !== "" && applies(name));
  }

  return {
    valuesOf,
    applying,
    isChange: (chosen, name) =>
      name in chosen && chosen[name] !== valuesOf(kept(chosen, (other) => other !== name))[name],
    /** The `rules` to send, which are the preset and the changes to it, and the `options`. */
    question(chosen) {
      const all = valuesOf(chosen);
      const { rules: name, ...values } = applying(all, all);
      const base = book.presets[name]?.base ?? name;
      const changed = (rule, value) => isRule(rule) && value !== book.presets[base]?.values?.[rule];
      return {
        rules: { rules: base, ...kept(values, changed) },
        options: kept(values, (option) => !isRule(option)),
      };
    },
  };
}

/**
 * `options` are specs of fields that are not rules. A spec may be `folded` away, be `quiet` about
 * being changed, and be shown only where it `applies(values)`. Rules are folded unless `unfolded`
 * names them. `usual(values)` gives the page's own values for fields that were not chosen.
 */
export function settingsForm(book, config) {
  const { options = [], unfolded = [], fold = "House rules", submit, onSubmit, onChange } = config;
  const specs = specsOf(book, options, unfolded);
  const { valuesOf, applying, isChange, question } = meanings(book, specs, config);
  const fields = specs.map((spec) => ({ ...spec, ...field(spec) }));
  const group = (folded) =>
    el(
      "div.fields",
      fields.filter((each) => Boolean(each.folded) === folded).map((each) => each.element),
    );
  const folder = el("details", el("summary", fold), group(true));
  const general = el("p.error", { role: "alert" });
  const reset = el("button.plain", { type: "button", onclick: undoChanges }, "Undo my changes");
  const buttons = el("div.row", submit && el("button", submit), reset);
  const stray = el("p.notice", { hidden: true });
  const element = el("form", stray, group(false), folder, general, buttons);
  let chosen = {};

  const has = (name) => specs.some((spec) => spec.name === name);
  const changedFields = () => fields.filter(({ name, quiet }) => !quiet && isChange(chosen, name));

  function draw() {
    const [values, changed] = [valuesOf(chosen), changedFields()];
    for (const each of fields) {
      // Text that is still being typed stays, since its own value has not moved.
      if (values[each.name] !== each.shown) each.set(values[each.name]);
      each.shown = values[each.name];
      each.element.hidden = each.applies?.(values) === false;
      each.element.classList.toggle("changed", changed.includes(each));
    }
    reset.hidden = !changed.length;
  }

  function readFields() {
    for (const each of fields.filter(({ input, shown }) => input.value !== shown)) {
      each.shown = each.input.value;
      chosen[each.name] = each.shown;
      if (!each.shown.trim() || !isChange(chosen, each.name)) delete chosen[each.name];
    }
    draw();
  }

  /** Replace all the chosen values, and open to view any that are changes. */
  function set(values) {
    chosen = kept(values, (name, value) => value !== "" && has(name));
    draw();
    if (changedFields().some(({ folded }) => folded)) folder.open = true;
  }

  /** As `set`, and name any of the link's values that the form has no place for. */
  function followLink(values) {
    set(values);
    const unknown = Object.keys(values).filter((name) => !has(name) && !TRACKING.test(name));
    stray.textContent = `Part of the link was not used: this page has no setting “${unknown.join("” or “")}”.`;
    stray.hidden = !unknown.length;
  }

  function undoChanges() {
    set(kept(chosen, (name) => !changedFields().some((each) => each.name === name)));
    onChange?.("rules");
  }

  /** Show a refusal at its field, or without one clear the last. */
  function complain(refusal, { scroll = true } = {}) {
    const wrong = fields.find(({ name, element }) => name === refusal?.field && !element.hidden);
    for (const each of fields) each.complain(each === wrong ? refusal.message : "");
    general.textContent = refusal && !wrong ? refusal.message : "";
    if (wrong?.folded) folder.open = true;
    if (refusal && scroll) (wrong?.element ?? general).scrollIntoView({ block: "nearest" });
  }

  /** Each setting in which `other` chosen values differ, as [label, its value, this form's]. */
  function compare(other) {
    const both = [valuesOf(other), valuesOf(chosen)];
    return specs
      .filter(({ name }) => both[0][name] !== both[1][name])
      .map(({ name, label, options }) => [
        label,
        ...both.map((values) => options?.[values[name]] ?? values[name]),
      ]);
  }

  element.addEventListener("submit", (event) => {
    event.preventDefault();
    readFields();
    onSubmit();
  });
  element.addEventListener("change", ({ target }) => {
    readFields();
    onChange?.(target.name);
  });
  draw();
  return {
    element,
    set,
    followLink,
    complain,
    chosen: () => applying(chosen, valuesOf(chosen)),
    choose(values) {
      chosen = kept({ ...chosen, ...values }, (_, value) => value !== "");
      draw();
    },
    compare,
    has,
    question: (values = chosen) => question(values),
  };
}

/** The name of a game, with the changes made to its preset. */
export const gameName = ({ title, changes }) =>
  changes.length ? [`${title.split(": ")[0]}, changed`, ...changes].join(" · ") : title;
