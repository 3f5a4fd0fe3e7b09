// The worlds view's posed hitboxes, evidence of shots, throws and lines of sight.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { eventually, shows, startBrowser } from "./support/browser.mjs";
import { startServer } from "./support/server.mjs";
import { centreOf, colourAt, markNamed } from "./support/viewer.mjs";
import { linesIn, player, watcherOf } from "./support/worlds.mjs";

/** @import { Page } from "playwright-core" */

const [browser, server] = await Promise.all([startBrowser(), startServer()]);
after(() => Promise.all([browser.close(), server.stop()]));
const watching = watcherOf(browser, server);

/**
 * @param {string} id
 * @param {number[]} min
 * @param {number[]} max
 */
function block(id, min, max) {
    return { id, shape: { type: "aabb", min, max } };
}

/**
 * @param {Page} page
 * @param {string} text
 */
async function xOf(page, text) {
    return (await centreOf(markNamed(page, text))).x;
}

test("hitboxes are drawn as they are posed, and as a shot tested them", () => {
    const bodies = [player("ann", [0, -4]), player("bob", [0, 4]), player("cid", [4, 4])];
    return watching("lean", { dimensions: 2, bodies }, async (page, tick) => {
        const start = await centreOf(markNamed(page, "bob"));
        const unit = ((await xOf(page, "cid")) - start.x) / 4;
        const head = { x: start.x - 3 * unit, y: start.y + 13 + unit / 2 };
        const shot = { shooter: "ann", origin: [0, -4], direction: [0, 1], target: "bob" };
        await tick({
            time: 0.4,
            upsert: [{ id: "bob", hitbox_poses: [[-3, 0, 1]] }],
            shots: [
                { ...shot, at: 0.2, evidence: true },
                { ...shot, at: 0.1 },
            ],
        });
        await eventually(async () => assert.equal(await colourAt(page, head), "red"));
        assert.ok(Math.abs((await xOf(page, "bob as tested")) - (start.x - 1.5 * unit)) < 2);
        assert.ok(Math.abs((await xOf(page, "bob 300 ms ago")) - (start.x - 0.75 * unit)) < 2);

        await tick({ time: 5, upsert: [{ id: "bob", hitbox_poses: null }] });
        await eventually(async () => assert.equal(await colourAt(page, head), "dark"));
    });
});

test("a throw is drawn as the parabola that comes down where it was aimed", () => {
    const bodies = [block("floor", [-10, -1], [10, 0])];
    return watching("lob", { dimensions: 2, gravity: [0, -10], bodies }, async (page) => {
        const { x, y } = await centreOf(page.locator("#world-stage"));
        await page.getByLabel("Throw").check();
        await page.mouse.click(x - 200, y - 40);
        await page.mouse.click(x, y - 40);
        await shows(page.locator("#tool-result"), /^After [\d.]+ s and \d bounces? it/);
        await page.getByLabel("bounces").fill("0");
        await shows(page.locator("#tool-result"), /0 bounces it hit floor at \[[\d.]+, 0\]/);
        await eventually(async () => {
            const [path] = await linesIn(page, "answer");
            const heightAt = (/** @type {number} */ run) => run - run ** 2 / 200;
            const errors = path.map((point) => y - 40 - point.y - heightAt(point.x - x + 200));
            assert.ok(Math.max(...errors.map(Math.abs)) < 1, "it leaves at 45° and passes its aim");
        });
    });
});

test("whom a chosen player sees follows the world", () => {
    const shape = { type: "capsule", radius: 0.4, height: 1.8, position: [0, 0.9, 0] };
    const places = { ann: [-4, 0, 0], "<b>": [4, 0, 0], cid: [-4, 0, 4] };
    const players = Object.entries(places).map(([id, position]) => ({
        id,
        position,
        shape,
        layer: "players",
        mover: { max_speed: 6 },
    }));
    const bodies = [
        block("floor", [-9, -1, -9], [9, 0, 9]),
        block("wall", [0, 0, -2], [1, 3, 2]),
        ...players,
    ];
    return watching("fog", { bodies }, async (page, tick) => {
        const result = page.locator("#tool-result");
        await page.getByLabel("Sight").check();
        await page.locator("#bodies").getByText("ann").click();
        await shows(result, /^ann sees cid\. Hidden: <b>\.$/);
        await tick({ time: 1, upsert: [{ id: "<b>", position: [4, 0, 8], teleport: true }] });
        await shows(result, /^ann sees <b>, cid\. Hidden: nobody\.$/);
        await eventually(async () => assert.equal((await linesIn(page, "good")).length, 2));

        const { x, y } = await centreOf(markNamed(page, "cid"));
        await page.mouse.click(x, y + 25);
        await shows(result, /^cid sees/);
        await tick({ time: 2, upsert: [{ id: "wall", layer: "players" }] });
        await shows(result, /wall hides nothing, as it shares the layer players/);
        await page.getByLabel("Throw").check();
        await page.mouse.click(x + 40, y + 60);
        await shows(result, /Now click where to aim/);
        await page.mouse.click(x + 140, y + 60);
        await shows(result, /^After [\d.]+ s and [1-3] bounces? it/);
    });
});
