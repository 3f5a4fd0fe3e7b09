// The client's MessagePack against the real server: it must give what its JSON gives.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { after, beforeEach, describe, test } from "node:test";
import { installClient } from "./client/package.mjs";
import { startSite } from "./client/page.mjs";
import { startBrowser, withPage } from "./support/browser.mjs";
import { ROOT, startServer } from "./support/server.mjs";

/** @import { Client, Schemas } from "collided-client" */
/** @typedef {{sent: string | null, received: string | null, bytes: Buffer}} Exchange */

const JSON_TYPE = "application/json";
const PACKED_TYPE = "application/msgpack";
const BODY_ROUTE = "/v1/worlds/{name}/bodies/{id}";
const project = await installClient();
const site = await startSite(project.folder);
const server = await startServer("--cors-origin", site.url);
after(() => Promise.all([server.stop(), site.stop(), project.remove()]));

const { createClient } = project.exported;
const params = { path: { name: "w", id: "thing" } };
/** @type {Schemas["Shape"]} */
const BALL = { type: "sphere", radius: 1 };
const WORLD = {
    gravity: [0, 0, 0],
    durable: false,
    bodies: [{ id: "player", shape: BALL, position: [5, 0, 0], mover: { max_speed: 6 } }],
};
const TICK = { tick: 1, time: 1, moves: [{ body: "player", motion: [0, 1, 0] }] };
const CORNERS = [-9, -2.1, -9, 9, -2.1, -9, 0, -2.1, 9];

const resetWorld = () => server.call("PUT /v1/worlds/w", WORLD);
beforeEach(resetWorld);

/** A MessagePack client that notes what it exchanges, and loses its first replies. */
function watchedClient(repliesToLose = 0) {
    /** @type {Exchange[]} */
    const exchanges = [];
    /** @type {typeof fetch} */
    const watchedFetch = async (input, options) => {
        const request = new Request(input, options);
        const bytes = Buffer.from(await request.clone().arrayBuffer());
        const response = await fetch(request);
        const [sent, received] = [request, response].map(({ headers }) =>
            headers.get("Content-Type"),
        );
        if (exchanges.push({ sent, received, bytes }) <= repliesToLose) {
            await response.arrayBuffer();
            throw new TypeError("fetch failed");
        }
        return response;
    };
    const client = createClient({ url: server.url, format: "msgpack", fetch: watchedFetch });
    return { client, exchanges };
}

/**
 * Fails unless `use` gives or throws the same in both formats, each in a fresh world.
 * @param {(client: Client) => Promise<unknown>} use
 * @returns {Promise<Exchange & {outcome: any}>} With the first exchange in MessagePack.
 */
async function sameInBoth(use) {
    const { client, exchanges } = watchedClient();
    const expected = await use(createClient({ url: server.url })).catch((error) => error);
    await resetWorld();
    const outcome = await use(client).catch((error) => error);
    assert.deepEqual(outcome, expected);
    return { ...exchanges[0], outcome };
}

/** @param {unknown} data */
function storeAndRead(data) {
    return sameInBoth(async (client) => {
        await client.put(BODY_ROUTE, { params, body: { shape: BALL, data: Object(data) } });
        return (await client.get(BODY_ROUTE, { params })).data;
    });
}

/** @param {object} shape */
function contactWith(shape) {
    return sameInBoth((client) =>
        client.post("/v1/contact", { body: { a: BALL, b: Object(shape) } }),
    );
}

describe("values", () => {
    test("travel as MessagePack both ways", async () => {
        const { sent, received, outcome } = await contactWith({ ...BALL, position: [3.1, 0.7, 0] });
        assert.deepEqual([sent, received, outcome.overlap], [PACKED_TYPE, PACKED_TYPE, false]);
    });

    test("follow JSON's rules", async () => {
        const { sent, outcome } = await storeAndRead({
            absent: undefined,
            method() {},
            list: [undefined, NaN, -Infinity, -0, 0.1, 1e300, 2 ** 40, -(2 ** 53 - 1)],
            date: new Date(0),
            text: "é😀",
            vertices: Float32Array.of(0.5, 1),
            bytes: Uint8Array.of(1, 2),
        });
        assert.equal(sent, PACKED_TYPE);
        assert.deepEqual([outcome.vertices, "absent" in outcome], [[0.5, 1], false]);
    });

    test("reset nothing in a patch by being undefined", async () => {
        const params = { path: { name: "w", id: "player" } };
        const { outcome } = await sameInBoth(async (client) => {
            await client.patch(BODY_ROUTE, { params, body: { mover: undefined, layer: "a" } });
            return client.get(BODY_ROUTE, { params });
        });
        assert.equal(outcome.mover.max_speed, 6);
    });

    test("may have the key __proto__", async () => {
        const data = JSON.parse('{"list": [{"__proto__": {"admin": true}}]}');
        const { sent, outcome } = await storeAndRead(data);
        assert.deepEqual([sent, outcome], [PACKED_TYPE, data]);
    });

    test("go as JSON where the encoder would change them", async () => {
        const deep = JSON.parse("[".repeat(200) + "]".repeat(200));
        for (const value of [2 ** 60, -1e20, "\ud800".repeat(60), deep, Object(1)]) {
            assert.equal((await storeAndRead({ value })).sent, JSON_TYPE);
        }
    });

    test("are numbers when they are long integers in a reply", async () => {
        const data =
            "[9007199254740993, -9223372036854775807, 18446744073709551615, 123456789012345678901234]";
        const body = `{"shape": ${JSON.stringify(BALL)}, "data": ${data}}`;
        const { outcome } = await sameInBoth(async (client) => {
            await server.call("PUT /v1/worlds/w/bodies/thing", body);
            return client.get(BODY_ROUTE, { params });
        });
        assert.deepEqual(outcome.data, JSON.parse(data));
    });

    test("are not sent with a bigint or a cycle", async () => {
        const cycle = { inner: {} };
        cycle.inner = cycle;
        for (const data of [{ id: 1n }, cycle]) {
            const { outcome, sent } = await storeAndRead(data);
            assert.deepEqual([outcome.name, sent], ["TypeError", undefined]);
        }
    });
});

