// The shapes to choose from, each with the members that it starts with. A choice is named
// after its type, unless it gives a `type` of its own.

/** @typedef {Record<string, Record<string, unknown>>} Catalog */

const scale = [1, 1, 1];

// prettier-ignore
/** @type {Record<number, Catalog>} */
export const CATALOGS = {
    2: {
        point: {},
        circle: { radius: 1 },
        rectangle: { half_extents: [1.3, 0.9] },
        aabb: { min: [-1, -0.8], max: [1, 0.8] },
        capsule: { radius: 0.6, height: 2.8 },
        segment: { points: [[-1.5, -0.5], [1.5, 0.5]] },
        line: { points: [[0, 0], [1, 0.5]] },
        triangle: { points: [[-1.4, -1], [1.6, -0.6], [0, 1.5]] },
        polygon: { points: [[-1.2, -0.8], [0.4, -1.3], [1.4, 0], [0.6, 1.2], [-1, 0.9]] },
        "concave polygon": {
            type: "polygon",
            points: [[-1.4, -1], [1.4, -1], [1.4, 1.2], [0, -0.2], [-1.4, 1.2]],
        },
        polyline: { points: [[-1.8, 0.6], [-0.8, -0.6], [0.4, 0.4], [1.8, -0.5]] },
        tiles: { cells: [[1, 1, 1], [1, 0, 0], [1, 0, 1]], size: [0.6, 0.6] },
        halfspace: { normal: [0, 1], offset: -0.5 },
        compound: {
            shapes: [
                { type: "rectangle", name: "torso", half_extents: [0.5, 0.8] },
                { type: "circle", name: "head", radius: 0.4, position: [0, 1.2] },
            ],
        },
    },
    3: {
        point: {},
        sphere: { radius: 1 },
        box: { half_extents: [1, 0.8, 0.9] },
        obb: { half_extents: [1.2, 0.6, 0.8] },
        aabb: { min: [-1, -0.8, -0.6], max: [1, 0.8, 0.6] },
        capsule: { radius: 0.55, height: 2.6 },
        cylinder: { radius: 0.8, height: 2 },
        cone: { radius: 1, height: 2 },
        lozenge: { half_extents: [0.8, 0.6], radius: 0.35 },
        segment: { points: [[-1.2, -0.6, 0], [1.2, 0.6, 0]] },
        triangle: { points: [[-1.2, -0.8, 0.4], [1.3, -0.6, 0], [0, 1.2, -0.4]] },
        hull: {
            points: [[-1, -0.7, -1], [1, -0.7, -1], [1, -0.7, 1], [-1, -0.7, 1], [0, 1.1, 0]],
            scale,
        },
        halfspace: { normal: [0, 1, 0], offset: -1 },
        mesh: {
            vertices: [[-1, 1, -1], [-1, 1, 1], [0, -1, -1], [0, -1, 1], [1, 1, -1], [1, 1, 1]],
            triangles: [[0, 1, 2], [1, 3, 2], [2, 3, 4], [3, 5, 4]],
            scale,
        },
        heightfield: {
            heights: [[0, 0.3, 0], [0.2, 0.9, -0.2], [0, -0.3, 0.4]],
            spacing: [0.9, 0.9],
            scale,
        },
        "stored mesh": { type: "mesh", mesh: "level", scale },
        compound: {
            shapes: [
                { type: "box", name: "torso", half_extents: [0.5, 0.8, 0.3] },
                { type: "sphere", name: "head", radius: 0.4, position: [0, 1.2, 0] },
            ],
        },
    },
};
