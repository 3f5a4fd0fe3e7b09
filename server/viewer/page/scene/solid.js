// The surfaces of 3D shapes, in the shape's own frame.
import {
    Box3,
    BoxBufferGeometry,
    BufferGeometry,
    ConvexBufferGeometry,
    EdgesGeometry,
    Float32BufferAttribute,
    Matrix4,
    PlaneBufferGeometry,
    Quaternion,
    SphereBufferGeometry,
    Vector3,
} from "../three.js";
import {
    POINT_RADIUS,
    SEGMENT_RADIUS,
    axisOf,
    cornersOf,
    geometryThrough,
    pointsOf,
} from "./measures.js";
import { Y_AXIS, Z_AXIS, toVector } from "./space.js";

/** @import { Geometry, Shape, Vector } from "../wire.js" */
/** @import { Form } from "./measures.js" */

const CREASE_DEGREES = 20;
/** Finding the creases of a larger mesh would stall the page. */
const MOST_TRIANGLES_WITH_EDGES = 20_000;

const TETRAHEDRON = [
    [1, 1, 1],
    [1, -1, -1],
    [-1, 1, -1],
    [-1, -1, 1],
].map(toVector);

/**
 * @param {BufferGeometry} faces
 * @returns {Form}
 */
function faceted(faces) {
    const triangles = (faces.index ?? faces.getAttribute("position")).count / 3;
    return triangles > MOST_TRIANGLES_WITH_EDGES
        ? { faces }
        : { faces, edges: new EdgesGeometry(faces, CREASE_DEGREES) };
}

/**
 * @param {BufferGeometry} geometry
 * @param {Vector3} from A unit vector, which is turned to `to`.
 * @param {Vector3} to
 */
function turned(geometry, from, to) {
    const turn = new Quaternion().setFromUnitVectors(from, to.clone().normalize());
    return geometry.applyMatrix(new Matrix4().makeRotationFromQuaternion(turn));
}

/**
 * A sphere, cut through its centre and pulled apart along X and Y. The rings and meridians are
 * laid so that only the poles lie on a cut.
 * @param {number} radius
 * @param {Vector3} stretch
 */
function stretchedSphere(radius, stretch) {
    const meridians = 40;
    const sphere = new SphereBufferGeometry(radius, meridians, 25, Math.PI / meridians);
    const positions = sphere.getAttribute("position");
    for (let index = 0; index < positions.count; index++) {
        const [x, y] = [positions.getX(index), positions.getY(index)];
        const side = Math.abs(x) < radius * 1e-6 ? 0 : Math.sign(x);
        positions.setXY(index, x + side * stretch.x, y + Math.sign(y) * stretch.y);
    }
    return sphere;
}

/**
 * @param {Vector3[]} axis
 * @param {number | undefined} radius
 * @returns {Form}
 */
function capsule([start = new Vector3(), end = start], radius) {
    const span = end.clone().sub(start);
    const drawn = radius || (start.equals(end) ? POINT_RADIUS : SEGMENT_RADIUS);
    const upright = stretchedSphere(drawn, new Vector3(0, span.length() / 2));
    const { x, y, z } = start.clone().lerp(end, 0.5);
    return { faces: turned(upright, Y_AXIS, start.equals(end) ? Y_AXIS : span).translate(x, y, z) };
}

/** @param {Shape} shape */
function lozenge({ radius, half_extents }) {
    return { faces: stretchedSphere(radius || SEGMENT_RADIUS, toVector(half_extents)) };
}

/** @param {Shape} shape */
function box(shape) {
    const [min, max] = cornersOf(shape);
    const size = max.clone().sub(min).max(new Vector3().setScalar(1e-3));
    const { x, y, z } = min.lerp(max, 0.5);
    return faceted(new BoxBufferGeometry(size.x, size.y, size.z).translate(x, y, z));
}

/**
 * three.js cannot wrap points that lie in a plane, so each is swollen to a tiny tetrahedron.
 * @param {Shape} shape
 */
function hull(shape) {
    const points = pointsOf(shape);
    const size = new Box3().setFromPoints(points).getSize(new Vector3()).length();
    const swelling = size * 1e-3 || POINT_RADIUS;
    const swollen = points.flatMap((point) =>
        TETRAHEDRON.map((corner) => point.clone().addScaledVector(corner, swelling)),
    );
    return faceted(new ConvexBufferGeometry(swollen));
}

/**
 * @param {Shape} shape
 * @param {number} width
 */
function halfspace({ normal, offset }, width) {
    const plane = new PlaneBufferGeometry(width, width).translate(0, 0, offset ?? 0);
    return faceted(turned(plane, Z_AXIS, toVector(normal)));
}

/** @param {Geometry} geometry */
export function meshForm({ vertices = [], triangles = [] }) {
    const coordinates = /** @type {(Vector | number)[]} */ (vertices).flatMap((vertex) =>
        typeof vertex === "number" ? vertex : toVector(vertex).toArray(),
    );
    const faces = new BufferGeometry();
    faces.setAttribute("position", new Float32BufferAttribute(coordinates, 3));
    faces.setIndex(triangles.flat());
    return faceted(faces);
}

/** @type {Record<string, (shape: Shape, planeWidth: number) => Form>} */
const FORMS = {
    point: () => capsule([], 0),
    sphere: (shape) => capsule([], shape.radius),
    box,
    obb: box,
    aabb: box,
    capsule: (shape) => capsule(axisOf(shape), shape.radius),
    lozenge,
    segment: (shape) => capsule(pointsOf(shape), 0),
    triangle: (shape) => faceted(geometryThrough(pointsOf(shape))),
    hull,
    halfspace,
    mesh: meshForm,
};

/**
 * @param {string} type
 * @param {Shape} shape
 * @param {number} planeWidth How much of a halfspace's plane to show.
 */
export function solidForm(type, shape, planeWidth) {
    return FORMS[type](shape, planeWidth);
}
