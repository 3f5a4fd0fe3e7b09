// The scripted player. It presses keys, as a person would, from the start to the flag.

/** @import { Keys, Runner } from "./physics.js" */

/**
 * @param {Keys} keys
 * @param {() => boolean} isDone
 */
function* hold(keys, isDone) {
    do {
        yield keys;
    } while (!isDone());
}

/** Stands for long enough that no earlier jump could explain what comes next. */
function* rest() {
    for (let step = 0; step < 60; step += 1) {
        yield {};
    }
}

/**
 * Gives the keys for each step of the runner.
 * @param {Runner} runner
 * @returns {Generator<Keys, void>}
 */
export function* tour(runner) {
    const landed = () => runner.grounded;
    const falling = () => runner.fall >= 0;

    // Up through both planks.
    yield* hold({ right: true }, () => runner.x > 200);
    for (let plank = 0; plank < 2; plank += 1) {
        yield { jump: true };
        yield* hold({}, landed);
    }
    // A double jump onto the tower.
    yield* hold({ right: true, jump: true }, falling);
    yield { right: true };
    yield* hold({ right: true, jump: true }, landed);
    // Down through the bridge.
    yield* hold({ right: true }, () => runner.x > 410);
    yield* hold({ down: true }, landed);
    // Up the ladder.
    yield* hold({ right: true }, () => runner.x > 562);
    yield* rest();
    yield* hold({ up: true }, landed);
    // Off the keep, onto the pad, and up the cliff to the flag.
    yield* hold({ right: true }, () => runner.x > 730);
    yield* rest();
    yield* hold({ right: true }, () => runner.x > 910);
}
