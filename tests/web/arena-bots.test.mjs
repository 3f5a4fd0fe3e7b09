// The example game's rules and physics against the real server, with the clock run fast.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";
import { createClient } from "../../api/client/dist/index.js";
import { Bot, playWithBots } from "../../examples/arena/bot.js";
import { createGame } from "../../examples/arena/game.js";
import { ROOT, startServer } from "./support/server.mjs";

const server = await startServer();
after(() => server.stop());
const level = await readFile(join(ROOT, "examples/level.obj"));
const newGame = () => createGame(createClient({ url: server.url }), level);

/** @param {number} seed */
function seededRandom(seed) {
    return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

test("bots climb, fight and respawn through uneven frames, and are never corrected", async () => {
    const [game, random] = [await newGame(), seededRandom(1)];
    const bots = [1, 2, 3, 4, 5, 6].map((number) => new Bot(game, `bot ${number}`, random));
    let hasReachedPlatform = false;
    for (let time = 0; time < 30; time += 0.03 + 0.3 * random() ** 3) {
        const { corrections, players } = await playWithBots(game, bots, time);
        assert.deepEqual(corrections, [], `at ${time} s`);
        hasReachedPlatform ||= players.some(({ position: [, y, z] }) => y > 2.8 && z < -13);
    }
    assert.ok(hasReachedPlatform);
    assert.ok(bots.some(({ player }) => player.spawnEpoch > 0));
});

test("a shot hits a player where the shooter saw it, but not in its next life", async () => {
    const game = await newGame();
    const [shooter, runner] = [game.join("shooter"), game.join("runner")];
    const [origin, [x, y, z]] = [shooter.position, runner.position];
    const direction = [x - origin[0], 0, z - origin[2]];
    await game.play(1, []);
    game.move(runner, [x, y, z + 2], 0);
    await game.play(1.1, []);
    runner.health = 1;
    for (const time of [1.25, 1.5]) {
        game.shoot(shooter, origin, direction, 1);
        await game.play(time, []);
        assert.deepEqual([shooter.hits, runner.health, runner.spawnEpoch], [1, 4, 1]);
    }
});

test("a player who leaves before its first frame leaves no body", async () => {
    const game = await newGame();
    const player = game.join("gone");
    game.move(player, [0, 1, 0], 0);
    game.leave(player);
    await game.play(1, []);
    assert.equal((await server.call("GET /v1/worlds/arena")).bodies.length, 1);
});
