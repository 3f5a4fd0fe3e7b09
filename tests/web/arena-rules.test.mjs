// The example game's rules against the real server, on a simulated clock.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Bot } from "../../examples/arena/bot.js";
import { muzzleOf } from "../../examples/arena/public/movement.js";
import { Timeline } from "../../examples/arena/public/timeline.js";
import { distance, subtract } from "../../examples/arena/public/vector.js";
import { Match, seededRandom } from "./support/arena.mjs";
import { startServer } from "./support/server.mjs";

/** @import { Frame } from "../../examples/arena/public/messages.js" */
/** @import { Visitor } from "./support/arena.mjs" */

const server = await startServer();
after(() => server.stop());
const newMatch = () => Match.create(server.url);

const [NORTH, SOUTH, EAST, STILL] = [
    [0, 0, -1],
    [0, 0, 1],
    [1, 0, 0],
    [0, 0, 0],
];
/** The east block stands between these two. */
const [BEFORE_BLOCK, BEHIND_BLOCK] = [
    [4, 0.9, 0],
    [12.375, 0.9, 0],
];

/** @param {Visitor} visitor */
const known = ({ frame }) => frame.others.map(({ id }) => id);

/** @type {(visitor: Visitor, target: number[], origin?: number[]) => void} */
function shootAt({ match, player }, target, origin = muzzleOf(player.position)) {
    match.game.shoot(player, origin, subtract(target, origin), match.game.time);
}

test("bots climb, fight and respawn through uneven frames, and are never refused", async () => {
    const [{ game, world }, random] = [await newMatch(), seededRandom(1)];
    const bots = [1, 2, 3, 4, 5, 6].map((number) => new Bot(game, world, `bot ${number}`, random));
    const feats = new Set();
    for (let time = 0; time < 40; time += 0.03 + 0.3 * random() ** 3) {
        bots.forEach((bot) => bot.playUntil(time));
        await game.play(time);
        for (const { position, spawnEpoch } of game.players.values()) {
            feats.add(position[1] > 2.8 && position[2] < -13 && "platform");
            feats.add(position[1] > 4.3 && position[0] < -7 && "ladder");
            feats.add(spawnEpoch > 0 && "respawn");
        }
        feats.add(game.grenades.live.length > 0 && "grenade");
    }
    assert.deepEqual(feats, new Set([false, "platform", "ladder", "respawn", "grenade"]));
    for (const { recent } of (await server.call("GET /v1/worlds/arena/conduct")).movers) {
        assert.deepEqual(recent, []);
    }
});

test("a shot hits a player where the shooter saw it, but not in its next life", async () => {
    const { game } = await newMatch();
    const [shooter, runner] = [game.join("shooter"), game.join("runner")];
    const [origin, [x, y, z]] = [shooter.position, runner.position];
    const direction = [x - origin[0], 0, z - origin[2]];
    await game.play(1);
    game.move(runner, [x, y, z + 2], 0);
    await game.play(1.1);
    runner.health = 1;
    for (const time of [1.25, 1.5]) {
        game.shoot(shooter, origin, direction, 1);
        await game.play(time);
    }
    assert.deepEqual([shooter.hits, runner.health, runner.spawnEpoch], [1, 4, 1]);
});

test("a player who leaves before its first frame leaves no body", async () => {
    const match = await newMatch();
    const { player } = match.addViewer("gone", BEFORE_BLOCK);
    match.game.move(player, [0, 1, 0], 0);
    match.game.leave(player);
    await match.game.play(1);
    const { bodies } = await server.call("GET /v1/worlds/arena");
    assert.deepEqual(bodies, match.game.level.world.bodies);
});

test("nothing that a hidden player does puts its place in another's frames", async () => {
    const match = await newMatch();
    const [ann, bob] = [match.addViewer("ann", BEFORE_BLOCK), match.addViewer("bob", BEHIND_BLOCK)];
    const witness = match.addViewer("witness", [18, 0.9, 0]);
    await match.playFor(0.1);
    shootAt(bob, [12.375, 1.3, 20]);
    match.game.move(bob.player, [9, 0.9, 0], 0);
    await match.playFor(0.3);
    shootAt(bob, witness.player.position);
    await match.playFor(0.1);

    assert.deepEqual([known(witness), witness.heard("tracer").length], [["bob"], 2]);
    for (const { others, grenades, news, scores } of ann.frames) {
        assert.deepEqual([others, grenades, news], [[], [], []]);
        assert.deepEqual(Object.keys(scores[1]), ["id", "hits", "offences"]);
    }
    assert.equal(ann.frame.scores[1].hits, 1);
    assert.doesNotMatch(JSON.stringify([ann.frames, match.game.level]), /12\.375/);
});

