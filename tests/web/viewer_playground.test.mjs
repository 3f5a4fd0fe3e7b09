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
 * @param {Record<string, number | string>} values By the labels of their inputs.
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
 * @param {Page} page
 * @param {string} a
 * @param {string} b
 */
async function chooseShapes(page, a, b) {
    await page.getByLabel("shape a").selectOption(a);
    await page.getByLabel("shape b").selectOption(b);
}

/**
 * The values of a vector's inputs, for `type`.
 * @param {string} label
 * @param {number[]} components
 */
function vector(label, ...components) {
    return Object.fromEntries(components.map((value, axis) => [`${label} ${"xyz"[axis]}`, value]));
}

/**
 * Waits for an outcome, and checks which fields are marked as its cause.
 * @param {Page} page
 * @param {RegExp} outcome
 * @param {string[]} labels
 */
async function blames(page, outcome, labels) {
    await shows(page.locator("#outcome"), outcome);
    const marked = page.locator('#playground-form [aria-invalid="true"]');
    assert.deepEqual(await marked.evaluateAll((all) => all.map((each) => each.ariaLabel)), labels);
}

test("turns are sent whole, and numbers are shown as they are", () =>
    inPlayground(async (page) => {
        const outcome = page.locator("#outcome h2");
        await chooseShapes(page, "point", "halfspace");
        // The ramp's surface is 176.32698 high there.
        await type(page, {
            ...vector("a position", 1000, 176.3269),
            ...vector("b position", 0, 0),
            "b offset": 0,
            ...vector("b turn (°)", 0, 0, 10),
        });
        await shows(outcome, /^Overlapping by about 0\.0000795$/);
        await type(page, { "b turn (°) z": 360_000_000 + 180 });
        await eventually(async () =>
            assert.deepEqual((await shownRequest(page)).b.rotation, [0, 0, 1, 0]),
        );

        await choose(page, "2D");
        await chooseShapes(page, "rectangle", "rectangle");
        await type(page, {
            ...vector("a half extents", 1, 1),
            ...vector("b half extents", 1, 1),
            ...vector("a position", 0, 0),
            ...vector("b position", 2, 0),
            "b turn (°)": 90,
        });
        await shows(outcome, /^Touching$/);
        await choose(page, "intersect");
        await shows(outcome, /^A segment$/);
        await choose(page, "contact");
        await type(page, { "b position x": 12344.25, "b turn (°)": 0 });
        await shows(outcome, /^Apart by 12342\.25$/);
        await shows(page.locator("#reply"), /"distance": 12342\.25,/);
        await type(page, { "b position x": 12344.123456789 });
        const isCutOff = (/** @type {Element} */ input) => input.scrollWidth > input.clientWidth;
        assert.equal(await page.getByLabel("b position x").evaluate(isCutOff), false);

        const worst = await page.evaluate(async (folder) => {
            const { quaternionOf, DEGREE } = await import(`${folder}/playground/turns.js`);
            const { Euler, Quaternion } = await import(`${folder}/three.js`);
            const errors = Array.from({ length: 500 }, (_, index) => {
                const turn = [15, -7, 45].map((step) => (step * index) % 1000);
                const theirs = new Quaternion().setFromEuler(
                    new Euler(...turn.map((each) => each * DEGREE)),
                );
                const ours = new Quaternion(...quaternionOf(turn));
                return Math.hypot(...ours.multiply(theirs.conjugate()).toArray().slice(0, 3));
            });
            return Math.max(...errors);
        }, "/viewer");
        assert.ok(worst < 1e-14, `three.js turns the same way, not ${worst} off`);
    }));

/** Runs in the page. Gives each 2D shape at right angles, as sent to intersect and to contact. */
async function rightAngledShapes() {
    const path = "/viewer/playground/setup.js";
    const { firstSetup, requestOf } = await import(path);
    const setup = firstSetup(2);
    setup.b.typed.aabb.min = [-0.3, 0.1];
    const choices = ["rectangle", "aabb", "capsule", "segment", "triangle", "polygon", "halfspace"];
    return choices.flatMap((choice) =>
        [90, 180, -90].map((degrees) => {
            const b = { ...setup.b, choice, turn: [degrees] };
            return ["intersect", "contact"].map((query) => requestOf({ ...setup, b, query }).b);
        }),
    );
}

test("a right angle that is written into a shape's measures gives the same shape", () =>
    withPage(browser, `${server.url}/#reference`, async (page) => {
        const probes = [
            [5, 1],
            [-3, 4],
            [-2, -6],
        ].map((position) => ({ type: "point", position }));
        for (const [written, turned] of await page.evaluate(rightAngledShapes)) {
            const queries = probes.flatMap((a) =>
                [written, turned].map((b) => ({ op: "contact", a, b })),
            );
            const { results } = await server.call("POST /v1/batch", { queries });
            assert.ok(!("angle" in written) && "angle" in turned);
            for (let index = 0; index < results.length; index += 2) {
                const error = results[index].distance - results[index + 1].distance;
                assert.ok(Math.abs(error) < 1e-12, JSON.stringify(written));
            }
        }
    }));

