// Says why the page is blank when its scripts cannot run. The export puts this in each page.

/** @param {string} cause */
function explainBlankPage(cause) {
  const main = document.querySelector("main");
  if (!main) return addEventListener("DOMContentLoaded", () => explainBlankPage(cause));
  const notice = document.createElement("p");
  notice.className = "notice";
  notice.setAttribute("role", "alert");
  notice.textContent = `This page could not start. ${cause}`;
  main.replaceChildren(notice);
}

/** @param {string} address */
async function whyScriptFailed(address) {
  if (location.protocol === "file:") {
    return (
      "It was opened as a file, and browsers run its scripts only from a web server. " +
      "Copy its folder to a web host, or run “python -m http.server” in that folder."
    );
  }
  const response = await fetch(address).catch(() => undefined);
  const type = response?.headers.get("Content-Type")?.split(";")[0] ?? "no type";
  if (!response?.ok || /(java|ecma)script/i.test(type)) {
    return "One of its scripts did not arrive. Check the connection, and reload the page.";
  }
  return (
    `The host sends .js files as ${type}, so the browser will not run them. ` +
    "Whoever runs the host must set their type to text/javascript, or use another host."
  );
}

addEventListener(
  "error",
  async ({ target, error }) => {
    if (target instanceof HTMLScriptElement && target.src.includes("/static/js/")) {
      explainBlankPage(await whyScriptFailed(target.src));
    } else if (error instanceof Error && document.querySelector("main > noscript")) {
      explainBlankPage(`This browser may be too old, or the site is being updated. (${error})`);
    }
  },
  { capture: true },
);
