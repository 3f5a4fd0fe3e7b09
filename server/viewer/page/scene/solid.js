// The surfaces of 3D shapes, in the shape's own frame.
import {
    Box3,
    BoxBufferGeometry,
    ConvexBufferGeometry,
    CylinderBufferGeometry,
    EdgesGeometry,
    Matrix4,
    PlaneBufferGeometry,
    Quaternion,
    SphereBufferGeometry,
    Vector3,
} from "../three.js";
import {
    axisOf,
    cornersOf,
    drawnRadius,
    geometryFrom,
    geometryThrough,
    pointsOf,
} from "./measures.js";
import { Y_AXIS, Z_AXIS, toVector } from "./space.js";
import { heightfieldForm } from "./heightfield.js";

/** @import { BufferGeometry } from "../three.js" */
/** @import { Geometry, Shape, Vector } from "../wire.js" */
/** @import { Form, Sizes } from "./measures.js" */

/** What is flat is given this thickness, so that it still has faces and edges. */
const SLIVER = 1e-5;
const SIDES_OF_A_CIRCLE = 64;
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
 * @param {Sizes} sizes
 * @returns {Form}
 */
function capsule([start = new Vector3(), end = start], radius, sizes) {
    const span = end.clone().sub(start);
    const drawn = drawnRadius([start, end], radius, sizes);
    const upright = stretchedSphere(drawn, new Vector3(0, span.length() / 2));
    const { x, y, z } = start.clone().lerp(end, 0.5);
    return {
        faces: turned(upright, Y_AXIS, start.equals(end) ? Y_AXIS : span).translate(x, y, z),
        edges: radius ? undefined : geometryThrough([start, end]),
    };
}

/** @param {Shape} shape */
function lozenge({ radius, half_extents }) {
    const stretch = toVector(half_extents);
    return radius ? { faces: stretchedSphere(radius, stretch) } : box({ half_extents: stretch });
}

/**
 * A cylinder, or a cone if its top has no radius. Its edges are its rims, or else its axis.
 * @param {Shape} shape
 * @param {number | undefined} topRadius
 * @returns {Form}
 */
function lathed({ radius = 0, height = 0 }, topRadius = 0) {
    // three.js takes a height of zero to mean one.
    const faces = new CylinderBufferGeometry(
        topRadius,
        radius,
        height || SLIVER,
        SIDES_OF_A_CIRCLE,
    );
    return radius
        ? faceted(faces)
        : { faces, edges: geometryFrom([0, -height / 2, 0, 0, height / 2, 0]) };
}

/** @param {Omit<Shape, "type">} shape */
function box(shape) {
    const [min, max] = cornersOf(shape);
    const size = max.clone().sub(min).max(new Vector3().setScalar(SLIVER));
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
    const swelling = size * 1e-4 || SLIVER;
    const swollen = points.flatMap((point) =>
        TETRAHEDRON.map((corner) => point.clone().addScaledVector(corner, swelling)),
    );
    return faceted(new ConvexBufferGeometry(swollen));
}

/**
 * @param {Shape} shape
 * @param {Sizes} sizes
 */
function halfspace({ normal, offset }, { planeWidth }) {
    const plane = new PlaneBufferGeometry(planeWidth, planeWidth).translate(0, 0, offset ?? 0);
    return faceted(turned(plane, Z_AXIS, toVector(normal)));
}

/** @param {Geometry} geometry */
function meshForm({ vertices = [], triangles = [] }) {
    const coordinates = /** @type {(Vector | number)[]} */ (vertices).flatMap((vertex) =>
        typeof vertex === "number" ? vertex : toVector(vertex).toArray(),
    );
    const faces = geometryFrom(coordinates);
    faces.setIndex(triangles.flat());
    return faceted(faces);
}

/** @param {Geometry} field */
function heightfield(field) {
    const form = heightfieldForm(field);
    return { ...form, ...faceted(form.faces) };
}

/** @param {Geometry} geometry */
export function storedForm(geometry) {
    return geometry.heights ? heightfield(geometry) : meshForm(geometry);
}

/** @type {Record<string, (shape: Shape, sizes: Sizes) => Form>} */
const FORMS = {
    point: (_, sizes) => capsule([], 0, sizes),
    sphere: (shape, sizes) => capsule([], shape.radius, sizes),
    box,
    obb: box,
    aabb: box,
    capsule: (shape, sizes) => capsule(axisOf(shape), shape.radius, sizes),
    lozenge,
    cylinder: (shape) => lathed(shape, shape.radius),
    cone: (shape) => lathed(shape, 0),
    segment: (shape, sizes) => capsule(pointsOf(shape), 0, sizes),
    triangle: (shape) => faceted(geometryThrough(pointsOf(shape))),
    hull,
    halfspace,
    mesh: meshForm,
    heightfield,
};

/**
 * @param {string} type
 * @param {Shape} shape
 * @param {Sizes} sizes
 */
export function solidForm(type, shape, sizes) {
    return FORMS[type](shape, sizes);
}
