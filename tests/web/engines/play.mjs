// Seeded players who wander about the yard, whichever engine moves them.
import { WAYS, deckHeight } from "./level.mjs";

/** @typedef {{heading: number[], jump: boolean}} Input The heading is in x and z, at most 1 long. */
/** @typedef {{centre: number[], grounded: boolean}} Sample */
/**
 * @typedef {object} Engine
 * @property {number} gravity
 * @property {{type: string, radius: number, height: number}} shape
 * @property {object} mover The settings that the manual gives for it.
 * @property {(centre: number[]) => (input: Input, time: number) => Sample} spawn Gives the function
 *     that moves a new player for one step, which ends at `time`.
 */

export const STEPS_PER_SECOND = 60;
export const STEP_SECONDS = 1 / STEPS_PER_SECOND;

/** @param {number} seed */
export function seeded(seed) {
    let state = seed * 104729;
    return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

/**
 * Chooses between a walk up one of the ways, and running and jumping to anywhere.
 * @param {() => number} chance
 * @returns {{x: number, z: number, seconds: number, jumpiness: number}[]}
 */
function errand(chance) {
    /** @param {number[]} range */
    const within = ([low, high]) => low + (high - low) * chance();
    if (chance() < 0.6) {
        const seconds = within([0.2, 2]);
        return [{ x: within([-10, 10]), z: within([-8, 10]), seconds, jumpiness: 0.1 * chance() }];
    }
    const ways = Object.values(WAYS);
    const way = ways[Math.floor(chance() * ways.length)];
    const x = within([way.x[0] + 0.6, way.x[1] - 0.6]);
    const ride = way === WAYS.lift ? [{ x, z: 2.5, seconds: 6, jumpiness: 0 }] : [];
    return [{ x, z: -4, seconds: 2, jumpiness: 0 }, ...ride, { x, z: 6, seconds: 2, jumpiness: 0 }];
}

/**
 * Gives one player's sample at every step, from time 0.
 * @param {Engine} engine
 * @param {number} seed
 * @param {number} seconds
 */
export function play(engine, seed, seconds) {
    const chance = seeded(seed);
    const start = [12 * chance() - 6, engine.shape.height / 2 + 0.02, -4];
    const move = engine.spawn(start);
    const samples = [{ centre: start, grounded: true }];
    while (samples.length <= seconds * STEPS_PER_SECOND) {
        for (const goal of errand(chance)) {
            for (let left = goal.seconds; left > 0; left -= STEP_SECONDS) {
                const [x, , z] = samples[samples.length - 1].centre;
                const distance = Math.max(0.5, Math.hypot(goal.x - x, goal.z - z));
                const heading = [(goal.x - x) / distance, (goal.z - z) / distance];
                const input = { heading, jump: chance() < goal.jumpiness };
                samples.push(move(input, samples.length * STEP_SECONDS));
            }
        }
    }
    return samples.slice(0, seconds * STEPS_PER_SECOND + 1);
}

/**
 * Adds up the height that players gained while they stood on each of the ways.
 * @param {Engine} engine
 * @param {Sample[][]} players
 */
export function heightGained(engine, players) {
    /** @type {Record<string, number>} */
    const gained = {};
    for (const [name, way] of Object.entries(WAYS)) {
        gained[name] = 0;
        for (const samples of players) {
            /** @param {number} step */
            const standsOnIt = (step) => {
                const [x, y, z] = samples[step].centre;
                const aboveDeck = y - engine.shape.height / 2 - deckHeight(step * STEP_SECONDS);
                const over = x > way.x[0] && x < way.x[1] && z > way.z[0] && z < way.z[1];
                return (
                    over &&
                    samples[step].grounded &&
                    (way !== WAYS.lift || Math.abs(aboveDeck) < 0.1)
                );
            };
            for (let step = 1; step < samples.length; step += 1) {
                if (standsOnIt(step - 1) && standsOnIt(step)) {
                    gained[name] += Math.max(
                        0,
                        samples[step].centre[1] - samples[step - 1].centre[1],
                    );
                }
            }
        }
    }
    return gained;
}
