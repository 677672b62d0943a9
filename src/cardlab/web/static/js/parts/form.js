// Forms whose values go to the server as typed, and whose errors appear beside the field.

import { el, fill } from "./dom.js";

let fieldsMade = 0;

export const SEED = { name: "seed", label: "Seed", placeholder: "random", optional: true };

const optionsOf = (options) =>
  (Array.isArray(options) ? options : Object.entries(options)).map(([value, text]) =>
    typeof text === "string"
      ? el("option", { value }, text)
      : el("optgroup", { label: value }, optionsOf(text)),
  );

/** A spec is { name, label } with any of: options, value, placeholder, lines, wide, optional. */
export function field({ name, label, options, value, placeholder, lines, wide }) {
  const id = `field-${++fieldsMade}`;
  const common = { id, name, "aria-describedby": `${id}-error` };
  const typed = {
    ...common,
    placeholder,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  };
  const input = options
    ? el("select", common, optionsOf(options))
    : el(lines ? "textarea" : "input", { ...typed, rows: lines });
  if (value !== undefined) input.value = value;
  const error = el("p.error", { id: `${id}-error`, role: "alert" });
  const element = el(
    wide ? "div.field.wide" : "div.field",
    el("label", { for: id }, label),
    input,
    error,
  );
  function complain(message = "") {
    // Later lines point into the typed text, so their spacing matters.
    const [sentence, ...excerpt] = message.split("\n");
    fill(error, sentence, excerpt.length > 0 && el("samp", excerpt.join("\n")));
    input.setAttribute("aria-invalid", Boolean(message));
  }
  return { element, input, complain };
}

/**
 * Specs marked `more` are folded away under the summary `more`. Choosing one of `presets`, in the
 * field "rules", fills in the fields that it names.
 */
export function form(specs, { presets, more = "More rules", submit, onSubmit, onChange }) {
  const fields = new Map(specs.map((spec) => [spec.name, { ...spec, ...field(spec) }]));
  const group = (folded) =>
    el(
      "div.fields",
      [...fields.values()]
        .filter((each) => Boolean(each.more) === folded)
        .map((each) => each.element),
    );
  const folder = specs.some((spec) => spec.more) && el("details", el("summary", more), group(true));
  const general = el("p.error", { role: "alert" });
  const element = el("form", group(false), folder, general, submit && el("button", submit));

  function set(values) {
    for (const [name, value] of Object.entries(values)) {
      if (fields.has(name)) fields.get(name).input.value = value;
    }
  }

  function values() {
    const given = [...fields.values()].filter(
      ({ input, optional }) => !input.disabled && (!optional || input.value.trim()),
    );
    return Object.fromEntries(given.map(({ name, input }) => [name, input.value]));
  }

  /** Show a refusal, or without one clear the last. */
  function complain(refusal) {
    for (const each of fields.values())
      each.complain(each.name === refusal?.field ? refusal.message : "");
    const blamed = fields.get(refusal?.field);
    general.textContent = refusal && !blamed ? refusal.message : "";
    if (blamed?.more) folder.open = true;
  }

  element.addEventListener("submit", (event) => {
    event.preventDefault();
    onSubmit();
  });
  element.addEventListener("change", ({ target }) => {
    if (target.name === "rules") set(presets?.[target.value] ?? {});
    onChange?.(target.name);
  });
  if (presets) set(presets[values().rules]);
  return { element, set, values, complain, input: (name) => fields.get(name).input };
}

/** A preset as the text of its fields; `blanks` gives the word for a rule that is null. */
export function presetsAsText(presets, blanks) {
  const asText = (rules) =>
    Object.fromEntries(
      Object.entries(rules).map(([rule, value]) => [rule, String(value ?? blanks[rule])]),
    );
  return Object.fromEntries(Object.entries(presets).map(([name, rules]) => [name, asText(rules)]));
}
