// The TypeScript client, installed from its tarball, against the real server.
import assert from "node:assert/strict";
import { copyFile, readFile } from "node:fs/promises";
import { join } from "node:path";
import { after, beforeEach, describe, test } from "node:test";
import { installClient } from "./client/package.mjs";
import { startSite } from "./client/page.mjs";
import { startBrowser, withPage } from "./support/browser.mjs";
import { mintToken, ROOT, startServer } from "./support/server.mjs";

/** @import { Schemas } from "collided-client" */

const TOKEN = "the-admin-token-of-this-test";
const SECRET = "a-secret-of-at-least-32-characters";
const project = await installClient();
const site = await startSite(project.folder);
const server = await startServer(
    "--token",
    TOKEN,
    "--jwt-secret",
    SECRET,
    "--cors-origin",
    site.url,
);
after(() => Promise.all([server.stop(), site.stop(), project.remove()]));

const { createClient, ProblemError } = project.exported;
const collided = createClient({ url: server.url, token: TOKEN });
const params = { path: { name: "w" } };
/** @type {Schemas["Shape"]} */
const BALL = { type: "sphere", radius: 1 };
/** @type {Schemas["World"]} */
const WORLD = {
    gravity: [0, 0, 0],
    durable: false,
    bodies: [
        {
            id: "player",
            shape: BALL,
            position: [5, 0, 0],
            layer: "players",
            mover: { max_speed: 6 },
        },
        { id: "rock", shape: BALL, position: [10, 0, 0], layer: "level" },
    ],
};
const TICK = { tick: 1, time: 1, moves: [{ body: "player", motion: [0, 1, 0] }] };

beforeEach(() => server.call("PUT /v1/worlds/w", WORLD));

test("a recording comes as a Blob of gzip", async () => {
    await collided.put("/v1/worlds/{name}", { params, body: { ...WORLD, record: true } });
    const file = await collided.get("/v1/worlds/{name}/recording", { params });
    const text = await new Response(
        file.stream().pipeThrough(new DecompressionStream("gzip")),
    ).text();
    assert.equal(JSON.parse(text).call, "PUT /v1/worlds/w");
});

/**
 * A client whose requests meet each mishap in turn, and then none.
 * @param {...((pass: () => Promise<Response>, signal: AbortSignal) => Promise<Response>)} mishaps
 */
function unluckyClient(...mishaps) {
    /** @type {{body: string, time: number}[]} */
    const sent = [];
    /** @type {typeof fetch} */
    const unluckyFetch = async (input, options) => {
        const request = new Request(input, options);
        sent.push({ body: await request.clone().text(), time: performance.now() });
        const pass = () => fetch(request);
        return mishaps.shift()?.(pass, options?.signal ?? request.signal) ?? pass();
    };
    return { sent, client: createClient({ url: server.url, token: TOKEN, fetch: unluckyFetch }) };
}

/** @type {(status: number, headers?: Record<string, string>) => () => Promise<Response>} */
const proxySays = (status, headers) => async () =>
    new Response("<h1>Sorry</h1>", { status, headers });

describe("the package", () => {
    test("exports only its two values", () => {
        assert.deepEqual(Object.keys(project.exported), ["ProblemError", "createClient"]);
    });

    test("has types that take right calls and refuse wrong ones", async () => {
        await copyFile(join(ROOT, "tests/web/client/types.ts"), join(project.folder, "types.ts"));
        const flags = "--noEmit --strict --skipDefaultLibCheck --target es2022 --module nodenext";
        await project.run(join(ROOT, "node_modules/.bin/tsc"), ...flags.split(" "), "types.ts");
    });
});

