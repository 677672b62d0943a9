// A deal's link. The standard form needs no escaping, so the deal can be read in it.

export const addressOf = (deal) => `/beggar?deal=${deal}`;

export const linkedDeal = () => new URLSearchParams(location.search).get("deal");
