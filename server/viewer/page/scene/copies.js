// Repeats a part of a compound in one geometry, since an object for each copy would be too slow.
import { counted } from "../format.js";
import { Matrix4, Vector3 } from "../three.js";
import { geometryFrom } from "./measures.js";

/** @import { BufferGeometry, Object3D } from "../three.js" */
/** @import { Shape } from "../wire.js" */
/** @import { Form } from "./measures.js" */

/**
 * @typedef {object} Copies Those of one part.
 * @property {number[]} positions A flat list, in the compound's frame.
 * @property {number} dimensions
 * @property {number} total Of all the compound's parts.
 */

const MOST_VERTICES = 2_000_000;

/**
 * @param {Shape} compound
 * @param {number} dimensions
 * @returns {(Copies | undefined)[]} By the index of the part.
 */
export function copiesOf({ copies }, dimensions) {
    const lists = copies ?? [];
    const total = lists.reduce((sum, positions) => sum + positions.length, 0) / dimensions;
    return lists.map((positions) =>
        positions.length > 0 ? { positions, dimensions, total } : undefined,
    );
}

/** @param {BufferGeometry | undefined} geometry */
function vertexCount(geometry) {
    return geometry ? (geometry.index ?? geometry.getAttribute("position")).count : 0;
}

/**
 * @param {BufferGeometry} geometry
 * @param {number[][]} offsets
 */
function repeatedAt(geometry, offsets) {
    const plain = geometry.index ? geometry.toNonIndexed() : geometry;
    const one = plain.getAttribute("position").array;
    const all = new Float32Array(one.length * offsets.length);
    offsets.forEach((offset, copy) => {
        for (let index = 0; index < one.length; index++) {
            all[copy * one.length + index] = one[index] + offset[index % 3];
        }
    });
    return geometryFrom(all);
}

/**
 * A part's form together with its copies. If they are too many, each part keeps a like share.
 * @param {Form} form
 * @param {Object3D} part Placed and scaled in its compound.
 * @param {Copies} copies
 * @returns {Form}
 */
export function withCopies({ faces, edges, note }, part, { positions, dimensions, total }) {
    const share = Math.min(1, MOST_VERTICES / total / (vertexCount(faces) + vertexCount(edges)));
    const toCompound = new Matrix4().compose(part.position, part.quaternion, part.scale);
    const toPart = new Matrix4().getInverse(toCompound);
    const offsets = [[0, 0, 0]];
    for (let start = 0; start < share * positions.length; start += dimensions) {
        const position = new Vector3(...positions.slice(start, start + dimensions));
        offsets.push(position.applyMatrix4(toPart).toArray());
    }
    const shortfall = `Of a compound's ${counted(total, "copy", "copies")}, only the first are drawn.`;
    return {
        faces: repeatedAt(faces, offsets),
        edges: edges && repeatedAt(edges, offsets),
        note: share < 1 ? shortfall : note,
    };
}
