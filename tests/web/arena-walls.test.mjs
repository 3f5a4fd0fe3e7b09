// Honest players of the example game run and jump against all of its level, and the real server
// must correct none. PROPERTY_ROUNDS repeats this with other seeds.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { HEIGHT, PLAYER_BODY } from "../../examples/arena/public/movement.js";
import { mix } from "../../examples/arena/public/vector.js";
import { Match, seededRandom } from "./support/arena.mjs";
import { startServer } from "./support/server.mjs";

/** @import { Level } from "../../examples/arena/public/messages.js" */
/** @import { Visitor } from "./support/arena.mjs" */

const ROUNDS = Number(process.env.PROPERTY_ROUNDS || 1);
const ASSAULT_SECONDS = 2.5;
const LANDING_SECONDS = 1.2;
const INSIDE_WALLS = 19.59;

const server = await startServer();
after(() => server.stop());

/**
 * Every corner of the level as [x, z], the middle of every upright face, and where the diagonals
 * of the outer walls cross a jump.
 * @param {Level} level
 */
function spotsOf({ world: { bodies = [] }, meshes }) {
    const { vertices, triangles } = meshes.arena;
    const middles = triangles
        .map((corners) => corners.map((index) => vertices[index]))
        .filter(([a, b, c]) => a[1] !== b[1] || a[1] !== c[1])
        .map((corners) => corners.sort((a, b) => a[0] - b[0] || a[2] - b[2]))
        .map(([first, , last]) => mix(first, last, 0.5));
    const boxes = bodies.flatMap(({ shape }) => (shape.type === "aabb" ? [Object(shape)] : []));
    const roundBoxes = boxes.flatMap(({ min, max }) =>
        [0, 0.5, 1].flatMap((across) =>
            [0, 0.5, 1].map((along) => [mix(min, max, across)[0], 0, mix(min, max, along)[2]]),
        ),
    );
    const seams = [-4.8, 4.8].flatMap((along) =>
        [-20, 20].flatMap((wall) => [
            [along, 0, wall],
            [wall, 0, along],
        ]),
    );
    const spots = [...vertices, ...middles, ...roundBoxes, ...seams].map(([x, , z]) => [x, z]);
    return [...new Map(spots.map((spot) => [String(spot), spot])).values()];
}

/**
 * A place to stand near a spot, on the floor or on top of something.
 * @type {(match: Match, spot: number[], random: () => number) => number[]}
 */
function placeNear({ world }, [spotX, spotZ], random) {
    for (;;) {
        const [x, z] = [spotX + 6 * random() - 3, spotZ + 6 * random() - 3];
        const shape = { ...PLAYER_BODY.shape, position: [x, 10, z] };
        const drop = world.sweep({ shape, motion: [0, -10, 0], layers: ["level"] });
        if (Math.max(Math.abs(x), Math.abs(z)) < INSIDE_WALLS && drop.hit) {
            return [x, 10 - 10 * Number(drop.fraction), z];
        }
    }
}

/**
 * Runs at a spot, swerving now and then, and jumping never, sometimes or always.
 * @type {(visitor: Visitor, spot: number[], random: () => number) => void}
 */
function assault(visitor, [spotX, spotZ], random) {
    const urgeToJump = [0, 0.05, 1, 1][Math.floor(4 * random())];
    let swerve = 0;
    visitor.controls = () => {
        const [x, , z] = visitor.runner.position;
        swerve = random() < 0.03 ? 8 * (random() - 0.5) ** 3 * Math.PI : swerve;
        const angle = Math.atan2(spotZ - z, spotX - x) + swerve;
        return { run: [Math.cos(angle), 0, Math.sin(angle)], jump: random() < urgeToJump };
    };
}

/** @type {(match: Match, seconds: number, frameSeconds: () => number) => Promise<void>} */
async function playFor(match, seconds, frameSeconds) {
    const end = match.game.time + seconds;
    while (match.game.time < end) {
        await match.playAt(match.game.time + frameSeconds());
    }
}

/** @type {(match: Match, seed: number) => Promise<void>} */
async function assertAllAccepted(match, seed) {
    /** @type {{movers: {recent: unknown[]}[]}} */
    const { movers } = await server.call("GET /v1/worlds/arena/conduct");
    const refusals = movers.flatMap(({ recent }) => recent);
    assert.deepEqual(refusals, [], `seed ${seed}`);
    for (const { player, runner } of match.visitors) {
        assert.deepEqual(player.position, runner.position, player.id);
    }
    match.world.close();
}

/** @type {(seed: number, frameSeconds: (random: () => number) => number) => Promise<void>} */
async function assaultEverySpot(seed, frameSeconds) {
    const [match, random] = [await Match.create(server.url), seededRandom(seed)];
    const spots = spotsOf(match.game.level);
    assert.ok(spots.length > 150);
    for (const spot of spots) {
        const visitor = match.add(`at ${spot}`);
        visitor.teleport(placeNear(match, spot, random));
        assault(visitor, spot, random);
    }
    await playFor(match, ASSAULT_SECONDS, () => frameSeconds(random));
    await assertAllAccepted(match, seed);
}

/** @type {Record<string, (random: () => number) => number>} */
const PACES = {
    "60 frames a second": () => 1 / 60,
    "24 frames a second": () => 1 / 24,
    "6 frames a second": () => 1 / 6,
    "uneven frames, some too long to catch up": (random) => 0.01 + 0.4 * random() ** 4,
};

Object.entries(PACES).forEach(([pace, frameSeconds], index) => {
    test(`no wall, corner, step or ladder gets a player corrected at ${pace}`, async () => {
        for (let round = 0; round < ROUNDS; round++) {
            await assaultEverySpot(4 * round + index + 1, frameSeconds);
        }
    });
});

test("nor is one corrected that roams from spot to spot for a minute", async () => {
    for (let seed = 1; seed <= ROUNDS; seed++) {
        const [match, random] = [await Match.create(server.url), seededRandom(seed)];
        const spots = spotsOf(match.game.level);
        const roamers = Array.from({ length: 8 }, (_, index) => match.add(`roamer ${index}`));
        while (match.game.time < 60) {
            for (const roamer of roamers) {
                assault(roamer, spots[Math.floor(spots.length * random())], random);
            }
            await playFor(match, 5, () => 0.05 + 0.25 * random());
        }
        await assertAllAccepted(match, seed);
    }
});

test("a jump against the seam of an outer wall rises fully, and comes down", async () => {
    const match = await Match.create(server.url);
    const jumpers = Array.from({ length: 21 }, (_, index) => {
        const visitor = match.add(`jumper ${index}`);
        visitor.teleport([index - 10.2, HEIGHT / 2, 19]);
        visitor.controls = () => ({ run: [0, 0, 1], jump: match.game.time < 0.1 });
        return visitor;
    });
    await match.playFor(0.36);
    jumpers.forEach(({ player }) => assert.ok(player.position[1] > HEIGHT / 2 + 1.15, player.id));
    await match.playFor(LANDING_SECONDS);
    for (const { player } of jumpers) {
        assert.deepEqual([player.position[1].toFixed(3), player.epoch], ["0.900", 1], player.id);
    }
});
