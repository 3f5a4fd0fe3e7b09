// The worlds view: following a world, its verdicts and rays.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { shows, startBrowser, withPage } from "./support/browser.mjs";
import { startServer } from "./support/server.mjs";
import { centreOf, markNamed } from "./support/viewer.mjs";
import { player, watcherOf } from "./support/worlds.mjs";

const MARKUP = `<img src=x onerror="alert(1)"><b>&amp;'/`;

const [browser, server] = await Promise.all([startBrowser(), startServer()]);
after(() => Promise.all([browser.close(), server.stop()]));

const watching = watcherOf(browser, server);

test("it follows a world through ticks, a pause, replacement and deletion", () =>
    watching(
        "live",
        { dimensions: 2, bodies: [player("p1", [0, 0]), player("p2", [9, 0])] },
        async (page, tick) => {
            const clock = page.locator("#world-clock");
            const start = await centreOf(markNamed(page, "p1"));
            await tick({ time: 0.5, remove: ["p2"], moves: [{ body: "p1", to: [3, 0] }] });
            await shows(clock, /tick 1 · 0\.5 s · 1 body/);
            await markNamed(page, "p2").waitFor({ state: "detached" });
            assert.ok((await centreOf(markNamed(page, "p1"))).x > start.x + 50);

            await page.getByLabel("Pause").check();
            await shows(page.locator("#world-link"), /paused/);
            await tick({ time: 1 });
            await page.mouse.click(start.x, start.y + 35);
            await page.mouse.click(start.x + 300, start.y + 35);
            await shows(page.locator("#tool-result"), /The ray hit p1 at/);
            await shows(clock, /tick 1 /);
            await page.getByLabel("Pause").uncheck();
            await shows(clock, /tick 2 /);

            await server.call("PUT /v1/worlds/live", {
                dimensions: 2,
                bodies: [player("p3", [0, 0])],
            });
            await shows(page.locator("#bodies"), /^p3\s+circle$/);
            await server.call("DELETE /v1/worlds/live");
            await shows(page.locator("#world-message"), /There is no world named live/);
        },
    ));

test("an id full of HTML stays text, wherever it shows", () => {
    const zone = { id: "zone", trigger: true, shape: { type: "circle", radius: 2 } };
    const bodies = [{ ...player(MARKUP, [0, 0]), layer: "<i>layer</i>" }, zone];
    return watching("markup", { dimensions: 2, bodies }, async (page, tick) => {
        await tick({ time: 1, moves: [{ body: `${MARKUP}?`, to: [0, 0] }] });
        await page.locator("#verdicts").getByText(`${MARKUP} entered zone.`).waitFor();
        await shows(page.locator("#verdicts"), /invalid[^]*names no body/);
        await markNamed(page, MARKUP).waitFor();
        await page.locator("#bodies").getByText(MARKUP, { exact: true }).click();
        const { id, layer } = JSON.parse(await page.locator("#body-members").innerText());
        assert.deepEqual([id, layer], [MARKUP, "<i>layer</i>"]);
        assert.equal(await page.locator("main :is(img, b, i)").count(), 0);
    });
});

