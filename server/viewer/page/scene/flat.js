// The forms of 2D shapes, in the shape's own frame.
import { ShapeUtils, Vector2, Vector3 } from "../three.js";
import { axisOf, cornersOf, drawnRadius, geometryThrough, pointsOf } from "./measures.js";
import { toVector } from "./space.js";
import { tilesForm } from "./tiles.js";

/** @import { Shape } from "../wire.js" */
/** @import { Form, Sizes } from "./measures.js" */

const ARC_STEPS = 32;
export const LINE_REACH = 5000;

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
 * @param {Sizes} sizes
 */
function rounded([start = new Vector3(), end = start], radius, sizes) {
    const drawn = drawnRadius([start, end], radius, sizes);
    if (drawn === 0) {
        return [start, end];
    }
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
export function extended([first, second], distance = LINE_REACH) {
    const reach = second.clone().sub(first).setLength(distance);
    return [first.clone().sub(reach), first.clone().add(reach)];
}

/**
 * @param {Shape} shape
 * @param {Sizes} sizes
 */
function halfplane(shape, { lineReach }) {
    const normal = toVector(shape.normal).normalize();
    const foot = normal.clone().multiplyScalar(shape.offset ?? 0);
    const [left, right] = extended([foot, new Vector3(-normal.y, normal.x).add(foot)], lineReach);
    const depth = normal.multiplyScalar(lineReach);
    return [left, right, right.clone().sub(depth), left.clone().sub(depth)];
}

/** @param {Vector3[]} path */
function sidesOf(path) {
    return path.slice(1).map((point, index) => [path[index], point]);
}

/**
 * The triangles that fill an outline, which may be concave. One with no area keeps its bounds.
 * @param {Vector3[]} outline
 */
function cornersFilling(outline) {
    const contour = outline.map(({ x, y }) => new Vector2(x, y));
    const corners = ShapeUtils.triangulateShape(contour, []).flat();
    return corners.length > 0
        ? corners.map((index) => outline[index])
        : outline.flatMap((point) => [point, point, point]);
}

/**
 * @param {Vector3[]} outline
 * @returns {Form}
 */
function filled(outline) {
    return {
        faces: geometryThrough(cornersFilling(outline)),
        edges: geometryThrough(sidesOf([...outline, outline[0]]).flat()),
    };
}

/**
 * @param {Shape} shape
 * @param {Sizes} sizes
 * @returns {Form}
 */
function polyline(shape, sizes) {
    const sides = sidesOf(pointsOf(shape));
    return {
        faces: geometryThrough(sides.flatMap((side) => cornersFilling(rounded(side, 0, sizes)))),
        edges: geometryThrough(sides.flat()),
    };
}

/** @type {Record<string, (shape: Shape, sizes: Sizes) => Form>} */
const FORMS = {
    point: (_, sizes) => filled(rounded([], 0, sizes)),
    circle: (shape, sizes) => filled(rounded([], shape.radius, sizes)),
    rectangle: (shape) => filled(rectangle(shape)),
    aabb: (shape) => filled(rectangle(shape)),
    capsule: (shape, sizes) => filled(rounded(axisOf(shape), shape.radius, sizes)),
    segment: (shape, sizes) => filled(rounded(pointsOf(shape), 0, sizes)),
    line: (shape, sizes) => filled(rounded(extended(pointsOf(shape), sizes.lineReach), 0, sizes)),
    triangle: (shape) => filled(pointsOf(shape)),
    polygon: (shape) => filled(pointsOf(shape)),
    polyline,
    tiles: tilesForm,
    halfspace: (shape, sizes) => filled(halfplane(shape, sizes)),
};

/**
 * @param {string} type
 * @param {Shape} shape
 * @param {Sizes} sizes
 */
export function flatForm(type, shape, sizes) {
    return FORMS[type](shape, sizes);
}
