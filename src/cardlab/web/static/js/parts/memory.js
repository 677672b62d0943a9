// What outlasts a reload. A browser that forbids storage simply forgets.

function memory(storage) {
  // Other apps may share the origin, and so may another copy of this one.
  const stored = (key) => `cardlab:${new URL(document.baseURI).pathname}:${key}`;
  return {
    recall(key) {
      try {
        return JSON.parse(storage().getItem(stored(key)));
      } catch {
        return null;
      }
    },
    remember(key, value) {
      try {
        storage().setItem(stored(key), JSON.stringify(value));
      } catch {
        // The page works without it.
      }
    },
    /** Calls `catchUp` when another tab changes `key`, or may have while this one was frozen. */
    watch(key, catchUp, signal) {
      addEventListener("storage", (event) => event.key === stored(key) && catchUp(), { signal });
      addEventListener("pageshow", (event) => event.persisted && catchUp(), { signal });
    },
  };
}

export const thisTab = memory(() => sessionStorage);
export const allTabs = memory(() => localStorage);
