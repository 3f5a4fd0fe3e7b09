// Reads the poses of a body's hitboxes, and finds poses between two others.
import { rotationOf, toVector } from "../scene/space.js";

/** @import { Body, Pose } from "../wire.js" */

const NUMBERS_IN_2D = 3;

/**
 * One for each part: as it was posed, or else its own.
 * @param {Body} body
 * @returns {Pose[]}
 */
export function hitboxPoses({ hitboxes, hitbox_poses }) {
    return (hitboxes?.shapes ?? []).map((part, index) => {
        const pose = hitbox_poses?.[index];
        if (!pose) {
            return part;
        }
        return pose.length === NUMBERS_IN_2D
            ? { position: pose.slice(0, 2), angle: pose[2] }
            : { position: pose.slice(0, 3), rotation: pose.slice(3) };
    });
}

/**
 * @param {Pose} before
 * @param {Pose} after
 * @param {number} fraction
 */
function poseBetween(before, after, fraction) {
    return {
        position: toVector(before.position).lerp(toVector(after.position), fraction).toArray(),
        rotation: rotationOf(before).slerp(rotationOf(after), fraction).toArray(),
    };
}

/**
 * A body on its way from one state to the next. Other hitboxes come suddenly.
 * @param {Body} before
 * @param {Body} after
 * @param {number} fraction
 * @returns {Body}
 */
export function bodyBetween(before, after, fraction) {
    const body = { ...before, ...poseBetween(before, after, fraction) };
    if (JSON.stringify(before.hitboxes) !== JSON.stringify(after.hitboxes)) {
        return body;
    }
    const ends = hitboxPoses(after);
    const poses = hitboxPoses(before).map((pose, index) =>
        poseBetween(pose, ends[index], fraction),
    );
    return {
        ...body,
        hitbox_poses: poses.map(({ position, rotation }) => [...position, ...rotation]),
    };
}
