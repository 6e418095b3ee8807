// DOM and URL helpers shared by the scripts.

const SCRIPT_URL = document.currentScript.src;

export const IS_FILE_PROTOCOL = location.protocol === "file:";
export const SERVER_REQUIRED_MESSAGE =
  "needs a server, and this book was opened from disk. Open it with “make read”.";

export const resolveUrl = (name) => new URL(name, SCRIPT_URL).href;

// Strings in `children` become text nodes, and are never parsed as HTML.
export function createElement(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const createStatus = () =>
  createElement("div", { className: "status", role: "status" });

export function setStatus(status, state, content) {
  status.dataset.state = state;
  status.replaceChildren(content);
}
