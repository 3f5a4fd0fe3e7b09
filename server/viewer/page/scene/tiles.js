// Draws a grid of tiles as one strip for each run of solid cells, with only its outline as edges.
import { counted } from "../format.js";
import { geometryFrom } from "./measures.js";
import { toVector } from "./space.js";

/** @import { Shape } from "../wire.js" */

/** More strips and lines than this would make each frame slow. */
const MOST_RUNS = 400_000;

/**
 * The start and end of each stretch of columns for which a test holds.
 * @param {number} columns
 * @param {(column: number) => boolean} holds
 */
function* runsOf(columns, holds) {
    let start = -1;
    for (let column = 0; column <= columns; column++) {
        const isIn = column < columns && holds(column);
        if (isIn && start < 0) {
            start = column;
        } else if (!isIn && start >= 0) {
            yield [start, column];
            start = -1;
        }
    }
}

/**
 * @param {Shape} shape
 * @returns {import("./measures.js").Form}
 */
export function tilesForm({ cells = [], size }) {
    const columns = cells[0].length;
    const [faces, edges] = /** @type {number[][]} */ ([[], []]);
    let [row, runs] = [0, 0];
    for (; row <= cells.length && runs < MOST_RUNS; row++) {
        const [before, own, next] = [cells[row - 1] ?? [], cells[row] ?? [], row + 1];
        for (const [from, to] of runsOf(columns, (column) => Boolean(own[column]))) {
            faces.push(from, row, 0, to, row, 0, to, next, 0);
            faces.push(from, row, 0, to, next, 0, from, next, 0);
            edges.push(from, row, 0, from, next, 0, to, row, 0, to, next, 0);
            runs++;
        }
        for (const [from, to] of runsOf(columns, (column) => !own[column] !== !before[column])) {
            edges.push(from, row, 0, to, row, 0);
            runs++;
        }
    }
    const { x, y } = toVector(size);
    const shortfall = `Of ${counted(cells.length, "row")} of tiles, only the first ${row} are drawn.`;
    return {
        faces: geometryFrom(faces).scale(x, y, 1),
        edges: geometryFrom(edges).scale(x, y, 1),
        note: row < cells.length ? shortfall : undefined,
    };
}
