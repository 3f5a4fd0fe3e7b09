// Lets the pointer move and turn the shapes, and pull the handles. Elsewhere it moves the camera.
import { along, toVector } from "../scene/space.js";
import { Euler, Mesh, Plane, Quaternion, Vector2, Vector3 } from "../three.js";
import { sidesInUse } from "./setup.js";
import { gripsOf } from "./setup_scene.js";
import { DEGREE, quaternionOf } from "./turns.js";

/** @import { Stage } from "../scene/stage.js" */
/** @import { Side } from "./setup.js" */
/** @import { SetupScene } from "./setup_scene.js" */

/** @typedef {(event: PointerEvent) => void} Drag Changes the setup to follow the pointer. */

const GRAB_PIXELS = 13;
const RADIANS_A_PIXEL = 0.01;

/**
 * @param {number} value
 * @param {number} digits
 */
function rounded(value, digits) {
    return Number(value.toFixed(digits));
}

/** @param {PointerEvent} event */
function pixelOf({ clientX, clientY }) {
    return new Vector2(clientX, clientY);
}

/**
 * Adds the pointer's travel to a vector, in the plane that faces the camera.
 * @param {Stage} stage
 * @param {PointerEvent} start
 * @param {Vector3} grip
 * @param {number[]} vector
 * @returns {Drag}
 */
function sliding(stage, start, grip, vector) {
    const facing = stage.rig.camera.getWorldDirection(new Vector3());
    const plane = new Plane().setFromNormalAndCoplanarPoint(facing, grip);
    const pointAt = (/** @type {PointerEvent} */ event) =>
        stage.raycasterAt(event).ray.intersectPlane(plane, new Vector3()) ?? grip.clone();
    const offset = toVector(vector).sub(pointAt(start));
    return (event) => {
        const moved = pointAt(event).add(offset);
        vector.forEach((_, axis) => (vector[axis] = rounded(moved.getComponent(axis), 2)));
    };
}

/**
 * Swings a 2D shape about its position.
 * @param {Stage} stage
 * @param {PointerEvent} start
 * @param {Side} side
 * @returns {Drag}
 */
function swinging(stage, start, side) {
    const pivot = stage.pixelOf(toVector(side.position));
    const bearing = (/** @type {PointerEvent} */ event) => pixelOf(event).sub(pivot).angle();
    const first = side.turn[0] + bearing(start) / DEGREE;
    return (event) => {
        side.turn = [rounded((first - bearing(event) / DEGREE) % 360, 0)];
    };
}

/**
 * Rolls a 3D shape like a ball under the pointer.
 * @param {Stage} stage
 * @param {PointerEvent} start
 * @param {Side} side
 * @returns {Drag}
 */
function rolling(stage, start, side) {
    const first = new Quaternion(...quaternionOf(side.turn));
    return (event) => {
        const travel = pixelOf(event).sub(pixelOf(start));
        const axis = new Vector3(travel.y, travel.x).applyQuaternion(stage.rig.camera.quaternion);
        const angle = travel.length() * RADIANS_A_PIXEL;
        const roll = new Quaternion().setFromAxisAngle(axis.normalize(), angle);
        const { x, y, z } = new Euler().setFromQuaternion(roll.multiply(first));
        side.turn = [x, y, z].map((radians) => rounded(radians / DEGREE, 0));
    };
}

/**
 * The shape under the pointer. One with an end comes first, so that it can be got out of a plane.
 * @param {SetupScene} scene
 * @param {PointerEvent} event
 */
function shapeAt({ stage, setup, shapes }, event) {
    const raycaster = stage.raycasterAt(event);
    const hits = sidesInUse(setup).flatMap((name) => {
        const object = shapes.get(name)?.object;
        return (object ? raycaster.intersectObject(object, true) : [])
            .filter((hit) => hit.object instanceof Mesh)
            .map((hit) => ({ ...hit, side: setup[name], rank: +hit.object.userData.isEndless }));
    });
    return hits.sort((one, other) => one.rank - other.rank || one.distance - other.distance)[0];
}

/**
 * @param {SetupScene} scene
 * @param {PointerEvent} event
 * @param {boolean} turns
 * @returns {Drag | undefined}
 */
function dragAt(scene, event, turns) {
    const { stage, setup } = scene;
    for (const { base, vector } of gripsOf(setup)) {
        const grip = along(base, vector);
        if (stage.pixelOf(grip).distanceTo(pixelOf(event)) < GRAB_PIXELS) {
            return sliding(stage, event, grip, vector);
        }
    }
    const hit = shapeAt(scene, event);
    if (hit && turns) {
        return (setup.dimensions === 2 ? swinging : rolling)(stage, event, hit.side);
    }
    return hit && sliding(stage, event, hit.point, hit.side.position);
}

/**
 * @param {Stage} stage
 * @param {{scene: SetupScene, turns: boolean}} playground
 * @param {() => void} changed
 */
export function allowDragging(stage, playground, changed) {
    const { surface } = stage;
    /** @type {Drag | undefined} */
    let drag;
    surface.addEventListener("pointerdown", (event) => {
        const turns = playground.turns !== event.shiftKey;
        drag = event.button === 0 ? dragAt(playground.scene, event, turns) : undefined;
        if (drag) {
            stage.rig.controls.enabled = false;
            surface.setPointerCapture(event.pointerId);
        }
    });
    surface.addEventListener("pointermove", (event) => {
        if (drag) {
            drag(event);
            changed();
        } else if (event.buttons === 0) {
            surface.classList.toggle("grabbable", Boolean(dragAt(playground.scene, event, false)));
        }
    });
    surface.addEventListener("lostpointercapture", () => {
        drag = undefined;
        stage.rig.controls.enabled = true;
    });
}
