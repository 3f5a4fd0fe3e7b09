// What part a body plays in its world, as far as its members tell.

/** @import { Body, Shape } from "../wire.js" */

const LEVEL_TYPES = ["mesh", "heightfield", "tiles", "halfspace"];

/** @param {Body} body */
export function isPlayer({ trigger, mover, hitboxes }) {
    return !trigger && Boolean(mover || hitboxes);
}

/**
 * @param {Shape} shape
 * @returns {boolean}
 */
function isLevel({ type, shapes, copies }) {
    return LEVEL_TYPES.includes(type.toLowerCase()) || Boolean(copies || shapes?.some(isLevel));
}

/** @param {Body} body */
export function toneOf(body) {
    if (body.trigger) {
        return "trigger";
    }
    if (isPlayer(body)) {
        return "a";
    }
    return isLevel(body.shape) ? "level" : "prop";
}
