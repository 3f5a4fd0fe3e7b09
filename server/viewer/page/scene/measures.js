// What flat and solid shapes are both drawn from.
import { BufferGeometry, Float32BufferAttribute, Vector3 } from "../three.js";
import { toVector } from "./space.js";

/** @import { Shape } from "../wire.js" */

/**
 * @typedef {object} Form
 * @property {BufferGeometry} faces
 * @property {BufferGeometry} [edges] Pairs of points.
 * @property {string} [note] Says what is left out.
 */

/**
 * @typedef {object} Sizes How large to draw what has no size, or no end.
 * @property {number} pointRadius
 * @property {number} planeWidth
 * @property {number} lineReach
 */

/**
 * The radius with which to draw a capsule, which may be a point or a segment.
 * @param {Vector3[]} axis
 * @param {number | undefined} radius
 * @param {Sizes} sizes
 */
export function drawnRadius([start, end], radius, { pointRadius }) {
    return radius || (start.equals(end) ? pointRadius : 0.36 * pointRadius);
}

/** @param {Shape} shape */
export function pointsOf(shape) {
    return (shape.points ?? []).map(toVector);
}

/**
 * The two ends of a capsule's axis.
 * @param {Shape} capsule
 */
export function axisOf(capsule) {
    const half = (capsule.height ?? 0) / 2 - (capsule.radius ?? 0);
    return capsule.points ? pointsOf(capsule) : [new Vector3(0, -half), new Vector3(0, half)];
}

/**
 * The least and the greatest corner of a box of any kind.
 * @param {Omit<Shape, "type">} box
 */
export function cornersOf(box) {
    const half = toVector(box.half_extents);
    return box.half_extents ? [half.clone().negate(), half] : [box.min, box.max].map(toVector);
}

/** @param {ArrayLike<number>} coordinates */
export function geometryFrom(coordinates) {
    const geometry = new BufferGeometry();
    geometry.setAttribute("position", new Float32BufferAttribute(coordinates, 3));
    return geometry;
}

/** @param {Vector3[]} points */
export function geometryThrough(points) {
    return geometryFrom(points.flatMap((point) => point.toArray()));
}
