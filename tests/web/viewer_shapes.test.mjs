// What the viewer draws for a shape is what the server collides with.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startBrowser, withPage } from "./support/browser.mjs";
import { startServer } from "./support/server.mjs";

const [browser, server] = await Promise.all([startBrowser(), startServer()]);
after(() => Promise.all([browser.close(), server.stop()]));

const HILLS = {
    heights: [
        [0, 1, 0.5],
        [1, 2, null],
        [0.3, 0, 1],
        [1, 0, 2],
    ],
    spacing: [1.5, 0.8],
};
const CORNERS = [
    [0, 0, 0],
    [2, 0, 0],
    [0, 1, 0],
    [0, 0, 3],
];
const TURNED = { position: [0.2, -0.4, 0.1], rotation: [0.1, 0.3, -0.2, 0.9] };
const SOLIDS = [
    { type: "cylinder", radius: 1.5, height: 3, ...TURNED },
    { type: "cylinder", radius: 2, height: 0 },
    { type: "cone", radius: 2, height: 3, ...TURNED },
    { type: "heightfield", ...HILLS },
    { type: "heightfield", ...HILLS, scale: [-1, 0.5, 1.2], ...TURNED },
    { type: "mesh", mesh: "hills", scale: -1 },
    { type: "hull", points: CORNERS, scale: [-1.5, 2, 1], ...TURNED },
    {
        type: "compound",
        shapes: [{ type: "mesh", mesh: "hills", scale: [0.5, 1, -0.5], ...TURNED }],
        copies: [[-2, 1, 0, 1, 0, 2]],
    },
];
const FLATS = [
    {
        type: "polygon",
        points: [
            [-2, -2],
            [2, -2],
            [2, 2],
            [1, 2],
            [0, -1],
            [-1, 2],
            [-2, 2],
        ],
        angle: 1,
    },
    {
        type: "polygon",
        points: [
            [-2, 0],
            [-2, 2],
            [2, 2],
            [2, -2],
            [-2, -2],
            [-2, 0],
            [0, 0],
            [1, -1],
            [1, 1],
            [0, 0],
        ],
    },
    {
        type: "tiles",
        cells: [
            [1, 0, true],
            [1, 1, 0],
            [0, 7, 1],
        ],
        size: [1.5, 1],
        position: [-2, -1],
    },
    {
        type: "compound",
        shapes: [
            {
                type: "triangle",
                points: [
                    [0, 0],
                    [2, 0],
                    [0, 1],
                ],
                angle: 2,
                position: [1, 1],
            },
        ],
        copies: [[-1, -1, 2, -2]],
    },
];
/** Places across a shape, none of them on a round number. */
const SPOTS = Array.from({ length: 144 }, (_, index) => [
    (index % 12) * 0.503 - 2.77,
    Math.floor(index / 12) * 0.497 - 2.71,
]);

/**
 * Runs in the page. Draws each shape, and gives how far each ray goes to what is drawn.
 * @param {{dimensions: number, shapes: object[], rays: {origin: number[], direction: number[]}[]}} order
 */
async function drawInPage({ dimensions, shapes, rays }) {
    const load = (/** @type {string} */ path) => import(`/viewer/${path}.js`);
    const { Raycaster, Vector3 } = await load("three");
    const { ShapeMaker, boundsOf } = await load("scene/shapes");
    const maker = new ShapeMaker(dimensions, () => {});
    const objects = shapes.map((shape) => maker.make(shape, { tone: "a", opacity: 1 }));
    await maker.meshes.settled();
    const corners = objects.map((object) => boundsOf(object).max.toArray());
    const casters = rays.map(
        ({ origin, direction }) => new Raycaster(new Vector3(...origin), new Vector3(...direction)),
    );
    const isFace = (/** @type {{face: unknown}} */ hit) => hit.face;
    const distances = objects.map((object) =>
        casters.map((caster) => caster.intersectObject(object, true).find(isFace)?.distance),
    );
    return { distances, corners, notes: maker.notes };
}

/**
 * @param {object} shape
 * @param {number} dimensions
 * @param {object[]} queries
 */
async function askAbout(shape, dimensions, queries) {
    await server.call("PUT /v1/worlds/one", {
        dimensions,
        durable: false,
        bodies: [{ id: "it", shape }],
    });
    return (await server.call("POST /v1/worlds/one/batch", { queries })).results;
}

