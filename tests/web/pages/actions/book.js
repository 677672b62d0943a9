// A small rule book, shaped as GET /api/forms gives one.

const rule = (name, label, choices = {}) => ({ name, label, help: "", choices });

export const BOOK = {
  presets: {
    standard: { label: "Standard", values: { deck: "standard", players: "2", pile: "played" } },
    camicia: { label: "Camicia", values: { deck: "camicia", players: "2", pile: "played" } },
  },
  rules: [
    rule("deck", "Deck"),
    rule("players", "Players"),
    rule("pile", "Pile", { played: "First card first", reversed: "Last card first" }),
  ],
};

/** Applies each [action, ...values] in turn. */
export const after = (state, ...steps) =>
  steps.reduce((before, [action, ...values]) => action(before, ...values), state);