test("no answer stays up while the server hangs", () =>
    inPlayground(async (page) => {
        await chooseShapes(page, "sphere", "sphere");
        await type(page, { ...vector("a position", 0, 0), ...vector("b position", 3, 0) });
        await shows(page.locator("#outcome"), /Apart by 1\n/);
        await server.hang(async () => {
            await type(page, { "b position x": 1 });
            await shows(page.locator("#outcome"), /^Waiting for the server/);
            await shows(page.locator("#reply-line"), /^none yet$/);
            assert.equal(await page.locator("#reply").innerText(), "");
            await markNamed(page, "point_a").waitFor({ state: "detached" });
            await type(page, { "b position x": 1.5 });
            assert.deepEqual((await shownRequest(page)).b.position, [1.5, 0, 0]);
        });
        await shows(page.locator("#outcome"), /Overlapping by 0\.5\n/);
        await shows(page.locator("#reply-line"), /^200$/);

        await page.route("**/v1/contact", (route) => route.abort());
        await type(page, { "b position x": 4 });
        await shows(page.locator("#outcome"), /^No answer/);
        await page.unrouteAll();
        await shows(page.locator("#outcome"), /Apart by 2\n/);
    }));

test("a fault marks its field and names its shape, and typed work is kept", () =>
    inPlayground(async (page) => {
        await type(page, { "b half extents y": -1 });
        await blames(page, /^Refused: shape b \(box\)/, ["b half extents y"]);
        await markNamed(page, "b").waitFor({ state: "detached" });
        await choose(page, "raycast");
        await blames(page, /^Refused: target \(box\)/, ["b half extents y"]);
        await type(page, { "b half extents y": 7, "b turn (°) y": "" });
        await blames(page, /^Not sent: target \(box\)/, ["b turn (°) y"]);
        await type(page, { "b turn (°) y": 0, ...vector("ray to", -2.5, 2.2, 1) });
        await blames(page, /^Refused: the ray/, Object.keys(vector("ray to", 0, 0, 0)));
        await choose(page, "sweep");
        await type(page, { "a motion z": 1e300 });
        await blames(page, /^Refused: shape a \(capsule\)/, ["a motion z"]);
        await type(page, { "a motion z": "" });

        await choose(page, "2D");
        await page.getByLabel("shape a").selectOption("tiles");
        await choose(page, "intersect");
        await blames(page, /^Refused: shape a \(tiles\)/, ["shape a"]);
        for (const [text, query] of [
            ["5", "collide"],
            ["[1, 2]", "sweep"],
            ['"<b>"', "contact"],
        ]) {
            await type(page, { "a cells": text });
            await choose(page, query);
            await blames(page, /^Refused: shape a/, ["a cells"]);
            assert.equal(await page.locator('textarea[aria-label="a cells"]').inputValue(), text);
        }
        await type(page, { "a cells": "[[1, " });
        await page.getByLabel("shape a").selectOption("circle");
        await blames(page, /^(Apart|Overlapping)/, []);
        await page.getByLabel("shape a").selectOption("tiles");

        await page.reload();
        await blames(page, /^Not sent: shape a \(tiles\)/, ["a cells"]);
        assert.equal(await page.getByLabel("a cells").inputValue(), "[[1, ");
        assert.ok(await page.getByRole("radio", { name: "2D" }).isChecked());
        await page.getByRole("button", { name: "Start over" }).click();
        await blames(page, /^Overlapping/, []);
        await choose(page, "3D");
        await choose(page, "sweep");
        await blames(page, /^Not sent: shape a/, ["a motion z"]);
        assert.equal(await page.getByLabel("b half extents y").inputValue(), "7");

        await page.evaluate(() =>
            sessionStorage.setItem(
                "collided-playground",
                '{"setups": {"3": {"a": {"choice": "egg"}}}}',
            ),
        );
        await page.reload();
        await blames(page, /^Apart by/, []);
    }));

