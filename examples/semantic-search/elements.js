/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
