// Turns the server's vectors and poses, in any of their spellings, into those of three.js.
import { Quaternion, Vector3 } from "../three.js";

/** @import { Object3D } from "../three.js" */
/** @import { Pose, Vector } from "../wire.js" */

export const Y_AXIS = new Vector3(0, 1, 0);
export const Z_AXIS = new Vector3(0, 0, 1);

/** @param {Vector | null | undefined} vector */
function componentsOf(vector) {
    const given = Array.isArray(vector) ? vector : [vector?.x, vector?.y, vector?.z, vector?.w];
    return given.map((component) => Number(component) || 0);
}

/**
 * A 2D vector lies in the plane z = 0, and an absent one is zero.
 * @param {Vector | null | undefined} vector
 */
export function toVector(vector) {
    return new Vector3(...componentsOf(vector).slice(0, 3));
}

/** @param {Pose} pose */
export function rotationOf({ rotation, angle }) {
    return rotation
        ? new Quaternion(...componentsOf(rotation)).normalize()
        : new Quaternion().setFromAxisAngle(Z_AXIS, angle ?? 0);
}

/**
 * @param {Object3D} object
 * @param {Pose} pose
 */
export function place(object, pose) {
    object.position.copy(toVector(pose.position));
    object.quaternion.copy(rotationOf(pose));
    return object;
}

/**
 * @param {Vector | null | undefined} start
 * @param {Vector | null | undefined} direction
 * @param {number} amount
 */
export function along(start, direction, amount = 1) {
    return toVector(start).addScaledVector(toVector(direction), amount);
}
