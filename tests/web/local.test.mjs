// collided-client/local, installed from its tarball, against the real server's bits.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { createClient } from "../../api/client/dist/index.js";
import { installClient } from "./client/package.mjs";
import { startSite } from "./client/page.mjs";
import { Dice } from "./local/dice.mjs";
import { SHAPES, triangles } from "./local/scenes.mjs";
import { playScript, recordScript } from "./local/script.mjs";
import { startBrowser, withPage } from "./support/browser.mjs";
import { ROOT, startServer } from "./support/server.mjs";

/** @import { Json } from "./local/scenes.mjs" */
/** @import { Script } from "./local/script.mjs" */

const ROUNDS = Number(process.env.PROPERTY_ROUNDS ?? 1);
const KINDS_OF_WORLD = [
    { dimensions: 3, metre: 1 },
    { dimensions: 3, metre: 100 },
    { dimensions: 2, metre: 1 },
    { dimensions: 2, metre: 32 },
];

const project = await installClient();
const server = await startServer();
after(() => Promise.all([server.stop(), project.remove()]));

const ENTRY = pathToFileURL(join(project.folder, "local.js")).href;
/** @type {typeof import("collided-client/local")} */
const { LocalWorld, ProblemError } = await import(ENTRY);
const installed = join(project.folder, "node_modules/collided-client/dist/local/module.js");
const { memory } = (await (await import(pathToFileURL(installed).href)).loadModule()).exports;

/** @type {(id: string, min: number[], max: number[]) => Json} */
const block = (id, min, max) => ({ id, shape: { type: "aabb", min, max } });
/** @type {any} */
const ROOM = {
    durable: false,
    bodies: [
        block("floor", [-9, -1, -9], [9, 0, 9]),
        {
            id: "ann",
            shape: { type: "capsule", radius: 0.3, height: 1.8 },
            position: [0, 0.9, 0],
            mover: { max_speed: 6, drop_through: true },
        },
    ],
};
const DOWN = { origin: [5, 5, 5], direction: [0, -1, 0] };
const WALK = { body: "ann", motion: [1, -1, 0] };

/** @type {(script: Script, answers: Json[][]) => void} */
function assertSameAnswers({ steps }, answers) {
    steps.forEach(({ queries, results }, step) => {
        results.forEach((result, index) => {
            const { code, detail } = result.error ?? {};
            const query = queries[index];
            assert.deepEqual(
                { query, step, answer: answers[step][index] },
                { query, step, answer: code ? { error: { code, detail } } : result },
            );
        });
    });
}

describe("answers are the server's, to the bit", () => {
    test("in worlds that have every type of shape", async () => {
        const api = JSON.parse(await readFile(join(ROOT, "api/openapi.json"), "utf8"));
        const types = Object.keys(api.components.schemas.Shape.discriminator.mapping);
        const onlyForPairs = "line";
        const tried = [...Object.keys({ ...SHAPES[2], ...SHAPES[3] }), onlyForPairs];
        assert.deepEqual(new Set(tried), new Set(types));
    });

    for (const { dimensions, metre } of KINDS_OF_WORLD) {
        test(`in Node, in ${dimensions}D with ${metre} to the metre`, async () => {
            for (let round = 0; round < 2 * ROUNDS; round++) {
                const dice = new Dice(7919 * round + metre, dimensions, metre);
                const script = await recordScript(server, dice);
                const results = script.steps.flatMap((step) => step.results);
                assert.ok(results.filter(({ error }) => error).length < results.length / 5);
                assertSameAnswers(script, await playScript({ ...script, from: ENTRY }));
            }
        });
    }

    test("in a page that has no bundler, and needs no other package", async (context) => {
        const site = await startSite(project.folder);
        const browser = await startBrowser();
        context.after(() => Promise.all([browser.close(), site.stop()]));
        await withPage(browser, `${site.url}/local`, async (page) => {
            for (const dimensions of [2, 3]) {
                const script = await recordScript(server, new Dice(5, dimensions, 1));
                const from = "collided-client/local";
                assertSameAnswers(script, await page.evaluate(playScript, { ...script, from }));
            }
        });
    });
});

/** A lift, a wall that pushes, a one-way shelf that bobs, and a crate that is teleported. */
function machinesAt(/** @type {number} */ tick) {
    const swing = Math.sin(tick / 20);
    return [
        { id: "lift", position: [0, 0.5 * swing, 0] },
        { id: "pusher", position: [1.5 * swing, 0, 0] },
        { id: "shelf", position: [0, 0.2 * swing, 0] },
        { id: "crate", position: [Math.floor(tick / 15) % 3, 0, 0], teleport: tick % 15 === 0 },
    ];
}