test("a seen player's shot is not shown if it ends on a hidden one", async () => {
    const match = await newMatch();
    const [ann, bob] = [match.addViewer("ann", BEFORE_BLOCK), match.addViewer("bob", BEHIND_BLOCK)];
    const shooter = match.addViewer("shooter", [8, 0.9, 18]);
    await match.playFor(0.1);
    shootAt(shooter, BEHIND_BLOCK);
    await match.playFor(0.1);
    assert.deepEqual([known(ann), ann.heard("tracer")], [["shooter"], []]);
    assert.equal(bob.heard("hit")[0].attacker, "shooter");
});

test("a respawn out of sight is not told to those who saw the death", async () => {
    const match = await newMatch();
    const ann = match.addViewer("ann", BEHIND_BLOCK);
    const bob = match.addViewer("bob", [16, 0.9, 0]);
    bob.player.health = 1;
    await match.playFor(0.1);
    shootAt(ann, bob.player.position);
    await match.playFor(0.1);
    assert.equal(bob.player.health, 4);
    assert.deepEqual(
        ann.heard("tracer").map(({ hit }) => hit),
        [true],
    );
    assert.ok(ann.frames.every(({ others }) => others.every(({ spawnEpoch }) => spawnEpoch === 0)));
});

test("one who runs round a corner knows of the other a round trip before seeing it", async () => {
    const match = await newMatch();
    const [ann, bob] = [
        match.addViewer("ann", [6.5, 0.9, 0]),
        match.addViewer("bob", [18, 0.9, 3]),
    ];
    ann.controls = () => ({ run: SOUTH });
    const isInView = () => {
        const ray = { origin: muzzleOf(ann.runner.position), to: [18, 1.3, 3.4] };
        return !match.world.raycast({ ...ray, layers: ["level"] }).hit;
    };
    while (!isInView()) {
        await match.playAt(match.game.time + 1 / 30);
    }
    const told = ann.frames.filter(({ others }) => others.length > 0);
    assert.ok(told.length < ann.frames.length, "Bob was hidden at first");
    assert.ok(match.game.time - told[0].time >= 0.16);
    assert.deepEqual(known(bob), ["ann"]);

    ann.controls = () => ({ run: ann.runner.position[2] > 0 ? NORTH : STILL });
    await match.playFor(1.2);
    assert.deepEqual(known(ann), []);
});

test("the timeline shows a newcomer at once, and glides across no gap or respawn", () => {
    const timeline = new Timeline();
    /** @type {(time: number, x?: number, spawnEpoch?: number) => number | undefined} */
    function shownAfter(time, x, spawnEpoch = 0) {
        const others = x === undefined ? [] : [{ id: "bob", position: [x, 0, 0], spawnEpoch }];
        timeline.add(/** @type {Frame} */ (Object({ time, others, grenades: [] })), time);
        const shown = timeline.shown(time).others[0];
        return shown && Number(shown.position[0].toFixed(6));
    }
    const shown = [[0], [0.2, 1], [0.4, 3], [0.6], [0.8, 9], [1, 20, 1]].map(([time, x, life]) =>
        shownAfter(time, x, life),
    );
    assert.deepEqual(shown, [undefined, 1, 2, undefined, 9, 20]);
});

test("a grenade flies over a block, and hurts only those whom its blast reaches", async () => {
    const match = await newMatch();
    const ann = match.addViewer("ann", [2, 0.9, 0]);
    const [bob, far] = [match.addViewer("bob", [13, 0.9, 0]), match.addViewer("far", [19, 0.9, 0])];
    await match.playFor(0.1);
    match.game.grenades.throw(ann.player, [12, 0, 0]);
    match.game.grenades.throw(ann.player, [12, 0, 0]);
    await match.playFor(2);

    const [blast, ...more] = ann.heard("blast");
    assert.ok(distance(blast.position, [13, 0, 0]) < 2, String(blast.position));
    assert.deepEqual([more, bob.heard("blast")], [[], [blast]]);
    assert.deepEqual(
        [ann, bob, far].map(({ player }) => player.health),
        [4, 2, 4],
    );
    const [first] = bob.frames.flatMap(({ grenades }) => grenades);
    assert.ok(first.position[1] > 3.3, "Bob hears of it only once it is over the block");
    const { bodies } = await server.call("GET /v1/worlds/arena");
    assert.doesNotMatch(JSON.stringify(bodies), /grenade/);
});

