// The one way to build the page. A string always becomes a text node, never markup.

export const byId = (id) => document.getElementById(id);

/** `element("td.number", {title: "a tip"}, "child", ...)`. Properties are optional, and absent children skipped. */
export function element(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  if (content[0]?.constructor === Object) {
    Object.assign(node, content.shift());
  }
  node.append(...content.flat().filter((child) => child != null && child !== false));
  return node;
}

export const button = (label, onclick, properties) => element("button", { onclick, ...properties }, label);

export const table = (headers, rows) =>
  element("div.scroll", element("table", element("thead", element("tr", headers)), element("tbody", rows)));
