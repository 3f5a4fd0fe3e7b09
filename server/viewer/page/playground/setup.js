// What the user has set up in the playground, and the request that it stands for.
import { Euler, Quaternion } from "../three.js";
import { CATALOGS, STORED_MESH } from "./catalog.js";

/** @import { Shape } from "../wire.js" */

/**
 * @typedef {object} Side One of the two shapes.
 * @property {string} choice Its name in the catalog.
 * @property {Record<string, unknown>} members
 * @property {number[]} position
 * @property {number[]} turn Degrees about X, Y and Z; in 2D, one angle.
 * @property {number[]} velocity Also its motion, in a sweep.
 */

/**
 * @typedef {object} Setup
 * @property {number} dimensions
 * @property {string} query
 * @property {Side} a
 * @property {Side} b
 * @property {{origin: number[], to: number[]}} ray Stands in for `a` in a raycast.
 * @property {number} dt
 */

export const DEGREE = Math.PI / 180;

/**
 * @param {number} value
 * @param {number} digits
 */
export function rounded(value, digits) {
    return Number(value.toFixed(digits));
}

/**
 * @param {number} dimensions
 * @param {string} choice
 */
export function chosenShape(dimensions, choice) {
    return { choice, members: structuredClone(CATALOGS[dimensions][choice]) };
}

/**
 * @param {number} dimensions
 * @param {string} query
 * @returns {Setup}
 */
export function firstSetup(dimensions, query) {
    const [a, b] = dimensions === 2 ? ["triangle", "rectangle"] : ["capsule", "box"];
    const layout =
        dimensions === 2
            ? {
                  a: { position: [-0.7, 0.4], turn: [0], velocity: [2.5, 1] },
                  b: { position: [0.8, -0.1], turn: [20], velocity: [0, 0] },
                  ray: { origin: [-2.5, 1.5], to: [2.5, -0.8] },
              }
            : {
                  a: { position: [-2, 1.4, 0], turn: [0, 0, 20], velocity: [3.6, 1.2, 0] },
                  b: { position: [1.4, 1.1, 0], turn: [15, 30, 0], velocity: [0, 0, 0] },
                  ray: { origin: [-2.5, 2.2, 1], to: [3, 0.8, -0.3] },
              };
    return {
        dimensions,
        query,
        a: { ...chosenShape(dimensions, a), ...layout.a },
        b: { ...chosenShape(dimensions, b), ...layout.b },
        ray: layout.ray,
        dt: 1,
    };
}

/** @param {Side} side */
export function orientationOf({ turn }) {
    const [x, y, z] = turn.length === 1 ? [0, 0, turn[0]] : turn;
    return new Quaternion().setFromEuler(new Euler(x * DEGREE, y * DEGREE, z * DEGREE));
}

/** @param {Side} side */
function turnMembers(side) {
    if (side.turn.every((degrees) => degrees === 0)) {
        return {};
    }
    const { x, y, z, w } = orientationOf(side);
    return side.turn.length === 1
        ? { angle: rounded(side.turn[0] * DEGREE, 6) }
        : { rotation: [x, y, z, w].map((component) => rounded(component, 3)) };
}

/**
 * The shape before it is placed.
 * @param {Side} side
 * @returns {Shape}
 */
export function bareShapeOf({ choice, members }) {
    return { type: choice === STORED_MESH ? "mesh" : choice, ...members };
}

/**
 * @param {Side} side
 * @returns {Shape}
 */
export function shapeOf(side) {
    return { ...bareShapeOf(side), position: side.position, ...turnMembers(side) };
}

/**
 * What the query calls a shape's movement, if it takes one.
 * @param {Setup} setup
 */
export function movementName({ query, dimensions }) {
    if (query === "sweep") {
        return "motion";
    }
    return query === "intersect" && dimensions === 3 ? "velocity" : undefined;
}

/**
 * @param {Setup} setup
 * @returns {("a" | "b")[]}
 */
export function sidesInUse({ query }) {
    return query === "raycast" ? ["b"] : ["a", "b"];
}

/** @param {Setup} setup */
export function requestOf(setup) {
    const { a, b, ray, dt } = setup;
    if (setup.query === "raycast") {
        return { target: shapeOf(b), ...ray };
    }
    const movement = movementName(setup);
    return {
        a: shapeOf(a),
        b: shapeOf(b),
        ...(movement && { [`${movement}_a`]: a.velocity, [`${movement}_b`]: b.velocity }),
        ...(movement === "velocity" && { dt }),
    };
}