test("rays meet the drawn shapes where they meet the server's", () =>
    withPage(browser, `${server.url}/#reference`, async (page) => {
        await server.call("PUT /v1/meshes/hills", HILLS);
        const down = SPOTS.map(([x, z]) => ({ origin: [x, 9, z], direction: [0, -1, 0] }));
        const solid = await page.evaluate(drawInPage, {
            dimensions: 3,
            shapes: SOLIDS,
            rays: down,
        });
        for (const [index, shape] of SOLIDS.entries()) {
            const answers = await askAbout(
                shape,
                3,
                down.map((ray) => ({ op: "raycast", ...ray })),
            );
            const drawn = solid.distances[index];
            const wrong = SPOTS.filter(
                (_, ray) => Math.abs((drawn[ray] ?? 0) - (answers[ray].distance ?? 0)) > 0.05,
            );
            assert.deepEqual(wrong, [], JSON.stringify(shape));
            assert.ok(drawn.filter(Boolean).length > 5, "some rays meet it");
        }

        const inward = SPOTS.map((spot) => ({ origin: [...spot, 9], direction: [0, 0, -1] }));
        const flat = await page.evaluate(drawInPage, {
            dimensions: 2,
            shapes: FLATS,
            rays: inward,
        });
        for (const [index, shape] of FLATS.entries()) {
            const probes = SPOTS.map((position) => ({
                op: "collide",
                shape: { type: "point", position },
            }));
            const answers = await askAbout(shape, 2, probes);
            const wrong = SPOTS.filter(
                (_, spot) => Boolean(flat.distances[index][spot]) !== answers[spot].overlap,
            );
            assert.deepEqual(wrong, [], JSON.stringify(shape));
        }
        const hook = {
            type: "polyline",
            points: [
                [-2, -2],
                [2, -2],
                [2, 2],
            ],
        };
        const rays = [
            [0, -2],
            [2, 1],
            [0, 0],
            [1, -1],
        ].map((spot) => ({ ...inward[0], origin: [...spot, 9] }));
        const open = await page.evaluate(drawInPage, { dimensions: 2, shapes: [hook], rays });
        assert.deepEqual(open.distances[0].map(Boolean), [true, true, false, false]);
        assert.deepEqual([...solid.notes, ...flat.notes], []);
    }));

test("what is too large to draw whole keeps its size, and says so", () =>
    withPage(browser, `${server.url}/#reference`, async (page) => {
        const heights = [0, 1].map((row) => Array.from({ length: 700 }, () => row));
        await server.call("PUT /v1/meshes/strip", { heights });
        const shapes = [
            { type: "mesh", mesh: "strip" },
            { type: "heightfield", heights },
        ];
        const solid = await page.evaluate(drawInPage, { dimensions: 3, shapes, rays: [] });
        assert.deepEqual(solid.corners, [
            [699, 1, 1],
            [699, 1, 1],
        ]);
        assert.deepEqual(solid.notes, [
            "A heightfield of 700 × 2 samples is drawn from 513 × 2 of them.",
        ]);

        const notes = await page.evaluate(async (path) => {
            const maker = new (await import(path)).ShapeMaker(2, () => {});
            const row = (/** @type {number} */ y) =>
                Array.from({ length: 1000 }, (_, x) => (x + y) % 2);
            const cells = Array.from({ length: 1000 }, (_, y) => row(y));
            const copies = [Array.from({ length: 20_000 }, (_, index) => index)];
            const look = { tone: "a", opacity: 1 };
            maker.make({ type: "tiles", cells, size: [1, 1] }, look);
            maker.make({ type: "compound", shapes: [{ type: "circle", radius: 1 }], copies }, look);
            return maker.notes;
        }, "/viewer/scene/shapes.js");
        assert.match(notes[0], /Of 1,000 rows of tiles, only the first \d+ are drawn/);
        assert.match(notes[1], /10,000 copies, only the first are drawn/);
    }));

test("a mesh that is missing is said to be, and is drawn once it is stored", () =>
    withPage(browser, `${server.url}/#reference`, async (page) => {
        const { missing, notes, corner } = await page.evaluate(
            async ({ path, body }) => {
                const { ShapeMaker, boundsOf } = await import(path);
                const maker = new ShapeMaker(3, () => {});
                const loaded = () => new Promise((resolve) => (maker.onLoad = resolve));
                const object = maker.make(
                    { type: "mesh", mesh: "later" },
                    { tone: "a", opacity: 1 },
                );
                await loaded();
                const missing = maker.notes;
                await fetch("/v1/meshes/later", { method: "PUT", body });
                while (maker.notes.length > 0) {
                    await loaded();
                }
                return { missing, notes: maker.notes, corner: boundsOf(object).max.toArray() };
            },
            {
                path: "/viewer/scene/shapes.js",
                body: JSON.stringify({
                    heights: [
                        [0, 1],
                        [2, 3],
                    ],
                }),
            },
        );
        assert.match(missing[0], /^The mesh later cannot be drawn: There is no mesh/);
        assert.deepEqual([notes, corner], [[], [1, 3, 1]]);
    }));