test("a stored mesh is followed as it comes, changes and goes, and its names stay text", () =>
    inPlayground(async (page) => {
        const outcome = page.locator("#outcome");
        /** The two triangles have the same summary, and each fills a half of one square. */
        const store = (/** @type {string} */ face) =>
            server.call(
                "PUT /v1/meshes/level",
                `v -2 -2 0\nv 2 -2 0\nv 2 2 0\nv -2 2 0\no <i>wall\nusemtl stone\nf ${face}\n`,
            );
        await choose(page, "raycast");
        await page.getByLabel("shape b").selectOption("stored mesh");
        await type(page, {
            ...vector("b position", 0, 1),
            ...vector("b turn (°)", 0, 0),
            ...vector("ray origin", 1, 0, -1),
            ...vector("ray to", 1, 0, 1),
        });
        await blames(page, /^Refused: target \(stored mesh\)/, ["b mesh"]);

        await store("1 2 3");
        await shows(outcome, /\(node <i>wall, material stone, triangle 0, from the back\)/);
        const hit = await centreOf(page.locator(".mark.dot circle"));
        const beside = { x: hit.x + 8, y: hit.y + 14 };
        const isColoured = (/** @type {string} */ colour) =>
            eventually(async () => assert.equal(await colourAt(page, beside), colour));
        await isColoured("red");
        await store("1 3 4");
        await shows(outcome, /^No hit/);
        await isColoured("dark");
        await type(page, { "b scale y": -1, "ray origin x": -1, "ray to x": -1 });
        await shows(outcome, /^Hit at distance 1\n/);
        await server.call("DELETE /v1/meshes/level");
        await blames(page, /^Refused/, ["b mesh"]);
    }));

test("every shape can be asked every query, and hits name their piece", () =>
    inPlayground(async (page) => {
        const failures = await page.evaluate(async (folder) => {
            const { firstSetup, requestOf } = await import(`${folder}/setup.js`);
            const { READERS } = await import(`${folder}/answers.js`);
            const failed = [];
            /** @param {any} setup */
            const isAnswered = async (setup) => {
                const body = JSON.stringify(requestOf(setup));
                const reply = await fetch(`/v1/${setup.query}`, { method: "POST", body });
                const reading = reply.ok && READERS[setup.query](await reply.json(), setup);
                return reading && !/undefined|NaN/.test(reading.headline + reading.detail);
            };
            for (const setup of [firstSetup(2), firstSetup(3)]) {
                delete setup.b.typed["stored mesh"];
                for (const choice of Object.keys(setup.b.typed)) {
                    for (const query of Object.keys(READERS)) {
                        if (!(await isAnswered({ ...setup, query, b: { ...setup.b, choice } }))) {
                            failed.push(`${query} ${choice}`);
                        }
                    }
                }
            }
            return failed;
        }, "/viewer/playground");
        assert.deepEqual(failures, [
            "contact line",
            "sweep line",
            "raycast line",
            "intersect concave polygon",
            "intersect polyline",
            "intersect tiles",
            "intersect compound",
        ]);

        const outcome = page.locator("#outcome");
        await choose(page, "2D");
        await chooseShapes(page, "circle", "concave polygon");
        await shows(outcome, /push a clear of one piece/);
        await choose(page, "raycast");
        await type(page, {
            ...vector("b position", 0, 0),
            "b turn (°)": 0,
            ...vector("ray origin", 1.5, 5),
            ...vector("ray to", 1.5, -5),
        });
        await page.getByLabel("shape b").selectOption("tiles");
        await shows(outcome, /\(cell \[2, 2\]\)/);
        await page.getByLabel("shape b").selectOption("polyline");
        await shows(outcome, /\(segment 2\)/);
    }));

test("a far point can be seen and dragged, and the answer is in view at any width", () =>
    inPlayground(async (page) => {
        await choose(page, "2D");
        await page.getByLabel("shape a").selectOption("point");
        await type(page, { "a position x": -3000 });
        await page.getByRole("button", { name: "Fit view" }).click();
        await eventually(async () => {
            const ring = await centreOf(page.locator(".mark.handle.tone-a circle"));
            await drag(page, ring, { x: ring.x, y: ring.y - 60 });
            assert.ok((await shownRequest(page)).a.position[1] > 100, "it has moved up");
        });

        for (const width of [1000, 400]) {
            await page.setViewportSize({ width, height: 600 });
            await page.getByLabel("b turn").scrollIntoViewIfNeeded();
            const box = await page.locator("#outcome").boundingBox();
            assert.ok(box && box.y >= 0 && box.y + box.height <= 600, `in view at ${width}`);
            assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
        }
    }));

/**
 * Runs in the page. Casts rays at each shape of the catalog as it is drawn, turned askew, and gives
 * for each the point that it met, or else the point that it was aimed at.
 * @param {number} dimensions
 */
async function sampleDrawnShapes(dimensions) {
    const load = (/** @type {string} */ path) => import(`/viewer/${path}.js`);
    const { CATALOGS } = await load("playground/catalog");
    const { ShapeMaker } = await load("scene/shapes");
    const { Raycaster, Vector3 } = await load("three");
    const maker = new ShapeMaker(dimensions, () => {});
    const pose = dimensions === 2 ? { angle: 0.7 } : { rotation: [0.2, 0.5, 0.1, 0.8] };
    const types = Object.keys(CATALOGS[dimensions]).filter((each) => each !== "stored mesh");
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
            const hit = caster
                .intersectObject(object, true)
                .find((/** @type {{face: unknown}} */ each) => each.face);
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
