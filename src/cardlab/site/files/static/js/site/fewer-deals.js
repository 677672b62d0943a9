// Reads an Acey Ducey plan or outlook for fewer deals from the curves of a stored one.

/** @typedef {{ deals: number, chances: [number, number][], policy?: object }} Plan */
/** @typedef {{ deals: number, curves: Record<string, number[]> }} Outlook */

/**
 * A plan loses its `policy`, which is for the stored deals alone.
 * An outlook keeps its `error`, which only grows with the deals and so is still a bound.
 * @param {Plan | Outlook} stored Its curves have a point for every number of deals from 0.
 * @param {unknown} typed The deals that were asked for.
 * @returns {object | undefined} Undefined if only Python can answer, or say what is wrong.
 */
export function withFewerDeals(stored, typed) {
  const deals = /^\s*\d+(\.\d+)?(e\d)?\s*$/i.test(String(typed)) ? Number(typed) : NaN;
  if (deals === stored.deals) return stored;
  if (!Number.isInteger(deals) || deals < 1 || deals > stored.deals) return undefined;
  if ("chances" in stored) {
    const chances = stored.chances.slice(0, deals + 1);
    return { ...stored, deals, chance: { value: chances[deals][1] }, chances, policy: undefined };
  }
  const curves = Object.fromEntries(
    Object.entries(stored.curves).map(([name, points]) => [name, points.slice(0, deals + 1)]),
  );
  const chance = curves.chance ? { value: curves.chance[deals] } : null;
  const ruin = { value: curves.ruin[deals] };
  // Each deal is played by the games that had not ended before it.
  const played = curves.ruin
    .slice(0, deals)
    .reduce((sum, ruined, before) => sum + 1 - ruined - (curves.chance?.[before] ?? 0), 0);
  return { ...stored, deals, chance, ruin, curves, mean_deals: { value: played } };
}
