// The box for the visitor's own text, which no one step may lose.
import { NO_DRAFT, loadDraft, saveDraft } from "./draft-store.js";
import { element } from "./elements.js";

/** @import { Draft } from "./draft-store.js" */

/** A browser would stall while it laid out much more text than this. */
const MOST_CHARACTERS_SHOWN = 50_000;
const TOO_LONG = "Your text is too long to show. What you type or paste here is added to it.";

/** @param {Draft} draft */
const textOf = ({ unshown, shown }) =>
  unshown === "" || unshown.endsWith("\n") ? unshown + shown : `${unshown}\n${shown}`;

/** @param {Draft} draft */
const isBlank = (draft) => !/\S/.test(textOf(draft));

/**
 * Fills the box with the text that was kept, and calls `onEdit` after each change.
 * @param {() => void} onEdit
 * @returns {() => string} Gives the whole text.
 */
export function watchTextBox(onEdit) {
  const box = /** @type {HTMLTextAreaElement} */ (element("text"));
  const invitation = box.placeholder;
  let unshown = "";
  /** @type {Draft[]} The texts that were replaced, the latest last. */
  const earlier = [];
  let pending = 0;
  const current = () => ({ unshown, shown: box.value });

  /** @param {Draft} draft */
  function show(draft) {
    ({ unshown, shown: box.value } = draft);
    box.placeholder = unshown ? TOO_LONG : invitation;
    element("clear").hidden = isBlank(draft);
    element("undo").hidden = earlier.length === 0;
  }

  function report() {
    const draft = current();
    const isSafe = saveDraft(draft) || isBlank(draft);
    element("unkept").hidden = isSafe;
    window.onbeforeunload = isSafe ? null : (event) => event.preventDefault();
    element("clear").hidden = isBlank(draft);
    onEdit();
  }

  /**
   * The browser's own undo cannot reach past this, so a button does.
   * @param {Draft} draft
   * @param {number} [place] Where the text that it replaces goes among the earlier ones.
   */
  function replaceWith(draft, place = earlier.length) {
    if (!isBlank(current())) earlier.splice(place, 0, current());
    show(draft);
    report();
    box.focus();
  }

  // An input method may send an event for each line of one insertion.
  box.addEventListener("input", () => {
    clearTimeout(pending);
    pending = window.setTimeout(report);
  });
  box.addEventListener("paste", (event) => {
    const { value, selectionStart, selectionEnd } = box;
    const pasted = event.clipboardData?.getData("text/plain") ?? "";
    const shown = value.slice(0, selectionStart) + pasted + value.slice(selectionEnd);
    if (shown.length <= MOST_CHARACTERS_SHOWN) return;
    event.preventDefault();
    replaceWith({ unshown: textOf({ unshown, shown }), shown: "" });
  });
  element("clear").addEventListener("click", () => replaceWith(NO_DRAFT));
  element("undo").addEventListener("click", () => replaceWith(earlier.pop() ?? NO_DRAFT, 0));

  show(loadDraft());
  return () => textOf(current());
}