const MACHINE_ROOM = {
    ...ROOM,
    bodies: [
        ...ROOM.bodies,
        block("lift", [-3, -1, -3], [0, 0.3, 0]),
        block("pusher", [2, 0, -3], [3, 2, 0]),
        { ...block("shelf", [-3, 0.5, 0], [0, 0.6, 3]), one_way: [0, 1, 0] },
        block("crate", [0, 0, 1], [1, 1, 2]),
    ],
};

test("a client that follows the stream ends each move where the server does", async () => {
    const dice = new Dice(3, 3, 1);
    await server.call("PUT /v1/worlds/w", MACHINE_ROOM);
    const stream = createClient({ url: server.url }).events("w");
    const world = await LocalWorld.create(Object(await stream.next()).value.data);
    let from = [0, 0.9, 0];
    let goal = from;
    let rising = 0;
    for (let tick = 1; tick <= 300 * ROUNDS; tick++) {
        goal = dice.maybe(0.05, dice.vector(3)) ?? goal;
        const motion = [(goal[0] - from[0]) / 20, rising / 30, (goal[2] - from[2]) / 20];
        const change = { time: tick / 30, upsert: machinesAt(tick) };
        world.apply(change);
        const moves = [{ body: "ann", motion, drop: tick % 50 > 40 }];
        const predicted = world.slide({ ...moves[0], from });
        const reply = await server.call("POST /v1/worlds/w/tick", { ...change, moves });
        assert.deepEqual(predicted.position, reply.moves[0].position, `at tick ${tick}`);
        world.apply(Object(await stream.next()).value.data);
        from = predicted.position;
        rising = predicted.grounded ? (dice.maybe(0.05, 5) ?? -1) : rising - 9.81 / 30;
    }
    await stream.return();
    world.close();
});

describe("bad input", () => {
    /** @type {Json} */
    const circle = { body: "ann" };
    circle.motion = circle;
    /** @type {[string, unknown, RegExp][]} */
    const CASES = [
        ["slide", { ...WALK, body: "bob" }, /\/body: `body` names no body/],
        ["slide", { ...WALK, body: "ann\0" }, /`body` must be/],
        ["slide", { ...WALK, body: "floor" }, /`body` needs a body that is a mover/],
        ["slide", { ...WALK, motion: [1, NaN, 0] }, /`motion\[1\]` is nan/],
        ["slide", { ...WALK, motion: [1, "1", 0] }, /`motion\[1\]` must be a number/],
        ["slide", { ...WALK, from: [1, 2] }, /`from` is 2D/],
        ["slide", { ...WALK, from: [1, 2, 2e9] }, /`from\[2\]` is 2e\+09/],
        ["slide", { ...WALK, drop: 1 }, /`drop` must be true or false/],
        ["slide", { ...WALK, form: [0, 0, 0] }, /`form` is not a member/],
        ["slide", { ...WALK, at: 0 }, /`at` is only for the server/],
        ["slide", circle, /`motion` is nested too deep/],
        ["slide", undefined, /must be an object/],
        ["raycast", { ...DOWN, max_distance: 1n }, /`max_distance` holds a bigint/],
        ["collide", { shape: { type: "mesh", mesh: "lost" } }, /`mesh` is `lost`/],
        ["apply", { upserts: [] }, /`upserts` is not a member/],
        ["apply", { upsert: [{ id: "new" }] }, /\/upsert\/0\/shape/],
        ["addMeshes", { level: { vertices: [0, 0, 0], triangles: [0, 0, 1] } }, /level\/triangles/],
        ["addMeshes", { level: null }, /`level` must be an object/],
    ];

    test("throws an error that names the member, and the world goes on", async () => {
        const world = await LocalWorld.create(ROOM);
        const expected = world.slide(WALK);
        for (const [method, input, message] of CASES) {
            assert.throws(() => Object(world)[method](input), message);
            assert.deepEqual(world.slide(WALK), expected);
        }
        world.close();
    });

    test("makes no world", async () => {
        const refused = LocalWorld.create({ ...ROOM, gravity: [0, 1] });
        await assert.rejects(refused, (error) => {
            assert.ok(error instanceof ProblemError);
            return error.code === "invalid" && error.problem.pointer === "/gravity";
        });
    });

    test("leaves all of a change unmade", async () => {
        const world = await LocalWorld.create(ROOM);
        const upsert = [{ id: "ann", position: [5, 3, 5] }, { id: "shapeless" }];
        assert.throws(() => world.apply({ remove: ["floor"], upsert }), /shape/);
        assert.equal(world.raycast(DOWN).body, "floor");
        world.close();
    });

    test("cannot close the world under a call", async () => {
        const world = await LocalWorld.create(ROOM);
        const origin = /** @type {any} */ ({ toJSON: () => world.close() });
        assert.throws(() => world.raycast({ ...DOWN, origin }), /from a getter or `toJSON`/);
        assert.equal(world.raycast(DOWN).body, "floor");
        world.close();
    });
});