describe("vertices", () => {
    const mesh = { type: "mesh", triangles: Uint16Array.of(0, 1, 2) };

    test("go as bytes from a Float32Array, even one inside a larger buffer", async () => {
        const vertices = Float32Array.of(7, ...CORNERS, 7).subarray(1, -1);
        const { bytes, outcome } = await contactWith({ ...mesh, vertices });
        assert.ok(bytes.includes(Buffer.from(vertices.slice().buffer)));
        assert.equal(outcome.overlap, false);
    });

    test("pose hitboxes, which a trajectory then meets", async () => {
        const poses = Float32Array.of(0, 7, 0, 0, 0, 0, 1);
        const hitboxes = { type: /** @type {const} */ ("compound"), shapes: [BALL] };
        const flight = { origin: [0, 7, 0], velocity: [8, 0, 0], seconds: 1, radius: 2 };
        const { bytes, outcome } = await sameInBoth((client) =>
            client.tick("w", {
                tick: 1,
                time: 1,
                upsert: [{ id: "player", hitboxes, hitbox_poses: poses }],
                queries: [{ op: "trajectory", ...flight, hitboxes: true }],
            }),
        );
        assert.ok(bytes.includes(Buffer.from(poses.buffer)));
        assert.equal(outcome.results[0].time, 0.25);
    });

    test("go as a list from a Float64Array", async () => {
        const { outcome } = await contactWith({ ...mesh, vertices: Float64Array.from(CORNERS) });
        assert.equal(outcome.overlap, false);
    });

    test("are refused alike with a NaN, or a number too few", async () => {
        for (const numbers of [[NaN, ...CORNERS.slice(1)], CORNERS.slice(1)]) {
            const { outcome } = await contactWith({
                ...mesh,
                vertices: Float32Array.from(numbers),
            });
            assert.equal(outcome.code, "invalid");
        }
    });
});

describe("calls", () => {
    test("throw problems, which come as JSON", async () => {
        for (const radius of [-1, NaN]) {
            const { outcome, received } = await contactWith({ ...BALL, radius });
            assert.deepEqual([outcome.code, received], ["invalid", "application/problem+json"]);
        }
        assert.throws(() => createClient({ url: server.url, format: Object("cbor") }), RangeError);
    });

    test("upload meshes as without the option", async () => {
        const file = await readFile(join(ROOT, "examples/level.obj"));
        const geometry = { vertices: CORNERS, triangles: [0, 1, 2] };
        const { client, exchanges } = watchedClient();
        for (const body of [file, geometry]) {
            await client.put("/v1/meshes/{name}", { params, body });
        }
        assert.deepEqual(
            exchanges.map(({ bytes }) => String(bytes)),
            [String(file), JSON.stringify(geometry)],
        );
        assert.equal(exchanges[1].received, PACKED_TYPE);
        await sameInBoth((each) => each.get("/v1/meshes/{name}/geometry", { params }));
    });

    test("read what is never MessagePack", async () => {
        const { client } = watchedClient();
        await sameInBoth((each) => each.get("/healthz"));
        assert.match(await client.get("/metrics"), /^# TYPE /m);
        for await (const { type } of client.events("w")) {
            assert.equal(type, "snapshot");
            break;
        }
        assert.equal(await client.delete("/v1/worlds/{name}", { params }), undefined);
    });

    test("send a tick's bytes again, as they were when it was given", async () => {
        const { client, exchanges } = watchedClient(2);
        const tick = structuredClone(TICK);
        const replying = client.tick("w", tick);
        tick.moves[0].motion[1] = 2;
        const reply = await replying;
        assert.deepEqual(Object(reply.moves[0]).position, [5, 1, 0]);
        assert.equal(exchanges[0].sent, PACKED_TYPE);
        assert.deepEqual(exchanges, Array(3).fill(exchanges[0]));
        await resetWorld();
        const inJson = await createClient({ url: server.url }).tick("w", TICK);
        assert.deepEqual({ ...reply, instance: null }, { ...inJson, instance: null });
    });
});

/**
 * Runs in the page.
 * @param {{url: string, format: "json" | "msgpack"}} options
 */
async function askFromPage(options) {
    const { createClient } = await import("collided-client");
    const ray = { params: { path: { name: "w" } }, body: { origin: [0, 0, 0], to: [9, 0, 0] } };
    const asking = createClient(options).post("/v1/worlds/{name}/raycast", ray);
    return asking.then(({ body }) => body, String);
}

test("a page without a bundler needs the package only for MessagePack", async (t) => {
    const browser = await startBrowser();
    t.after(() => browser.close());
    /** @type {(page: import("playwright-core").Page, format: "json" | "msgpack") => Promise<unknown>} */
    const ask = (page, format) => page.evaluate(askFromPage, { url: server.url, format });
    await withPage(browser, site.url, async (page) => {
        assert.equal(await ask(page, "json"), "player");
        assert.match(String(await ask(page, "msgpack")), /^Error: .*import map/);
    });
    await withPage(browser, `${site.url}/msgpack`, async (page) => {
        assert.equal(await ask(page, "msgpack"), "player");
    });
});
