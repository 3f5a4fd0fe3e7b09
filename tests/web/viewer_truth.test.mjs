// The worlds view shows only what is so, and keeps what matters in sight.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { eventually, shows, startBrowser } from "./support/browser.mjs";
import { startServer } from "./support/server.mjs";
import { centreOf, colourAt, markNamed } from "./support/viewer.mjs";
import { linesIn, player, watcherOf } from "./support/worlds.mjs";

/** @import { Locator, Page } from "playwright-core" */

const [browser, server] = await Promise.all([startBrowser(), startServer()]);
after(() => Promise.all([browser.close(), server.stop()]));
const watching = watcherOf(browser, server);

/** @param {number} half */
function floorOf(half) {
    const vertices = [-1, 0, -1, -1, 0, 1, 1, 0, 1, 1, 0, -1].map((unit) => unit * half);
    return { vertices, triangles: [0, 1, 2, 0, 2, 3] };
}

/**
 * @param {Page} page
 * @param {Locator} locator
 */
function isInView(page, locator) {
    return eventually(async () => {
        const { x, y } = await centreOf(locator);
        const { width = 0, height = 0 } = page.viewportSize() ?? {};
        assert.ok(x > 0 && x < width && y > 0 && y < height, `it is at ${x}, ${y}`);
    });
}

test("while the server hangs, nothing is live and no answer stays up", () =>
    watching(
        "hung",
        { bodies: [{ id: "ball", shape: { type: "sphere", radius: 1 } }] },
        async (page, tick) => {
            const [link, result] = ["#world-link", "#tool-result"].map((id) => page.locator(id));
            await page.locator("#world-stage").click();
            await shows(result, /The ray hit ball/);
            await server.hang(async () => {
                await shows(link, /the server does not answer/);
                await shows(result, /^Click anywhere/);
                await shows(page.locator("#worlds-note"), /cannot be listed/);
            });
            await shows(link, /^live$/);
            await tick({ time: 1 });
            await shows(page.locator("#world-clock"), /tick 1 /);
        },
    ));

test("the view refits when a level comes, and draws a mesh that was replaced afresh", () =>
    watching(
        "late",
        { history: 0, bodies: [{ id: "dot", shape: { type: "sphere", radius: 1 } }] },
        async (page, tick) => {
            const level = {
                id: "level",
                position: [500, 0, 0],
                shape: { type: "mesh", mesh: "floor" },
            };
            const flag = {
                id: "flag",
                trigger: true,
                position: [500, 0, 0],
                shape: { type: "point" },
            };
            await server.call("PUT /v1/meshes/floor", floorOf(600));
            await tick({ time: 1, upsert: [level] });
            const middle = await centreOf(page.locator("#world-stage"));
            const beside = { x: middle.x + 100, y: middle.y };
            await eventually(async () => assert.equal(await colourAt(page, beside), "blue"));
            await tick({ time: 2, upsert: [flag] });
            assert.ok(Math.abs((await centreOf(markNamed(page, "flag"))).x - middle.x) < 2);

            await page.getByLabel("Pause").check();
            await tick({ time: 3, remove: ["level"] });
            await tick({ time: 4 });
            await server.call("PUT /v1/meshes/floor", floorOf(50));
            await tick({ time: 5, upsert: [level] });
            await page.getByLabel("Pause").uncheck();
            const near = { x: middle.x + 8, y: middle.y };
            await eventually(async () => {
                assert.deepEqual(
                    [await colourAt(page, beside), await colourAt(page, near)],
                    ["dark", "blue"],
                );
            });
        },
    ));

test("past 3,000 bodies a new mover is drawn, and one that was left out returns", () => {
    const shape = { type: "rectangle", half_extents: [0.1, 0.1] };
    const crates = Array.from({ length: 3000 }, (_, index) => ({
        id: `c${index}`,
        shape,
        position: [index % 60, Math.floor(index / 60)],
    }));
    return watching("crowd", { dimensions: 2, bodies: crates }, async (page, tick) => {
        await tick({ time: 1, upsert: [player("new", [5, 5])] });
        await shows(page.locator("#world-clock"), /3,001 bodies, 3,000 are drawn$/);
        await markNamed(page, "new").waitFor();
        await tick({ time: 2, remove: ["new"] });
        await shows(page.locator("#world-clock"), /3,000 bodies$/);
    });
});

test("a world in pixels with Y down is upright, with its points and its shots' whole length", () => {
    const pin = { id: "pin", position: [400, 300], trigger: true, shape: { type: "point" } };
    const bodies = [player("high", [0, 0]), player("low", [800, 600]), pin];
    return watching("pixels", { dimensions: 2, gravity: [0, 900], bodies }, async (page, tick) => {
        const [high, low] = await Promise.all(
            ["high", "low"].map((id) => centreOf(markNamed(page, id))),
        );
        assert.ok(high.y < low.y && high.x < low.x);
        const middle = await centreOf(page.locator("#world-stage"));
        assert.notEqual(await colourAt(page, { x: middle.x + 2, y: middle.y + 2 }), "dark");

        const shot = { shooter: "high", origin: [0, 0], direction: [1, 0] };
        await tick({ time: 0.1, shots: [{ ...shot, max_distance: 800 }, shot] });
        await eventually(async () => {
            const [[, bounded], [, endless]] = await linesIn(page, "good");
            assert.ok(Math.abs(bounded.x - low.x) < 2 && endless.x > 2000);
        });
        await page.getByLabel("Y down").uncheck();
        await eventually(async () =>
            assert.ok((await centreOf(markNamed(page, "high"))).y > middle.y),
        );
    });
});

test("verdicts hold still under the pointer, and refusals stay in view at any width", () =>
    watching(
        "hail",
        { dimensions: 2, bodies: [player("ann", [0, 0]), player("bob", [5, 5])] },
        async (page, tick) => {
            const verdicts = page.locator("#verdicts");
            const shot = { shooter: "ann", origin: [0, 0], direction: [1, 0] };
            const moves = [{ body: "bob", to: [90, 5] }];
            await tick({ time: 0.1, moves, shots: [shot, { ...shot, origin: [50, 0] }] });
            await shows(page.locator("#players"), /bob/);
            const first = verdicts.getByText("ann hit nothing.");
            await first.hover();
            const before = await first.boundingBox();
            await tick({
                time: 0.2,
                upsert: [player("cid", [1, 5])],
                moves: [{ body: "cid", to: [90, 5] }],
                shots: Array(60).fill(shot),
            });
            await shows(page.locator("#move-counts"), /Held under the pointer/);
            assert.deepEqual(await first.boundingBox(), before);

            await page.mouse.move(0, 0);
            await eventually(async () => assert.equal(await first.count(), 50));
            await markNamed(page, "bob claimed").waitFor();
            await verdicts.getByText("ann fired from a place").waitFor();
            for (const width of [1200, 1000, 800, 400]) {
                await page.setViewportSize({ width, height: 800 });
                await isInView(page, verdicts.getByText("cid claimed to go"));
                assert.ok(await page.evaluate(() => document.body.scrollWidth <= innerWidth));
            }
        },
    ));
