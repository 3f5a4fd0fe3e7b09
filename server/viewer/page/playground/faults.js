// Tells whose fault it is when a request cannot be sent, or is refused.
import { titleOf } from "./setup.js";

/** @import { Setup } from "./setup.js" */

/**
 * Leads to the first value that JSON cannot hold, which is what an unfinished field gives.
 * @param {unknown} value
 * @returns {string | undefined} A JSON pointer.
 */
export function unfinishedIn(value, pointer = "") {
    if (typeof value !== "object" || value === null) {
        return typeof value === "number" && !Number.isFinite(value) ? pointer : undefined;
    }
    return Object.entries(value)
        .map(([key, item]) => unfinishedIn(item, `${pointer}/${key}`))
        .find((found) => found !== undefined);
}

/**
 * The shape that a pointer into the request is about.
 * @param {string} pointer
 * @returns {"a" | "b" | undefined}
 */
export function sideAt(pointer) {
    const [, member = ""] = pointer.split("/");
    if (member === "a" || member.endsWith("_a")) {
        return "a";
    }
    return member === "b" || member === "target" || member.endsWith("_b") ? "b" : undefined;
}

/**
 * Whether the shape itself is impossible, and not only unfit for this query.
 * @param {string} pointer
 */
export function blamesMeasure(pointer) {
    return /^\/(a|b|target)\/(?!type$)/.test(pointer);
}

/**
 * Ready to follow a headline, as in ": shape b (sphere)".
 * @param {Setup} setup
 * @param {string} pointer
 */
export function culpritOf(setup, pointer) {
    const name = sideAt(pointer);
    if (name) {
        return `: ${titleOf(setup, name).toLowerCase()} (${setup[name].choice})`;
    }
    return pointer.split("/")[1] in setup.ray ? ": the ray" : "";
}
