// Building elements. Strings always become text, never markup.

function build(create, selector, contents) {
  const [tag, ...classes] = selector.split(".");
  const node = create(tag);
  if (classes.length) node.classList.add(...classes);
  const attributes = contents[0]?.constructor === Object ? contents.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  return fill(node, contents);
}

/** el("a.button", { href: "/" }, "Home") */
export const el = (selector, ...contents) =>
  build((tag) => document.createElement(tag), selector, contents);

export const svg = (selector, ...contents) =>
  build((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag), selector, contents);

/** Replace a node's children. Lists are flattened, and null and false are left out. */
export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

export const range = (length) => Array.from({ length }, (_, index) => index);
