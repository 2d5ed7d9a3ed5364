// "Who agrees?"
import { compare } from "../model/agreement.js";
import { byId, copying, html } from "./dom.js";

/**
 * @import { Group, Member } from "../model/agreement.js"
 * @import { Call } from "../model/call.js"
 */

const TITLES = {
  value: "Result",
  undefined: "Undefined",
  error: "Error",
  large: "Too large to compare",
};

/** @param {Member} member */
function drawMember({ framework, code, program, error, caveat, isOwn }) {
  const attributes = { id: `copy-${framework}`, "aria-label": `Copy the ${framework} code` };
  return html(
    "li",
    {},
    html("b", {}, framework, isOwn && html("small", {}, " your call")),
    html("code", {}, code),
    copying(html("button", attributes, "Copy"), () => program),
    error && html("p", { class: "error" }, error),
    caveat && html("p", { class: "note" }, caveat),
  );
}

/** @param {Group} group */
function drawGroup({ kind, answer, shape, reduction, members }) {
  const subject = reduction ? `Terms of the ${reduction}` : TITLES[kind];
  const title = subject + (shape ? `, of shape [${shape.join(", ")}]` : "");
  return html(
    "div",
    { class: `panel answer ${kind}${members.some(({ isOwn }) => isOwn) ? " own" : ""}` },
    html("h3", {}, title, " ", html("code", {}, answer)),
    kind === "large" && html("p", { class: "note" }, "These may or may not give the same values."),
    html("ul", {}, ...members.map(drawMember)),
  );
}

/** @param {Call} call */
export function drawAgreement(call) {
  const { groups, lacking } = compare(call);
  byId("answers").replaceChildren(...groups.map(drawGroup));
  byId("lacking").hidden = !lacking.length;
  byId("lacking").textContent = `The page cannot translate this call for: ${lacking.join(", ")}.`;
}
