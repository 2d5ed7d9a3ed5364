// Builds elements. Strings only ever become text nodes.

/** @typedef {Record<string, string | number | undefined>} Attributes */
/** @typedef {Node | string | false | undefined} Child */

/** @template {Element} E @param {E} node @param {Attributes} attributes @param {Child[]} children */
function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) node.setAttribute(name, String(value));
  }
  node.append(...children.filter((child) => child !== false && child !== undefined));
  return node;
}

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => HTMLElement} */
export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const byId = (/** @type {string} */ id) =>
  /** @type {HTMLElement} */ (document.getElementById(id));

export const fieldById = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (byId(id));

/** A box that scrolls sideways, by keyboard too. @param {string} label @param {Child} child */
export const scroller = (label, child) =>
  html("div", { class: "scroller", role: "group", "aria-label": label, tabindex: 0 }, child);

/** Scrolls a box sideways, and never the page, until it shows `node`. @param {Element} node @param {Element} box */
export function reveal(node, box) {
  const [inner, outer] = [node.getBoundingClientRect(), box.getBoundingClientRect()];
  if (inner.left >= outer.left && inner.right <= outer.right) return;
  box.scrollLeft += (inner.left + inner.right - outer.left - outer.right) / 2;
}

/** A button that copies text, or shows it if the browser refuses. @param {HTMLElement} button @param {() => string} text */
export function copying(button, text) {
  const label = button.textContent;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text());
      button.textContent = "Copied";
      setTimeout(() => (button.textContent = label), 1500);
    } catch {
      fieldById("uncopied-text").value = text();
      /** @type {HTMLDialogElement} */ (byId("uncopied")).showModal();
      fieldById("uncopied-text").select();
    }
  });
  return button;
}

/** Redraws, and gives the focus to the successor of an element that lost it. @param {() => void} draw */
export function keepingFocus(draw) {
  const focused = document.activeElement;
  draw();
  if (focused && !focused.isConnected)
    (byId(focused.id) ?? byId("picture")).focus({ preventScroll: true });
}
