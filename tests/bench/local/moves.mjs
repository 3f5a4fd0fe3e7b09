// Times `slide` of collided-client/local, from JavaScript, beside the same moves in C.
//
//     node moves.mjs NATIVE_PROGRAM
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { LocalWorld } from "../../../api/client/dist/local/index.js";

/** @import { Schemas } from "collided-client" */

const MOVES = 20_000;
const ROUNDS = 15;
const STEP = 1 / 60;

/** @type {(length: number) => number[]} */
const upTo = (length) => Array.from({ length }, (_, index) => index);
/** @type {(x: number, z: number) => number} */
const hills = (x, z) => 2 * Math.sin(x / 9) * Math.sin(z / 7) + 0.1 * Math.sin(37 * x + 11 * z);

/** @type {Schemas["Shape"]} */
const FLOOR = { type: "aabb", min: [-200, -1, -200], max: [200, 0, 200] };

/** @returns {Schemas["Shape"][]} */
function crates() {
    return upTo(900).map((index) => ({
        type: "box",
        half_extents: [1, 0.1 + (index % 5) / 4, 1],
        position: [(index % 30) * 4 - 58, 0, Math.floor(index / 30) * 4 - 58],
        rotation: [0, Math.sin(index), 0, Math.cos(index)],
    }));
}

/** @returns {Schemas["Shape"]} */
function terrain() {
    const side = 201;
    const points = upTo(side * side).map((at) => [(at % side) - 100, Math.floor(at / side) - 100]);
    const cells = upTo(side * (side - 1)).filter((at) => at % side < side - 1);
    return {
        type: "mesh",
        vertices: points.flatMap(([x, z]) => [x, hills(x, z) - 2, z]),
        triangles: cells.flatMap((at) => [at, at + side, at + 1, at + 1, at + side, at + side + 1]),
    };
}

/** @type {(shapes: Schemas["Shape"][]) => Schemas["World"]} */
const worldOf = (shapes) => ({
    bodies: [
        ...shapes.map((shape, index) => ({ id: `level-${index}`, shape })),
        {
            id: "player",
            shape: { type: "capsule", radius: 0.3, height: 1.8 },
            position: [0, 50, 0],
            mover: { max_speed: 6 },
        },
    ],
});

/**
 * A player who runs in curves, and jumps every three seconds.
 * @param {LocalWorld} world
 */
function recordMoves(world) {
    let from = [0, 2, 0];
    let rising = 0;
    return upTo(MOVES).map((index) => {
        const heading = index / 90 + Math.sin(index / 200);
        rising = index % 180 === 0 ? 5 : rising - 9.81 * STEP;
        const motion = [6 * Math.cos(heading) * STEP, rising * STEP, 6 * Math.sin(heading) * STEP];
        const move = { body: "player", from, motion };
        const { position, grounded } = world.slide(move);
        from = position;
        rising = grounded ? Math.max(rising, 0) : rising;
        return move;
    });
}

/**
 * As the native program gives them: the least seconds, and the sum of the heights reached.
 * @param {LocalWorld} world
 * @param {Schemas["WorldSlide"][]} moves
 */
function timeLocal(world, moves) {
    let least = Infinity;
    let heights = 0;
    for (let round = 0; round < ROUNDS; round++) {
        const start = process.cpuUsage();
        heights = moves.reduce((sum, move) => sum + world.slide(move).position[1], 0);
        const { user, system } = process.cpuUsage(start);
        least = Math.min(least, (user + system) / 1e6);
    }
    return [least, heights];
}

/**
 * @param {Schemas["World"]} document
 * @param {Pick<Schemas["WorldSlide"], "layers">} [filter] It must leave nothing out.
 */
async function compare(document, filter) {
    const world = await LocalWorld.create(document);
    const moves = recordMoves(world);
    const [local, heights] = timeLocal(
        world,
        moves.map(({ body, from, motion }) => ({ body, from, motion, ...filter })),
    );
    world.close();
    const starts = moves.map(({ from }) => from);
    const motions = moves.map(({ motion }) => motion);
    const input = JSON.stringify({ world: document, starts, motions });
    const [native, nativeHeights] = JSON.parse(String(execFileSync(process.argv[2], { input })));
    assert.equal(heights, nativeHeights, "where the moves ended");
    return {
        "native ns": Math.round((native / MOVES) * 1e9),
        "local ns": Math.round((local / MOVES) * 1e9),
        ratio: Number((local / native).toFixed(2)),
    };
}

console.table({
    "a bare floor": await compare(worldOf([FLOOR])),
    "the same, with layers": await compare(worldOf([FLOOR]), { layers: ["default"] }),
    "900 crates": await compare(worldOf([FLOOR, ...crates()])),
    "80,000 triangles": await compare(worldOf([terrain()])),
});
const binary = readFileSync(new URL("../../../api/client/dist/local/binary.js", import.meta.url));
console.log(`The module is ${Math.round(gzipSync(binary).length / 1000)} kB, gzipped.`);
