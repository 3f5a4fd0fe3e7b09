// A walled yard with stairs, two ramps and a lift, which all lead up to one terrace.

/** @typedef {{vertices: number[][], triangles: number[][]}} Mesh */

export const TERRACE_HEIGHT = 2;
export const LIFT_HALF_EXTENTS = [1.5, 2, 1.5];
const LIFT_SPEED = 1;
const STAIR_COUNT = 8;

/** The ways up, each as its range in x and in z. The terrace begins at z = 4. */
export const WAYS = {
    stairs: { x: [-8, -4.5], z: [0, 4] },
    gentleRamp: { x: [-3.5, -0.5], z: [-2, 4] },
    steepRamp: { x: [0.5, 3.5], z: [1.2, 4] },
    lift: { x: [5, 8], z: [1, 4] },
};

/** The corners of each face of a block, anticlockwise from outside. */
const FACES = [
    [0, 1, 3, 2],
    [4, 6, 7, 5],
    [0, 4, 5, 1],
    [2, 3, 7, 6],
    [0, 2, 6, 4],
    [1, 5, 7, 3],
];

/**
 * Adds a block that stands on y = -1. Its top may rise along z.
 * @param {Mesh} mesh
 * @param {{x: number[], z: number[]}} plan
 * @param {number} nearTop
 */
function addBlock(mesh, { x, z }, nearTop, farTop = nearTop) {
    const first = mesh.vertices.length;
    for (const side of x) {
        mesh.vertices.push([side, -1, z[0]], [side, -1, z[1]]);
        mesh.vertices.push([side, nearTop, z[0]], [side, farTop, z[1]]);
    }
    for (const face of FACES) {
        const [a, b, c, d] = face.map((corner) => first + corner);
        mesh.triangles.push([a, b, c], [a, c, d]);
    }
}

/** Everything but the lift. */
export function yard() {
    /** @type {Mesh} */
    const mesh = { vertices: [], triangles: [] };
    addBlock(mesh, { x: [-9, 9], z: [-7, 9] }, 0);
    addBlock(mesh, { x: [-9, -8], z: [-7, 9] }, 30);
    addBlock(mesh, { x: [8, 9], z: [-7, 9] }, 30);
    addBlock(mesh, { x: [-8, 8], z: [-7, -6] }, 30);
    addBlock(mesh, { x: [-8, 8], z: [8, 9] }, 30);
    addBlock(mesh, { x: [-8, 8], z: [4, 8] }, TERRACE_HEIGHT);
    addBlock(mesh, WAYS.gentleRamp, 0, TERRACE_HEIGHT);
    addBlock(mesh, WAYS.steepRamp, 0, TERRACE_HEIGHT);
    const { x, z } = WAYS.stairs;
    const tread = (z[1] - z[0]) / STAIR_COUNT;
    for (let stair = 0; stair < STAIR_COUNT; stair += 1) {
        const near = z[0] + stair * tread;
        addBlock(
            mesh,
            { x, z: [near, near + tread] },
            ((stair + 1) * TERRACE_HEIGHT) / STAIR_COUNT,
        );
    }
    return mesh;
}

/** The lift, about its own centre. */
export function liftMesh() {
    /** @type {Mesh} */
    const mesh = { vertices: [], triangles: [] };
    const [width, height, depth] = LIFT_HALF_EXTENTS;
    addBlock(mesh, { x: [-width, width], z: [-depth, depth] }, 2 * height - 1);
    return { ...mesh, vertices: mesh.vertices.map(([x, y, z]) => [x, y + 1 - height, z]) };
}

/**
 * The height of the lift's deck. It waits a second at the floor and a second above the terrace.
 * @param {number} time
 */
export function deckHeight(time) {
    const travel = TERRACE_HEIGHT + 1;
    const half = travel / LIFT_SPEED + 1;
    const fromTop = Math.abs((time % (2 * half)) - half);
    return Math.min(travel, Math.max(0, travel - (fromTop - 0.5) * LIFT_SPEED));
}

/** @param {number} time */
export function liftCentre(time) {
    const { x, z } = WAYS.lift;
    return [(x[0] + x[1]) / 2, deckHeight(time) - LIFT_HALF_EXTENTS[1], (z[0] + z[1]) / 2];
}
