// How players move, in browsers and bots alike. The game adds gravity, jumps and the ladder, and
// collided's own core, as WebAssembly, does the colliding. So the referee agrees with every step.
import { LocalWorld } from "collided-client/local";
import { add, unit } from "./vector.js";

/** @import { Schemas } from "collided-client" */
/** @import { Level } from "./messages.js" */
/** @import { Vector } from "./vector.js" */
/** @typedef {{position: Vector, rise: number, grounded: boolean, time: number}} Runner */
/** @typedef {{run: Vector, jump?: boolean, speed?: number, throughWalls?: boolean}} Input */

export const STEP_SECONDS = 1 / 60;
export const RADIUS = 0.4;
export const HEIGHT = 1.8;
export const RUN_SPEED = 6;
export const CLIMB_SPEED = 3;
export const GRAVITY = 20;
/** Where a player looks and fires from, seen from its centre. */
export const MUZZLE = [0, 0.4, 0];
export const RELOAD_SECONDS = 0.25;
export const THROW_SECONDS = 1.5;
export const GRENADE_RADIUS = 0.2;
export const BLAST_RADIUS = 3;

const JUMP_HEIGHT = 1.25;
const LONGEST_CATCH_UP_SECONDS = 0.2;
const LONGEST_FALL_SECONDS = 2;

/** @satisfies {Schemas["BodyPatch"]} */
export const PLAYER_BODY = {
    shape: { type: "capsule", radius: RADIUS, height: HEIGHT },
    layer: "players",
    mover: { max_speed: RUN_SPEED, jump_height: JUMP_HEIGHT, blocked_by: ["level"] },
};

/**
 * Players do not block each other, so one body in the level can stand for any of them.
 * @type {(level: Level) => Promise<LocalWorld>}
 */
export async function createLocalWorld(level) {
    const world = await LocalWorld.create(level.world, level.meshes);
    world.apply({ upsert: [{ id: "runner", ...PLAYER_BODY }] });
    return world;
}

/** @type {(position: Vector, time: number) => Runner} */
export const runnerAt = (position, time) => ({ position, rise: 0, grounded: false, time });

/** @type {(position: Vector) => Vector} */
export const muzzleOf = (position) => add(position, MUZZLE);

/** @type {(world: LocalWorld, position: Vector) => boolean} */
function touchesLadder(world, position) {
    const shape = { ...PLAYER_BODY.shape, position };
    return world.collide({ shape, layers: ["ladders"], triggers: true }).overlap;
}

/**
 * The wall cheat, for which there is nothing but the floor.
 * @type {(from: Vector, motion: Vector) => {position: Vector, grounded: boolean}}
 */
function passThrough(from, motion) {
    const [x, y, z] = add(from, motion);
    return { position: [x, Math.max(y, HEIGHT / 2), z], grounded: y <= HEIGHT / 2 };
}

/** @type {(runner: Runner, world: LocalWorld, input: Input) => void} */
export function step(runner, world, { run, jump, speed = RUN_SPEED, throughWalls }) {
    const from = runner.position;
    const heading = unit(run);
    if (runner.grounded) {
        runner.rise = jump ? Math.sqrt(2 * GRAVITY * JUMP_HEIGHT) : 0;
    }
    runner.rise -= GRAVITY * STEP_SECONDS;
    // The ladder is on a south face: running north climbs it, and running south lets go.
    const north = -heading[2];
    if (north >= 0 && touchesLadder(world, from)) {
        runner.rise = Math.max(runner.rise, north * CLIMB_SPEED);
    }
    const velocity = add([0, runner.rise, 0], heading, speed);
    const motion = velocity.map((part) => part * STEP_SECONDS);
    const { position, grounded } = throughWalls
        ? passThrough(from, motion)
        : world.slide({ body: "runner", from, motion });
    runner.position = position;
    runner.grounded = grounded && runner.rise <= 0;
    runner.time += STEP_SECONDS;
}

/**
 * Calls `takeStep` until the runner has caught up with `time`. Through a stall, as in a hidden
 * tab, the runner falls but does not run, so it neither hangs in the air nor darts ahead.
 * @type {(runner: Runner, world: LocalWorld, time: number, takeStep: () => void) => void}
 */
export function catchUp(runner, world, time, takeStep) {
    runner.time = Math.max(runner.time, time - LONGEST_FALL_SECONDS);
    while (runner.time < time - LONGEST_CATCH_UP_SECONDS) {
        step(runner, world, { run: [0, 0, 0] });
    }
    while (runner.time < time - STEP_SECONDS) {
        takeStep();
    }
}
