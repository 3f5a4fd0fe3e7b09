// The triangles of a heightfield. A large one is drawn from some of its rows and columns.
import { geometryFrom } from "./measures.js";
import { toVector } from "./space.js";

/** @import { Geometry } from "../wire.js" */

/** The most rows, and the most columns, that are drawn. */
export const MOST_SAMPLES_ACROSS = 513;

/**
 * Evenly spread indices, from the first to the last.
 * @param {number} count
 */
function chosenOf(count) {
    const length = Math.min(count, MOST_SAMPLES_ACROSS);
    return Array.from({ length }, (_, index) => Math.round((index * (count - 1)) / (length - 1)));
}

/**
 * @param {(number | null)[]} samples Row by row.
 * @param {number} columns
 */
function trianglesOf(samples, columns) {
    const corners = [];
    for (let first = 0; first + columns < samples.length; first++) {
        const across = first + columns + 1;
        if ((first + 1) % columns === 0 || samples[first] === null || samples[across] === null) {
            continue;
        }
        if (samples[first + columns] !== null) {
            corners.push(first, first + columns, across);
        }
        if (samples[first + 1] !== null) {
            corners.push(first, across, first + 1);
        }
    }
    return corners;
}

/**
 * @param {Geometry} field
 * @returns {import("./measures.js").Form}
 */
export function heightfieldForm({ heights = [], spacing, thinned_from }) {
    const whole = thinned_from ?? [heights[0].length, heights.length];
    const [columns, rows] = [heights[0].length, heights.length].map(chosenOf);
    const { x: dx, y: dz } = toVector(spacing ?? [1, 1]);
    const samples = rows.flatMap((row) => columns.map((column) => heights[row][column]));
    // A hole's vertex is in no triangle, but would still count in the bounds.
    const filler = samples.find((height) => height !== null) ?? 0;
    const coordinates = new Float32Array(3 * samples.length);
    samples.forEach((height, index) => {
        const [column, row] = [index % columns.length, Math.floor(index / columns.length)];
        coordinates.set([columns[column] * dx, height ?? filler, rows[row] * dz], 3 * index);
    });
    const faces = geometryFrom(coordinates);
    faces.setIndex(trianglesOf(samples, columns.length));
    const [all, drawn] = [whole, [columns.length, rows.length]].map((size) => size.join(" × "));
    const shortfall = `A heightfield of ${all} samples is drawn from ${drawn} of them.`;
    return { faces, note: all === drawn ? undefined : shortfall };
}
