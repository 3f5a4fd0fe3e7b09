// Plays the page's own physics with no browser, and prints each player's place at every step.
import { readFileSync } from "node:fs";
import { RULES, Runner, STEP_SECONDS } from "../public/physics.js";
import { tour } from "../public/tour.js";

/** @import { Keys } from "../public/physics.js" */
/** @typedef {(runner: Runner) => Iterable<Keys>} Script */

const LONGEST_SECONDS = 30;
const RANDOM_PLAYERS = 16;

/** @param {string} name */
function read(name) {
    return JSON.parse(readFileSync(new URL(`../public/${name}`, import.meta.url), "utf8"));
}

/**
 * @param {Script} script
 * @param {keyof RULES} rules
 */
function play(script, rules = "honest") {
    const runner = new Runner(read("level.json"), read("player.json").position);
    runner.rules = RULES[rules];
    const path = [];
    for (const keys of script(runner)) {
        runner.step(keys);
        path.push([runner.x, runner.y]);
        if (path.length * STEP_SECONDS > LONGEST_SECONDS) {
            break;
        }
    }
    return path;
}

/** @type {Script} */
function* runRight() {
    for (let step = 0; step < 120; step += 1) {
        yield { right: true };
    }
}

/** @type {Script} */
function* restAfterCorrection(runner) {
    yield* runRight(runner);
    runner.place([runner.x + 2.5, runner.y]);
    for (let step = 0; step < 30; step += 1) {
        yield {};
    }
}

/** @type {Script} */
function* keepJumping() {
    for (let step = 0; step < 120; step += 1) {
        yield { jump: step % 20 === 1 };
    }
}

/** @type {Script} */
function* runToAndFro() {
    for (let step = 0; step < 120; step += 1) {
        yield step % 40 < 20 ? { right: true } : { left: true };
    }
}

/** @param {number} seed */
function seeded(seed) {
    let state = seed * 7919;
    return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

/**
 * Follows the tour some of the way, so that every part of the level is met, and then mashes keys.
 * @param {number} seed
 * @returns {Script}
 */
function mashing(seed) {
    const chance = seeded(seed);
    return function* (runner) {
        const leavesAt = 100 + (700 * seed) / RANDOM_PLAYERS;
        for (const keys of tour(runner)) {
            if (runner.x > leavesAt) {
                break;
            }
            yield keys;
        }
        for (;;) {
            const [left, right, up] = [chance() < 0.4, chance() < 0.4, chance() < 0.5];
            const down = chance() < 0.2;
            for (let steps = chance() * 40; steps > 0; steps -= 1) {
                yield { left, right, up, down, jump: chance() < 0.06 };
            }
        }
    };
}

/**
 * Jumps about among the first planks, and never drops through one.
 * @param {number} seed
 * @returns {Script}
 */
function hopping(seed) {
    const chance = seeded(seed);
    return function* (runner) {
        for (;;) {
            const keys = runner.x < 100 + 140 * chance() ? { right: true } : { left: true };
            for (let steps = chance() * 20; steps > 0; steps -= 1) {
                yield { ...keys, jump: chance() < 0.06 };
            }
        }
    };
}

const seeds = Array.from({ length: RANDOM_PLAYERS }, (_, index) => index + 1);
const plays = {
    tour: play(tour),
    corrected: play(restAfterCorrection),
    random: seeds.map((seed) => play(mashing(seed))),
    hopping: seeds.map((seed) => play(hopping(seed))),
    cheats: {
        speed: play(runToAndFro, "speed"),
        jumps: play(keepJumping, "jumps"),
        ladder: play(tour, "ladder"),
        ghost: play(runRight, "ghost"),
    },
};
console.log(JSON.stringify(plays));
