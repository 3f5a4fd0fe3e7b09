// Moves the player at once, reports where it went, and gives way when the server corrects it.
import { draw } from "./draw.js";
import { RULES, Runner, STEP_SECONDS } from "./physics.js";
import { tour } from "./tour.js";

/** @import { Keys } from "./physics.js" */
/** @import { Player } from "./draw.js" */

const REPORT_MILLISECONDS = 50;
const MOST_PLACES = 33; // in one claim: `to`, and 32 in `via`
const LONGEST_CATCH_UP_SECONDS = 0.2;
/** @type {Record<string, keyof Keys>} */
const KEY_NAMES = {
    ArrowLeft: "left",
    ArrowRight: "right",
    ArrowUp: "up",
    ArrowDown: "down",
    Space: "jump",
};

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const cheat = /** @type {HTMLSelectElement} */ (document.querySelector("select"));
const status = /** @type {HTMLOutputElement} */ (document.querySelector("output"));

const level = await ask("level.json");
const template = await ask("player.json");
const { id, key } = await ask("join", {});
const runner = new Runner(level, template.position);
const script = location.search === "?tour" ? tour(runner) : undefined;

/** @type {Keys} */
const keys = {};
/** @type {number[][]} */
let unreported = [];
/** @type {Record<string, Player>} */
let others = {};
let epoch = 0;
let clock = performance.now() / 1000;

/**
 * @param {string} path
 * @param {object} [body]
 */
async function ask(path, body) {
    const response = await fetch(path, body && { method: "POST", body: JSON.stringify(body) });
    if (!response.ok) {
        throw new Error(await response.text());
    }
    return response.json();
}

/** @param {KeyboardEvent} event */
function noteKey(event) {
    if (event.code in KEY_NAMES) {
        keys[KEY_NAMES[event.code]] = event.type === "keydown";
        event.preventDefault();
    }
}

function frame() {
    const now = performance.now() / 1000;
    runner.rules = RULES[/** @type {keyof RULES} */ (cheat.value)];
    clock = Math.max(clock, now - LONGEST_CATCH_UP_SECONDS);
    for (; clock + STEP_SECONDS <= now; clock += STEP_SECONDS) {
        runner.step(script?.next().value ?? keys);
        unreported.push([runner.x, runner.y]);
    }
    draw(canvas, runner, Object.values(others));
    requestAnimationFrame(frame);
}

async function report() {
    const via = unreported.splice(0, MOST_PLACES);
    const to = via.pop() ?? [runner.x, runner.y];
    const { [id]: me, ...rest } = await ask(`report?key=${key}`, { to, via, epoch });
    others = rest;
    if (me.epoch > epoch) {
        epoch = me.epoch;
        unreported = [];
        runner.place(me.position);
        script?.return();
    }
    const reason = me.reason ? `, the last as ${me.reason}` : "";
    status.value = `Flags: ${me.flags}. Refused: ${me.refusals}${reason}.`;
}

addEventListener("keydown", noteKey);
addEventListener("keyup", noteKey);
cheat.addEventListener("change", () => cheat.blur());
frame();
try {
    // One report at a time, so that they arrive in order.
    for (;;) {
        await report();
        await new Promise((resolve) => setTimeout(resolve, REPORT_MILLISECONDS));
    }
} catch (error) {
    status.value = `${error}. Reload to play again.`;
}
