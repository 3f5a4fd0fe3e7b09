// Honest play by other engines' character controllers, judged by the real server in simulated time.
// PLAYERS=200 tries more seeds.
import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { LIFT_HALF_EXTENTS, TERRACE_HEIGHT, liftCentre, yard } from "./engines/level.mjs";
import { STEPS_PER_SECOND, STEP_SECONDS, heightGained, play, seeded } from "./engines/play.mjs";
import { rapier } from "./engines/rapier.mjs";
import { three } from "./engines/three.mjs";
import { startServer } from "./support/server.mjs";

/** @import { Engine, Sample } from "./engines/play.mjs" */

const PLAYERS = Number(process.env.PLAYERS ?? 12);
const SECONDS = 25;
const STEPS_PER_TICK = 6;
const LONGEST_DELAY_TICKS = 2;

/** @type {import("./support/server.mjs").Server} */
let server;
before(async () => (server = await startServer()));
after(() => server.stop());

/**
 * @param {Engine} engine
 * @param {Sample[][]} players
 */
function worldOf({ gravity, shape, mover }, players) {
    const level = [
        { id: "yard", shape: { type: "mesh", ...yard() } },
        {
            id: "lift",
            shape: { type: "box", half_extents: LIFT_HALF_EXTENTS },
            position: liftCentre(0),
        },
    ];
    const movers = players.map(([{ centre }], index) => {
        return { id: `p${index}`, shape, position: centre, mover: { ...mover, enforce: false } };
    });
    return { durable: false, gravity: [0, -gravity, 0], bodies: [...level, ...movers] };
}

/**
 * Claims are rounded to the millimetre. They arrive in order, and one in twenty is held up.
 * @param {Sample[][]} players
 * @param {number} rate reports a second
 */
function ticksOf(players, rate) {
    const chance = seeded(rate);
    const stride = STEPS_PER_SECOND / rate;
    const length = Math.ceil(players[0].length / STEPS_PER_TICK) + LONGEST_DELAY_TICKS + 1;
    const ticks = Array.from({ length }, (_, tick) => {
        const time = tick * STEPS_PER_TICK * STEP_SECONDS;
        const upsert = [{ id: "lift", position: liftCentre(time) }];
        return { time, upsert, moves: /** @type {object[]} */ ([]) };
    });
    players.forEach((samples, index) => {
        let arrival = 0;
        for (let step = stride; step < samples.length; step += stride) {
            const delay = chance() < 0.05 ? LONGEST_DELAY_TICKS : 0;
            arrival = Math.max(arrival, Math.ceil(step / STEPS_PER_TICK) + delay);
            const to = samples[step].centre.map((part) => Math.round(part * 1000) / 1000);
            ticks[arrival].moves.push({ body: `p${index}`, to, at: step * STEP_SECONDS });
        }
    });
    return ticks;
}

/**
 * @param {Engine} engine
 * @param {Sample[][]} players
 * @param {number} rate
 */
async function refusals(engine, players, rate) {
    await server.call("PUT /v1/worlds/yard", worldOf(engine, players));
    const refused = [];
    for (const tick of ticksOf(players, rate)) {
        const { moves } = await server.call("POST /v1/worlds/yard/tick", tick);
        for (const [index, { accepted, reason, excess }] of moves.entries()) {
            if (!accepted) {
                refused.push(`${reason} by ${excess}: ${JSON.stringify(tick.moves[index])}`);
            }
        }
    }
    return refused;
}

for (const [name, engine] of Object.entries({ Rapier: rapier, "three.js": three })) {
    describe(`players moved by ${name}`, () => {
        const players = Array.from({ length: PLAYERS }, (_, index) =>
            play(engine, index + 1, SECONDS),
        );

        it("go up the stairs, both ramps and the lift", (test) => {
            const gained = heightGained(engine, players);
            test.diagnostic(`metres gained: ${JSON.stringify(gained)}`);
            for (const [way, height] of Object.entries(gained)) {
                assert.ok(height > 2 * TERRACE_HEIGHT, `only ${height} m on the ${way}`);
            }
        });

        for (const rate of [20, 10]) {
            it(`are never refused at ${rate} reports a second`, async () => {
                assert.deepEqual(await refusals(engine, players, rate), []);
            });
        }

        it("are refused if their mover is too slow for them", async () => {
            const slow = { ...engine, mover: { ...engine.mover, max_speed: 3 } };
            const beginnings = players.map((samples) => samples.slice(0, 3 * STEPS_PER_SECOND));
            assert.match((await refusals(slow, beginnings, 10))[0], /^too_fast/);
        });
    });
}