describe("calls", () => {
    test("upload a file as bytes, a Blob or text", async () => {
        const bytes = await readFile(join(ROOT, "examples/level.obj"));
        for (const body of [
            bytes,
            new Uint8Array(bytes).buffer,
            new Blob([bytes]),
            String(bytes),
        ]) {
            const scaled = { ...params, query: { scale: 2 } };
            const { bounds } = await collided.put("/v1/meshes/{name}", { params: scaled, body });
            assert.deepEqual(bounds.max, [41, 10, 41]);
        }
    });

    test("send a map, whose layers' names may have spaces and commas", async () => {
        const body = `<map tilewidth="8" tileheight="8"><objectgroup name="a b, c">
            <object id="1" width="8" height="8"/><object id="2" x="3" y="4"><point/></object>
            </objectgroup></map>`;
        const params = { path: { name: "map" }, query: { solid: "a b, c" } };
        const world = await collided.put("/v1/worlds/{name}/map", { params, body });
        assert.deepEqual([world.body_count, world.markers[0].position], [1, [3, 4]]);
        await collided.delete("/v1/worlds/{name}", { params: { path: params.path } });
    });

    test("reach a body whatever its id", async () => {
        const route = "/v1/worlds/{name}/bodies/{id}";
        const params = { path: { name: "w", id: "a/b?c#d %2F $& é" } };
        await collided.put(route, { params, body: { shape: BALL } });
        await collided.patch(route, { params, body: { layer: "odd" } });
        const { id, layer } = await collided.get(route, { params });
        assert.deepEqual([id, layer], [params.path.id, "odd"]);
        assert.equal(await collided.delete(route, { params }), undefined);
        await assert.rejects(collided.get(route, { params }), { code: "not_found" });
        const dots = { path: { name: "w", id: ".." } };
        await assert.rejects(collided.delete(route, { params: dots }), RangeError);
    });

    test("list by prefix, and replace or delete only the instance that is named", async () => {
        const route = "/v1/worlds/{name}";
        const path = { name: "eu-1" };
        const only = (/** @type {string} */ instance) => ({
            params: { path, header: { "If-Match": `"${instance}"` } },
        });
        const first = await collided.put(route, { params: { path }, body: {} });
        const second = await collided.put(route, { ...only(first.instance), body: {} });
        const { worlds } = await collided.get("/v1/worlds", {
            params: { query: { prefix: "eu" } },
        });
        assert.deepEqual(
            worlds.map((world) => world.instance),
            [second.instance],
        );
        await assert.rejects(collided.delete(route, only(first.instance)), {
            status: 412,
            code: "world_replaced",
        });
        await collided.delete(route, only(second.instance));
    });

    test("throw problems as errors", async () => {
        const body = { a: BALL, b: { ...BALL, radius: -1 } };
        const error = await collided.post("/v1/contact", { body }).catch((thrown) => thrown);
        assert.ok(error instanceof ProblemError);
        assert.deepEqual([error.status, error.code], [422, "invalid"]);
        assert.equal(error.problem.pointer, "/b/radius");
        assert.match(String(error), /^ProblemError: 422 invalid at \/b\/radius: .*negative/);
        assert.throws(() => createClient({ url: "localhost:8080" }), /Give one such as/);
    });

    test("read the metrics as text, and take no web page for a reply", async () => {
        assert.match(await collided.get("/metrics"), /^# TYPE /m);
        const astray = createClient({ url: site.url });
        await assert.rejects(astray.get("/v1/worlds"), { code: "unexpected_reply" });
        await assert.rejects(astray.events("w").next(), { code: "unexpected_reply" });
    });

    test("ask for the token each time", async () => {
        const tokens = ["wrong", TOKEN];
        const client = createClient({
            url: `${server.url}/`,
            token: async () => tokens.shift() ?? "",
        });
        await assert.rejects(client.get("/v1/worlds"), { code: "unauthorized" });
        assert.equal((await client.get("/v1/worlds")).worlds[0].name, "w");
    });
});

describe("a tick", () => {
    test("whose reply is lost is applied once, even if its object changes meanwhile", async () => {
        const tick = structuredClone(TICK);
        const { client, sent } = unluckyClient(
            async (pass) => {
                await (await pass()).text();
                tick.time = 2;
                throw new TypeError("fetch failed");
            },
            (_, signal) => fetchThatHangs(signal),
            proxySays(502),
        );
        const reply = await client.tick("w", tick, { timeout: 0.5, attempts: 20 });
        assert.deepEqual(Object(reply.moves[0]).position, [5, 1, 0]);
        assert.ok(sent.length >= 4);
        assert.deepEqual(new Set(sent.map(({ body }) => body)), new Set([JSON.stringify(TICK)]));
    });

    test("waits as long as Retry-After asks", async () => {
        const { client, sent } = unluckyClient(proxySays(503, { "Retry-After": "1" }));
        assert.equal((await client.tick("w", TICK)).tick, 1);
        assert.ok(sent[1].time - sent[0].time > 900);
    });

    test("gives up after its attempts", async () => {
        const { client, sent } = unluckyClient(proxySays(504), proxySays(502));
        const refusal = { status: 502, code: "unexpected_reply" };
        await assert.rejects(client.tick("w", TICK, { attempts: 2 }), refusal);
        assert.equal(sent.length, 2);
    });

    test("stops waiting when it is aborted", async () => {
        const { client, sent } = unluckyClient(proxySays(503, { "Retry-After": "9999999999" }));
        const signal = AbortSignal.timeout(200);
        await assert.rejects(
            client.tick("w", TICK, { signal }),
            (error) => error === signal.reason,
        );
        assert.equal(sent.length, 1);
    });

    test("is not sent again when refused, nor at all without a number", async () => {
        const { client, sent } = unluckyClient();
        await assert.rejects(client.tick("w", { tick: 0, time: 1 }), { code: "tick_conflict" });
        await assert.rejects(client.tick("w", Object({ time: 1 })), RangeError);
        assert.equal(sent.length, 1);
    });
});

/**
 * @param {AbortSignal} signal
 * @returns {Promise<Response>}
 */
function fetchThatHangs(signal) {
    return new Promise((_, reject) => {
        signal.throwIfAborted();
        signal.addEventListener("abort", () => reject(signal.reason));
    });
}

describe("the stream", () => {
    test("gives a snapshot and each tick, and ends with its world", async () => {
        const seen = [];
        for await (const { type, data } of collided.events("w")) {
            seen.push([type, data.tick]);
            await (type === "snapshot"
                ? collided.tick("w", TICK)
                : collided.delete("/v1/worlds/{name}", { params }));
        }
        assert.deepEqual(seen.flat(), ["snapshot", 0, "tick", 1]);
        await assert.rejects(collided.events("w").next(), { code: "not_found" });
    });

    test("can be aborted while it waits", async () => {
        const controller = new AbortController();
        const events = collided.events("w", { signal: controller.signal });
        await events.next();
        const waiting = events.next();
        controller.abort();
        await assert.rejects(waiting, { name: "AbortError" });
    });

    test("may come a byte at a time with unknown events, and hangs up when left", async () => {
        const text = ': hello\n\nevent: later\ndata: ?\n\nevent: tick\ndata: {"remove":["é"]}\n\n';
        const headers = { "Content-Type": "text/event-stream" };
        let hasHungUp = false;
        const stream = new ReadableStream({
            start: (queue) =>
                Buffer.from(text).forEach((byte) => queue.enqueue(Uint8Array.of(byte))),
            cancel: () => void (hasHungUp = true),
        });
        for await (const event of unluckyClient(
            async () => new Response(stream, { headers }),
        ).client.events("w")) {
            assert.deepEqual(event, { type: "tick", data: { remove: ["é"] } });
            break;
        }
        assert.ok(hasHungUp);
    });
});

/**
 * Runs in the page.
 * @param {{url: string, query: string, read: string}} given
 */
async function askFromPage({ url, query, read }) {
    const { createClient } = await import("collided-client");
    const player = createClient({ url, token: query });
    const ray = {
        params: { path: { name: "w" } },
        body: { origin: [0, 0, 0], direction: [1, 0, 0] },
    };
    const { body, distance } = await player.post("/v1/worlds/{name}/raycast", ray);
    const refusal = await player.tick("w", { tick: 1, time: 1 }).catch((error) => error.code);
    const { value } = await createClient({ url, token: read }).events("w").next();
    return { body, distance, refusal, event: value?.type };
}

test("a page on another origin queries with a scoped token, if its origin is allowed", async (t) => {
    const browser = await startBrowser();
    t.after(() => browser.close());
    const given = {
        url: server.url,
        query: mintToken(SECRET, { scope: "query", worlds: ["w"], layers: ["level"] }),
        read: mintToken(SECRET, { scope: "read", worlds: ["w"] }),
    };
    await withPage(browser, site.url, async (page) => {
        // The ray passes through the player, whose layer the token does not list.
        const expected = { body: "rock", distance: 9, refusal: "forbidden", event: "snapshot" };
        assert.deepEqual(await page.evaluate(askFromPage, given), expected);
    });
    const stranger = await browser.newPage();
    await stranger.goto(site.url.replace("127.0.0.1", "localhost"));
    await assert.rejects(stranger.evaluate(askFromPage, given), /TypeError: Failed to fetch\n/);
});
