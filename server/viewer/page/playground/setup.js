// What the user has set up in the playground, and the request that it stands for.
import { CATALOGS } from "./catalog.js";
import { turnedByRightAngles } from "./right_angles.js";
import { turnMembers } from "./turns.js";

/** @import { Shape } from "../wire.js" */

/**
 * @typedef {object} Side One of the two shapes.
 * @property {string} choice Its name in the catalog.
 * @property {Record<string, Record<string, unknown>>} typed The fields of every choice, by its name.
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

/** The members that are typed as JSON. Any other is a number, a vector or a name. */
export const JSON_MEMBERS = ["points", "vertices", "triangles", "shapes", "cells", "heights"];

/**
 * @param {Record<string, any>} object
 * @param {(value: any, key: string) => any} change
 */
function mapped(object, change) {
    return Object.fromEntries(
        Object.entries(object).map(([key, item]) => [key, change(item, key)]),
    );
}

/**
 * What the fields of each shape start with.
 * @param {number} dimensions
 */
function firstTyped(dimensions) {
    const textOf = (/** @type {unknown[]} */ list) =>
        JSON.stringify(list)
            .replaceAll(",", ", ")
            .replace(/([\]}],) (?=[[{])/g, "$1\n ");
    return mapped(CATALOGS[dimensions], (members) =>
        mapped(members, (value, key) =>
            JSON_MEMBERS.includes(key) ? textOf(value) : structuredClone(value),
        ),
    );
}

/**
 * @param {number} dimensions
 * @returns {Setup}
 */
export function firstSetup(dimensions) {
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
        query: "contact",
        a: { choice: a, typed: firstTyped(dimensions), ...layout.a },
        b: { choice: b, typed: firstTyped(dimensions), ...layout.b },
        ray: layout.ray,
        dt: 1,
    };
}

/**
 * Text that is not JSON yet gives NaN, as an empty number does.
 * @param {string} text
 */
function parsed(text) {
    try {
        return JSON.parse(text);
    } catch {
        return NaN;
    }
}

/**
 * The shape before it is placed.
 * @param {Side} side
 * @returns {Shape}
 */
export function bareShapeOf({ choice, typed }) {
    const members = mapped(typed[choice], (value, key) => {
        if (JSON_MEMBERS.includes(key)) {
            return parsed(value);
        }
        return typeof value === "string" ? value.trim() : value;
    });
    return { type: choice, ...members };
}

/**
 * @param {Side} side
 * @returns {Shape}
 */
export function shapeOf(side) {
    return { ...bareShapeOf(side), position: side.position, ...turnMembers(side.turn) };
}

/**
 * @param {Setup} setup
 * @param {Side} side
 */
function sentShapeOf({ query, dimensions }, side) {
    const isExact = query === "intersect" && dimensions === 2;
    const turned = isExact && turnedByRightAngles(bareShapeOf(side), side.turn[0]);
    return turned ? { ...turned, position: side.position } : shapeOf(side);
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

/**
 * @param {Setup} setup
 * @param {"a" | "b"} name
 */
export function titleOf({ query }, name) {
    return query === "raycast" ? "Target" : `Shape ${name}`;
}

/** @param {Setup} setup */
export function requestOf(setup) {
    const { a, b, ray, dt } = setup;
    if (setup.query === "raycast") {
        return { target: shapeOf(b), ...ray };
    }
    const movement = movementName(setup);
    return {
        a: sentShapeOf(setup, a),
        b: sentShapeOf(setup, b),
        ...(movement && { [`${movement}_a`]: a.velocity, [`${movement}_b`]: b.velocity }),
        ...(movement === "velocity" && { dt }),
    };
}
