// The playground: what it sends, what it says of the answers, and what it draws.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { after, test } from "node:test";
import { eventually, shows, startBrowser, withPage } from "./support/browser.mjs";
import { startServer } from "./support/server.mjs";
import { centreOf, colourAt, markNamed } from "./support/viewer.mjs";

/** @import { Page } from "playwright-core" */

const [browser, server] = await Promise.all([startBrowser(), startServer()]);
after(() => Promise.all([browser.close(), server.stop()]));

/** @param {(page: Page) => Promise<void>} use */
function inPlayground(use) {
    return withPage(browser, server.url, use, {
        permissions: ["clipboard-read", "clipboard-write"],
    });
}

/**
 * @param {Page} page
 * @param {string} name
 */
function choose(page, name) {
    return page.getByRole("radio", { name, exact: true }).check();
}

/**
 * @param {Page} page
 * @param {Record<string, number>} values By the labels of their inputs.
 */
async function type(page, values) {
    for (const [label, value] of Object.entries(values)) {
        await page.locator(`[aria-label="${label}"]`).fill(`${value}`);
    }
}

/**
 * @param {Page} page
 * @param {{x: number, y: number}} from
 * @param {{x: number, y: number}} to
 */
async function drag(page, from, to) {
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y, { steps: 2 });
    await page.mouse.up();
}

/** @param {Page} page */
async function shownRequest(page) {
    return JSON.parse(await page.locator("#request").innerText());
}

test("each 3D query is worded and drawn, and its curl command gives the same reply", () =>
    inPlayground(async (page) => {
        const outcome = page.locator("#outcome");
        await page.getByLabel("shape a").selectOption("sphere");
        await page.getByLabel("shape b").selectOption("sphere");
        await type(page, { "a position y": 1, "b position x": 1.5, "b position y": 1 });
        await shows(outcome, /Apart by 1\.5\n/);
        await markNamed(page, "point_a").waitFor();

        await choose(page, "sweep");
        await type(page, { "a motion x": 6, "a motion y": 0 });
        await shows(outcome, /Hit at 25% of the motion/);
        await markNamed(page, "a at the hit").waitFor();

        await choose(page, "intersect");
        await shows(outcome, /Meeting in 0\.25 s/);
        await markNamed(page, "normal_b").waitFor();

        await page.getByLabel("every digit").check();
        await page.getByRole("button", { name: "Copy as curl" }).click();
        const command = await page.evaluate(() => navigator.clipboard.readText());
        const reply = JSON.parse(execSync(`${command} --silent --noproxy '*'`).toString());
        assert.deepEqual(reply.point, [0.5, 1, 0]);
        assert.deepEqual(JSON.parse(await page.locator("#reply").innerText()), reply);

        await choose(page, "raycast");
        await type(page, { "ray origin x": 1.5, "ray origin y": 1, "ray origin z": 0 });
        await shows(outcome, /Starts inside/);

        await type(page, { "b radius": -1 });
        await shows(outcome, /Refused[^]*radius/);
        await markNamed(page, "point").waitFor({ state: "detached" });
    }));

test("shapes are drawn in their colours, and can be dragged and turned", () =>
    inPlayground(async (page) => {
        const [a, b] = [await centreOf(markNamed(page, "a")), await centreOf(markNamed(page, "b"))];
        assert.equal(await colourAt(page, { x: a.x, y: a.y + 25 }), "blue");
        assert.equal(await colourAt(page, { x: b.x, y: b.y + 25 }), "red");

        await drag(page, a, b);
        await shows(page.locator("#outcome"), /Overlapping by/);
        await markNamed(page, "a pushed clear").waitFor();

        await choose(page, "2D");
        await choose(page, "intersect");
        await shows(page.locator("#outcome"), /A polygon of 4 corners/);
        await page.locator(".mark.area polygon").waitFor();
        const corner = await centreOf(markNamed(page, "b"));
        await choose(page, "Turn");
        await drag(page, { x: corner.x + 60, y: corner.y }, { x: corner.x, y: corner.y - 60 });
        await eventually(async () => {
            const turned = (await shownRequest(page)).b.angle - Math.PI / 9;
            assert.ok(Math.abs(turned - Math.PI / 2) < 0.3, `a quarter turn, not ${turned}`);
        });

        await choose(page, "sweep");
        const ring = await centreOf(page.locator(".mark.handle.tone-b circle"));
        await drag(page, ring, { x: ring.x, y: ring.y + 80 });
        await eventually(async () => {
            const [x, y] = (await shownRequest(page)).motion_b;
            assert.ok(x === 0 && y < 0, `straight down, not ${x}, ${y}`);
        });
    }));

/**
 * Runs in the page. Casts rays at each shape of the catalog as it is drawn, turned askew, and gives
 * for each the point that it met, or else the point that it was aimed at.
 * @param {number} dimensions
 */
async function sampleDrawnShapes(dimensions) {
    const load = (/** @type {string} */ path) => import(`/viewer/${path}.js`);
    const { CATALOGS, STORED_MESH } = await load("playground/catalog");
    const { ShapeMaker } = await load("scene/shapes");
    const { Raycaster, Vector3 } = await load("three");
    const maker = new ShapeMaker(dimensions, () => {});
    const pose = dimensions === 2 ? { angle: 0.7 } : { rotation: [0.2, 0.5, 0.1, 0.8] };
    const types = Object.keys(CATALOGS[dimensions]).filter((each) => each !== STORED_MESH);
    return types.map((type) => {
        const shape = { type, ...CATALOGS[dimensions][type], ...pose };
        const object = maker.make(shape, { tone: "a", opacity: 1 });
        object.updateMatrixWorld(true);
        const samples = Array.from({ length: 40 }, (_, index) => {
            const aim = new Vector3(Math.sin(index * 5), Math.cos(index * 3), Math.sin(index * 7));
            aim.multiplyScalar((index / 40) ** 2 * 1.5);
            const origin =
                dimensions === 2
                    ? aim.clone().setZ(9)
                    : new Vector3().setFromSphericalCoords(9, index, index * 2);
            const caster = new Raycaster(origin, aim.clone().sub(origin).normalize());
            caster.linePrecision = 0;
            const [hit] = caster.intersectObject(object, true);
            return {
                isDrawn: Boolean(hit),
                position: (hit?.point ?? aim).toArray().slice(0, dimensions),
            };
        });
        return { shape, samples };
    });
}

test("every shape is drawn where the server finds it", () =>
    withPage(browser, `${server.url}/#reference`, async (page) => {
        for (const dimensions of [2, 3]) {
            for (const { shape, samples } of await page.evaluate(sampleDrawnShapes, dimensions)) {
                const queries = samples.map(({ position }) => {
                    const a =
                        shape.type === "line"
                            ? {
                                  type: "segment",
                                  points: [
                                      [-50, -25],
                                      [50, 25],
                                  ],
                                  angle: shape.angle,
                              }
                            : shape;
                    return { op: "contact", a, b: { type: "point", position } };
                });
                const { results } = await server.call("POST /v1/batch", { queries });
                assert.ok(
                    samples.some(({ isDrawn }) => isDrawn),
                    `a ${shape.type} is drawn`,
                );
                samples.forEach(({ isDrawn }, index) => {
                    const { distance } = results[index];
                    const offSurface = dimensions === 2 ? distance : Math.abs(distance);
                    const agrees = isDrawn ? offSurface < 0.08 : distance > -0.01;
                    assert.ok(
                        agrees,
                        `${dimensions}D ${shape.type}: drawn ${isDrawn} at ${distance}`,
                    );
                });
            }
        }
    }));