test("a grenade bounces off a block, which shields from its blast", async () => {
    const match = await newMatch();
    const [ann, bob] = [
        match.addViewer("ann", [6.5, 0.9, 0]),
        match.addViewer("bob", [9.5, 0.9, 0]),
    ];
    await match.playFor(0.1);
    match.game.grenades.throw(ann.player, [NaN, 0, Infinity]);
    assert.deepEqual(match.game.grenades.live, []);
    match.game.grenades.throw(ann.player, [8.5, 0, 0]);
    await match.playFor(2);
    assert.ok(distance(ann.heard("blast")[0].position, bob.player.position) < 3.4);
    assert.deepEqual([ann.player.health, ann.player.hits, ann.heard("correction")], [2, 0, []]);
    assert.deepEqual([bob.player.health, bob.heard("blast")], [4, []]);
});

test("a player climbs the ladder, hangs on it and gets off at the top", async () => {
    const match = await newMatch();
    const ann = match.addViewer("ann", [-8, 0.9, 4.6]);
    ann.controls = () => ({ run: NORTH });
    await match.playFor(0.6);
    ann.controls = () => ({ run: STILL });
    await match.playFor(3);
    assert.ok(Math.abs(ann.player.position[1] - 2.8) < 0.3, String(ann.player.position));
    ann.controls = () => ({ run: NORTH });
    await match.playFor(1.5);
    assert.deepEqual([ann.player.position[1].toFixed(2), ann.heard("correction")], ["4.40", []]);
});

test("climbing beside the ladder is an offence", async () => {
    const match = await newMatch();
    const ann = match.addViewer("ann", [8, 0.9, 4.4]);
    ann.controls = () => {
        Object.assign(ann.runner, { rise: 3, grounded: false });
        return { run: NORTH };
    };
    await match.playFor(1.5);
    assert.deepEqual(ann.heard("correction")[0], {
        type: "correction",
        reason: "airborne",
        late: false,
    });
});

test("a stall on the network is late and no offence, but a speed cheat is one", async () => {
    const match = await newMatch();
    const [ann, bob] = [
        match.addViewer("ann", [-15, 0.9, 17]),
        match.addViewer("bob", [-15, 0.9, 18]),
    ];
    ann.controls = () => ({ run: EAST });
    bob.controls = () => ({ run: EAST, speed: 18 });
    await match.playFor(0.5);
    ann.isStalled = true;
    await match.playFor(1.5);
    ann.isStalled = false;
    await match.playFor(0.5);
    assert.deepEqual(ann.heard("correction"), [
        { type: "correction", reason: "too_fast", late: true },
    ]);
    assert.deepEqual([ann.player.offences, bob.player.offences > 1], [0, true]);
});

test("a pause of the game server corrects no one", async () => {
    const match = await newMatch();
    const ann = match.addViewer("ann", [-15, 0.9, 17]);
    ann.controls = () => ({ run: EAST, jump: true });
    await match.playFor(0.5);
    ann.isStalled = true;
    for (let time = 0.5; time < 3.5; time += 0.1) {
        ann.playUntil(time);
    }
    // The timer of the next frame may fire before the backlog is read.
    await match.playAt(3.5);
    ann.isStalled = false;
    await match.playFor(1);
    assert.deepEqual(ann.heard("correction"), []);
    assert.ok(ann.player.position[0] > 11);
});

test("a refused shot hurts no one, and only its shooter is told why", async () => {
    const match = await newMatch();
    const [ann, bob] = [match.addViewer("ann", BEFORE_BLOCK), match.addViewer("bob", BEHIND_BLOCK)];
    await match.playFor(1);
    shootAt(ann, BEHIND_BLOCK, [10, 1.3, 0]);
    shootAt(ann, BEHIND_BLOCK);
    await match.playFor(0.3);
    shootAt(ann, [NaN, 0, 0]);
    await match.playFor(0.1);
    const reasons = ann.heard("refusal").map(({ reason }) => reason);
    assert.deepEqual(reasons, ["reloading", "bad_origin", "invalid"]);
    assert.deepEqual([bob.player.health, bob.frames.flatMap(({ news }) => news)], [4, []]);
});
