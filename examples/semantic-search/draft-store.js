// Keeps the visitor's text for as long as the tab, so that a reload or Back does not lose it.

/**
 * @typedef {object} Draft
 * @property {string} unshown What was too long to show. It comes before what is in the box.
 * @property {string} shown
 */

const KEY = "ndgather-semantic-search";

/** @type {Draft} */
export const NO_DRAFT = { unshown: "", shown: "" };

/** @returns {Draft} */
export function loadDraft() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "null") ?? NO_DRAFT;
  } catch {
    // The visitor has forbidden sites to store anything.
    return NO_DRAFT;
  }
}

/**
 * @param {Draft} draft
 * @returns {boolean} False if the browser has no room for it, or may not store it.
 */
export function saveDraft(draft) {
  try {
    // If this one does not fit, an older one must not come back in its place.
    sessionStorage.removeItem(KEY);
    if (draft.unshown || draft.shown) sessionStorage.setItem(KEY, JSON.stringify(draft));
    return true;
  } catch {
    return false;
  }
}
