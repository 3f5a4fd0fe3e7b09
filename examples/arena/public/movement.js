// The game's own physics, run by browsers and bots alike. It stands in for an engine's character
// controller and shares no code with collided, which sees only the positions that come out.
import { add, cross, distance, dot, mix, subtract, unit } from "./vector.js";

/** @import { Vector } from "./vector.js" */
/** @typedef {{vertices: Vector[], triangles: number[][]}} Level */
/** @typedef {{corners: Vector[], normal: Vector, low: Vector, high: Vector}} Face */
/** @typedef {{position: Vector, climb: number, grounded: boolean, time: number}} Runner */
/** @typedef {{run: Vector, jump?: boolean, speed?: number, throughWalls?: boolean}} Input */

export const STEP_SECONDS = 1 / 60;
export const RADIUS = 0.4;
export const HEIGHT = 1.8;
export const RUN_SPEED = 6;
export const JUMP_HEIGHT = 1.25;
export const GRAVITY = 20;
export const RELOAD_SECONDS = 0.25;

const LONGEST_CATCH_UP_SECONDS = 0.2;
const LONGEST_FALL_SECONDS = 2;
const STEP_HEIGHT = 0.3;
const LEAST_UPWARD_NORMAL = 0.7;
/** A stack of spheres stands in for the capsule. These are their heights above its centre. */
const SPHERES = [-0.5, -0.25, 0, 0.25, 0.5];

/** @type {(level: Level) => Face[]} */
export function facesOf({ vertices, triangles }) {
    return triangles.map((indices) => {
        const corners = indices.map((index) => vertices[index]);
        const [a, b, c] = corners;
        const low = a.map((_, axis) => Math.min(a[axis], b[axis], c[axis]));
        const high = a.map((_, axis) => Math.max(a[axis], b[axis], c[axis]));
        return { corners, normal: unit(cross(subtract(b, a), subtract(c, a))), low, high };
    });
}

/** @type {(point: Vector, from: Vector, to: Vector) => Vector} */
function nearestOnEdge(point, from, to) {
    const edge = subtract(to, from);
    const fraction = dot(subtract(point, from), edge) / dot(edge, edge);
    return mix(from, to, Math.min(Math.max(fraction, 0), 1));
}

/** @type {(point: Vector, face: Face) => Vector} */
function nearestOnFace(point, { corners, normal }) {
    const edgesFacingPoint = corners
        .map((from, index) => [from, corners[(index + 1) % 3]])
        .filter(([from, to]) => dot(cross(subtract(to, from), subtract(point, from)), normal) < 0);
    const [onEdge] = edgesFacingPoint
        .map(([from, to]) => nearestOnEdge(point, from, to))
        .sort((a, b) => distance(a, point) - distance(b, point));
    return onEdge ?? add(point, normal, dot(subtract(corners[0], point), normal));
}

/** @type {(runner: Runner, face: Face) => void} */
function standOn(runner, face) {
    const foot = add(runner.position, [0, SPHERES[0], 0]);
    const [x, y, z] = subtract(foot, nearestOnFace(foot, face));
    if (y > RADIUS - STEP_HEIGHT && Math.hypot(x, y, z) < RADIUS) {
        runner.position[1] += Math.sqrt(RADIUS ** 2 - x ** 2 - z ** 2) - y;
        runner.grounded = runner.climb <= 0;
    }
}

/** @type {(runner: Runner, face: Face) => void} */
function keepOutOf(runner, face) {
    for (const height of SPHERES) {
        const centre = add(runner.position, [0, height, 0]);
        const away = subtract(centre, nearestOnFace(centre, face));
        const depth = RADIUS - Math.hypot(...away);
        runner.position = add(runner.position, unit(away), Math.max(depth, 0));
    }
}

/** @type {(position: Vector, face: Face) => boolean} */
function isNear(position, { low, high }) {
    return position.every((value, axis) => value > low[axis] - 1 && value < high[axis] + 1);
}

/** @type {(position: Vector, time: number) => Runner} */
export const runnerAt = (position, time) => ({ position, climb: 0, grounded: false, time });

/** @type {(runner: Runner, faces: Face[], input: Input) => void} */
export function step(runner, faces, { run, jump, speed = RUN_SPEED, throughWalls }) {
    if (runner.grounded) {
        runner.climb = jump ? Math.sqrt(2 * GRAVITY * JUMP_HEIGHT) : 0;
    }
    runner.climb -= GRAVITY * STEP_SECONDS;
    runner.position = add(
        runner.position,
        add([0, runner.climb, 0], unit(run), speed),
        STEP_SECONDS,
    );
    runner.grounded = false;
    runner.time += STEP_SECONDS;

    const near = faces.filter((face) => isNear(runner.position, face));
    for (const face of near.filter(({ normal }) => normal[1] > LEAST_UPWARD_NORMAL)) {
        standOn(runner, face);
    }
    for (const face of throughWalls ? [] : near) {
        keepOutOf(runner, face);
    }
}

/**
 * Calls `takeStep` until the runner has caught up with `time`. Through a stall, as in a hidden
 * tab, the runner falls but does not run, so it neither hangs in the air nor darts ahead.
 * @type {(runner: Runner, faces: Face[], time: number, takeStep: () => void) => void}
 */
export function catchUp(runner, faces, time, takeStep) {
    runner.time = Math.max(runner.time, time - LONGEST_FALL_SECONDS);
    while (runner.time < time - LONGEST_CATCH_UP_SECONDS) {
        step(runner, faces, { run: [0, 0, 0] });
    }
    while (runner.time < time - STEP_SECONDS) {
        takeStep();
    }
}

/** @type {(position: Vector) => Vector} */
export const muzzleOf = (position) => add(position, [0, 0.4, 0]);
