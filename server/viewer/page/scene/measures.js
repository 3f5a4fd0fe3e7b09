// What flat and solid shapes are both drawn from.
import { BufferGeometry, Float32BufferAttribute, Vector3 } from "../three.js";
import { toVector } from "./space.js";

/** @import { Shape } from "../wire.js" */

/**
 * @typedef {object} Form
 * @property {BufferGeometry} faces
 * @property {BufferGeometry} [edges] Pairs of points.
 */

/** Points and segments are drawn with these radii, so that they can be seen and grabbed. */
export const POINT_RADIUS = 0.07;
export const SEGMENT_RADIUS = 0.025;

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
 * @param {Shape} box
 */
export function cornersOf(box) {
    const half = toVector(box.half_extents);
    return box.half_extents ? [half.clone().negate(), half] : [box.min, box.max].map(toVector);
}

/** @param {Vector3[]} points */
export function geometryThrough(points) {
    const coordinates = points.flatMap((point) => point.toArray());
    const geometry = new BufferGeometry();
    geometry.setAttribute("position", new Float32BufferAttribute(coordinates, 3));
    return geometry;
}