test("a refused move and a rewound shot are listed, and drawn where they happened", () => {
    const wall = {
        id: "wall",
        position: [-2, 0],
        shape: { type: "rectangle", half_extents: [0.2, 6] },
    };
    const bodies = [
        wall,
        player("cheat", [-3, 3]),
        player("gunner", [2, -4]),
        player("runner", [0, 2]),
    ];
    return watching("match", { dimensions: 2, bodies }, async (page, tick) => {
        const verdicts = page.locator("#verdicts");
        const runnerAtFirst = await centreOf(markNamed(page, "runner"));
        await tick({ time: 0.1, moves: [{ body: "cheat", to: [-1, 3] }] });
        await shows(verdicts, /blocked\s+tick 1\s+cheat claimed to pass through wall/);
        assert.ok(
            (await centreOf(markNamed(page, "cheat claimed"))).x >
                (await centreOf(markNamed(page, "cheat"))).x,
        );

        await tick({ time: 5 });
        const shot = {
            shooter: "gunner",
            origin: [2, -4],
            direction: [0, 1],
            at: 5.2,
            target: "runner",
        };
        await tick({ time: 5.4, moves: [{ body: "runner", to: [4, 2] }], shots: [shot] });
        await shows(verdicts, /gunner hit runner \(head\)\. Rewound 200 ms\./);
        await shows(page.locator("#move-counts"), /1 move accepted, 1 refused/);
        const rewound = await centreOf(markNamed(page, "runner 200 ms ago"));
        const runner = await centreOf(markNamed(page, "runner"));
        assert.ok(
            Math.abs(rewound.x - (runnerAtFirst.x + runner.x) / 2) < 2,
            "it is drawn halfway",
        );

        assert.equal(await markNamed(page, "cheat claimed").count(), 0);
        await verdicts.getByText("through wall").click();
        await markNamed(page, "cheat claimed").waitFor();
        await page.getByLabel("Moves").uncheck();
        await shows(verdicts, /^shot\s+tick 3\s+gunner[^\n]*$/);
    });
});

/**
 * Runs in the page. Follows a world for some ticks, and gives where a body stood at some times.
 * @param {{ticks: object[], times: number[]}} script
 */
async function rewindInPage({ ticks, times }) {
    const load = (/** @type {string} */ path) => import(`/viewer/${path}.js`);
    const { Replica } = await load("worlds/replica");
    const { followWorld } = await load("worlds/stream");
    const { toVector } = await load("scene/space");
    const play = async () => {
        for (const tick of ticks) {
            await fetch("/v1/worlds/past/tick", { method: "POST", body: JSON.stringify(tick) });
        }
    };
    let replica = new Replica({ bodies: [] });
    await new Promise((resolve, reject) => {
        const snapshot = (/** @type {object} */ world) => {
            replica = new Replica(world);
            play();
        };
        const tick = (/** @type {{tick: number}} */ event) => {
            replica.apply(event);
            if (event.tick === ticks.length) {
                resolve(undefined);
            }
        };
        followWorld(
            "past",
            { snapshot, tick, broke: reject, answering() {} },
            new AbortController().signal,
        );
    });
    const bodies = times.map((time) => replica.bodyAt("p", time));
    return bodies.map((body) => body && toVector(body.position).toArray().slice(0, 2));
}

test("its rewinding agrees with the server's, across every kind of change", async () => {
    const changes = [
        { moves: [{ body: "p", to: [1, 0] }] },
        {},
        { moves: [{ body: "p", to: [90, 0] }] },
        { upsert: [{ id: "p", position: [5, 5], teleport: true }] },
        { upsert: [{ id: "p", position: [6, 7] }] },
        { upsert: [{ id: "p", position: [7, 7], shape: { type: "circle", radius: 0.7 } }] },
        { remove: ["p"] },
        { upsert: [player("p", [3, 3])] },
        { remove: ["p"], upsert: [player("p", [4, 1])] },
        { upsert: [player("p", [2, 2])] },
    ];
    const ticks = changes.map((change, index) => ({ ...change, time: index + 1 }));
    const times = Array.from({ length: ticks.length * 4 + 1 }, (_, index) => index / 4);
    const world = { dimensions: 2, history: 10, max_rewind: 10, bodies: [player("p", [0, 0])] };
    await server.call("PUT /v1/worlds/past", { durable: false, ...world });
    await withPage(browser, `${server.url}/#reference`, async (page) => {
        const centres = await page.evaluate(rewindInPage, { ticks, times });
        for (const [index, at] of times.entries()) {
            const probe = { type: "point", position: centres[index] ?? [0, 0] };
            const query = { shape: probe, at, max_distance: 1000 };
            const { contacts } = await server.call("POST /v1/worlds/past/contact", query);
            const depth = contacts[0] && Number((-contacts[0].distance).toFixed(9));
            const radius = at >= 6 && at < 7 ? 0.7 : 0.5;
            assert.equal(depth, centres[index] && radius, `the depth of its centre at ${at}`);
        }
    });
});