test("a slide names the body that is there now", async () => {
    const world = await LocalWorld.create({ ...ROOM, history: 0, max_rewind: 0 });
    for (let time = 1, former = "floor"; time < 9; former = `floor ${time++}`) {
        assert.equal(world.slide(WALK).ground?.body, former);
        world.apply({
            time,
            remove: [former],
            upsert: [{ ...ROOM.bodies[0], id: `floor ${time}` }],
        });
    }
    world.close();
});

describe("memory", () => {
    const level = /** @type {any} */ (triangles(new Dice(1, 3, 1)));
    /** @type {any} */
    const rock = { id: "rock", shape: { type: "mesh", mesh: "level" }, position: [0, 9, 0] };

    /**
     * Memory never shrinks, so it is first filled with worlds: then even a small leak grows it.
     * @param {() => Promise<void> | void} use
     * @param {number} times
     */
    async function assertNoGrowth(use, times) {
        const ballast = [];
        for (const size = memory.buffer.byteLength; memory.buffer.byteLength === size;) {
            ballast.push(await LocalWorld.create(ROOM));
        }
        const sizes = [];
        for (let half = 0; half < 2; half++) {
            for (let time = 0; time < times; time++) {
                await use();
            }
            sizes.push(memory.buffer.byteLength);
        }
        ballast.forEach((world) => world.close());
        assert.equal(sizes[1], sizes[0]);
    }

    test("is freed by close, and when a world is refused", () =>
        assertNoGrowth(async () => {
            (await LocalWorld.create({ bodies: [...ROOM.bodies, rock] }, { level })).close();
            await assert.rejects(LocalWorld.create({ bodies: [rock, rock] }, { level }));
        }, 300));

    test("is freed after each call, also a refused one", async () => {
        const world = await LocalWorld.create(ROOM, { level });
        /** @type {any} */
        const shape = { type: "hull", points: level.vertices.slice(0, 9) };
        let count = 0;
        await assertNoGrowth(() => {
            const moved = { id: "ann", position: [Math.sin(++count), 0.9, 0] };
            const zone = { id: `zone ${count}`, shape, trigger: true };
            world.apply({ time: count / 30, remove: [`zone ${count - 1}`], upsert: [moved, zone] });
            world.slide(WALK);
            world.contact({ shape, exclude: ["rock"] });
            assert.throws(() => world.sweep({ shape, motion: [0] }));
            assert.throws(() => world.apply({ upsert: [rock, { id: "a", shape, layer: "" }] }));
        }, 1000);
        world.close();
    });

    test("does not grow with changes that have no time", async () => {
        const world = await LocalWorld.create(ROOM);
        let count = 0;
        await assertNoGrowth(() => {
            const moved = { id: "ann", position: [Math.sin(++count), 0.9, 0] };
            const floor = { ...ROOM.bodies[0], id: `floor ${count}` };
            world.apply({ remove: [`floor ${count - 1}`], upsert: [moved, floor] });
        }, 3000);
        world.close();
    });

    test("may grow under a world, and within a call", async () => {
        const world = await LocalWorld.create(ROOM);
        const expected = world.slide(WALK);
        const size = memory.buffer.byteLength;
        const row = new Float32Array(Math.ceil(Math.sqrt(size / 8))).fill(2);
        world.addMeshes({ level: { heights: Array(row.length).fill(row) } });
        assert.ok(memory.buffer.byteLength > size);
        assert.deepEqual(world.slide(WALK), expected);
        world.apply({ upsert: [{ ...rock, position: [0, 0, 0] }] });
        assert.equal(world.raycast(DOWN).distance, 3);
        world.close();
    });

    test("is never touched through a closed world", async () => {
        const world = await LocalWorld.create(ROOM);
        world.close();
        world.close();
        assert.throws(() => world.slide(WALK), /closed/);
        assert.throws(() => world.raycast(DOWN), /closed/);
        assert.throws(() => world.apply({}), /closed/);
    });
});
