// The panels that show the request, the reply, and what that means.
import { byId, element, fill } from "../dom.js";
import { jsonBlock } from "../format.js";

/**
 * @typedef {object} Outcome
 * @property {string} tone
 * @property {string} headline
 * @property {string} detail
 * @property {string} status
 * @property {unknown} [reply]
 */

/** @type {Map<string, string>} */
const shown = new Map();

/**
 * Leaves alone what would not change, so that its text can be selected.
 * @param {string} id
 * @param {unknown} content
 */
function isNews(id, content) {
    const former = shown.get(id);
    shown.set(id, JSON.stringify([content]));
    return shown.get(id) !== former;
}

/**
 * @param {string} path
 * @param {object | undefined} request Absent while a field is unfinished.
 */
export function showRequest(path, request) {
    fill(byId("request-line"), `POST ${path}`);
    if (isNews("request", request)) {
        fill(byId("request"), request && jsonBlock(request));
    }
}

/** @param {Outcome} outcome */
export function showOutcome(outcome) {
    const { tone, headline, detail, status, reply } = outcome;
    if (isNews("outcome", outcome)) {
        byId("outcome").className = `outcome tone-${tone}`;
        fill(byId("outcome"), element("h2", {}, headline), element("p", {}, detail));
        fill(byId("reply-line"), status);
        fill(byId("reply"), reply !== undefined && jsonBlock(reply));
    }
}
