// Writes right angles into a 2D shape's own measures. No double is pi / 2, and 2D intersect is
// exact, so with an `angle` two squares that touch would share a sliver.

/** @import { Shape } from "../wire.js" */

/** The server's limit on a coordinate. */
const LARGEST = 1e9;

/**
 * Any other value is sent as it was typed, so that a refusal points at its field.
 * @param {unknown} value
 * @returns {value is number[]}
 */
function isPair(value) {
    const isCoordinate = (/** @type {unknown} */ each) =>
        typeof each === "number" && Math.abs(each) <= LARGEST;
    return Array.isArray(value) && value.length === 2 && value.every(isCoordinate);
}

/** @param {number[]} point */
function turned([x, y]) {
    return [-y, x];
}

/**
 * A quarter turn counter-clockwise, if the measures allow it.
 * @param {Shape} shape
 * @returns {Shape | undefined}
 */
function quarterTurned(shape) {
    const { type, half_extents, min, max, normal, points, radius = 0, height = -1 } = shape;
    if (isPair(half_extents) && Math.min(...half_extents) >= 0) {
        return { ...shape, half_extents: [half_extents[1], half_extents[0]] };
    }
    if (isPair(min) && isPair(max)) {
        return { ...shape, min: [-max[1], min[0]], max: [-min[1], max[0]] };
    }
    if (isPair(normal)) {
        return { ...shape, normal: turned(normal) };
    }
    if (Array.isArray(points) && points.every(isPair)) {
        return { ...shape, points: points.map(turned) };
    }
    const half = height / 2 - radius;
    if (isPair([radius, height]) && half >= 0) {
        return { type, radius, points: [-half, half].map((y) => turned([0, y])) };
    }
    return undefined;
}

/**
 * Gives nothing for any other angle, and for a shape that cannot be written so.
 * @param {Shape} shape Not yet placed.
 * @param {number} degrees
 */
export function turnedByRightAngles(shape, degrees) {
    const quarters = (((degrees % 360) + 360) % 360) / 90;
    /** @type {Shape | undefined} */
    let result = degrees % 90 === 0 ? shape : undefined;
    for (let done = 0; result && done < quarters; done++) {
        result = quarterTurned(result);
    }
    return result;
}
