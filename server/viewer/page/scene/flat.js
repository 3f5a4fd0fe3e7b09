// The outlines of 2D shapes, each of which is convex, in the shape's own frame.
import { Vector3 } from "../three.js";
import {
    POINT_RADIUS,
    SEGMENT_RADIUS,
    axisOf,
    cornersOf,
    geometryThrough,
    pointsOf,
} from "./measures.js";
import { toVector } from "./space.js";

/** @import { Shape } from "../wire.js" */

const ARC_STEPS = 32;
const FAR = 5000;

/**
 * @param {Vector3} centre
 * @param {number} radius
 * @param {number} from
 */
function halfCircle(centre, radius, from) {
    return Array.from({ length: ARC_STEPS + 1 }, (_, step) => {
        const angle = from + (Math.PI * step) / ARC_STEPS;
        return new Vector3(Math.cos(angle), Math.sin(angle)).multiplyScalar(radius).add(centre);
    });
}

/**
 * @param {Vector3[]} axis
 * @param {number | undefined} radius
 */
function rounded([start = new Vector3(), end = start], radius) {
    const drawn = radius || (start.equals(end) ? POINT_RADIUS : SEGMENT_RADIUS);
    const heading = Math.atan2(end.y - start.y, end.x - start.x);
    return [
        ...halfCircle(end, drawn, heading - Math.PI / 2),
        ...halfCircle(start, drawn, heading + Math.PI / 2),
    ];
}

/** @param {Shape} shape */
function rectangle(shape) {
    const [min, max] = cornersOf(shape);
    return [min, new Vector3(max.x, min.y), max, new Vector3(min.x, max.y)];
}

/**
 * Two points of an endless line, far apart.
 * @param {Vector3[]} points
 */
export function extended([first, second]) {
    const reach = second.clone().sub(first).setLength(FAR);
    return [first.clone().sub(reach), first.clone().add(reach)];
}

/** @param {Shape} shape */
function halfplane(shape) {
    const normal = toVector(shape.normal).normalize();
    const foot = normal.clone().multiplyScalar(shape.offset ?? 0);
    const [left, right] = extended([foot, new Vector3(-normal.y, normal.x).add(foot)]);
    const inward = (/** @type {Vector3} */ point) => point.clone().addScaledVector(normal, -FAR);
    return [left, right, inward(right), inward(left)];
}

/** @type {Record<string, (shape: Shape) => Vector3[]>} */
const OUTLINES = {
    point: () => rounded([], 0),
    circle: (shape) => rounded([], shape.radius),
    rectangle,
    aabb: rectangle,
    capsule: (shape) => rounded(axisOf(shape), shape.radius),
    segment: (shape) => rounded(pointsOf(shape), 0),
    line: (shape) => rounded(extended(pointsOf(shape)), 0),
    triangle: pointsOf,
    polygon: pointsOf,
    halfspace: halfplane,
};

/**
 * @param {string} type
 * @param {Shape} shape
 * @returns {import("./measures.js").Form}
 */
export function flatForm(type, shape) {
    const outline = OUTLINES[type](shape);
    const sides = outline.map((point, index) => [point, outline[(index + 1) % outline.length]]);
    return {
        faces: geometryThrough(sides.flatMap((side) => [outline[0], ...side])),
        edges: geometryThrough(sides.flat()),
    };
}
