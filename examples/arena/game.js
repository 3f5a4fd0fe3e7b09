// The authoritative game. It believes nothing that players say: it gathers their moves and shots,
// has collided judge them in one call a frame, and acts on the verdicts.
import {
    GRAVITY,
    HEIGHT,
    JUMP_HEIGHT,
    RADIUS,
    RELOAD_SECONDS,
    RUN_SPEED,
} from "./public/movement.js";
import { add, unit } from "./public/vector.js";

/** @import { Client, Schemas } from "collided-client" */
/** @import { Level } from "./public/movement.js" */
/** @import { Correction, Frame, Player, Tracer } from "./public/messages.js" */
/** @import { Vector } from "./public/vector.js" */
/** @typedef {Schemas["Claim"] & {to: Vector}} Claim */
/** @typedef {Schemas["Shot"] & {origin: Vector, direction: Vector}} Shot */

const WORLD = "arena";
const FULL_HEALTH = 4;
const RANGE = 60;

/** @satisfies {Schemas["BodyPatch"]} */
const PLAYER_BODY = {
    shape: { type: "capsule", radius: RADIUS, height: HEIGHT },
    layer: "players",
    mover: { max_speed: RUN_SPEED, jump_height: JUMP_HEIGHT },
};

/** @returns {{remove: string[], upsert: Schemas["Upsert"][], moves: Claim[], shots: Shot[]}} */
const nothingPending = () => ({ remove: [], upsert: [], moves: [], shots: [] });

/**
 * Uploads the level and makes an empty world of it.
 * @param {Client} collided
 * @param {Uint8Array} levelFile
 */
export async function createGame(collided, levelFile) {
    const params = { path: { name: WORLD } };
    await collided.put("/v1/meshes/{name}", { params, body: levelFile });
    const level = await collided.get("/v1/meshes/{name}/geometry", { params });
    const { instance } = await collided.put("/v1/worlds/{name}", {
        params,
        body: {
            gravity: [0, -GRAVITY, 0],
            max_rewind: 0.6,
            durable: false,
            bodies: [{ id: "level", layer: "level", shape: { type: "mesh", mesh: WORLD } }],
        },
    });
    return new Game(collided, instance, /** @type {Level} */ (level));
}

export class Game {
    /** @type {Map<string, Player>} */
    players = new Map();
    #pending = nothingPending();
    #tick = 0;
    #time = 0;
    #spawns = 0;

    /**
     * @param {Client} collided
     * @param {string} instance
     * @param {Level} level
     */
    constructor(collided, instance, level) {
        this.collided = collided;
        this.instance = instance;
        this.level = level;
    }

    /** @type {(id: string) => Player} */
    join(id) {
        const position = this.#nextSpawn();
        const tally = { health: FULL_HEALTH, hits: 0, corrections: 0, lastShot: null };
        const player = { id, position, epoch: 0, spawnEpoch: 0, ...tally };
        this.players.set(id, player);
        this.#pending.upsert.push({ id, position, ...PLAYER_BODY });
        return player;
    }

    /** @param {Player} player */
    leave({ id }) {
        this.players.delete(id);
        this.#pending.remove.push(id);
        this.#pending.upsert = this.#pending.upsert.filter((body) => body.id !== id);
    }

    /** @type {(player: Player, to: Vector, epoch: number) => void} */
    move(player, to, epoch) {
        this.#pending.moves.push({ body: player.id, to, epoch });
    }

    /** @type {(player: Player, origin: Vector, direction: Vector, at: number) => void} */
    shoot(player, origin, direction, at) {
        // Half the reload, since the network may bring two honest shots closer together.
        if (player.lastShot === null || this.#time - player.lastShot >= RELOAD_SECONDS / 2) {
            player.lastShot = this.#time;
            this.#pending.shots.push({
                shooter: player.id,
                origin,
                direction,
                at,
                max_distance: RANGE,
            });
        }
    }

    /**
     * Plays one frame. Gives what to tell the players, and the answers to `queries`.
     * @param {number} time
     * @param {Schemas["WorldQuery"][]} queries
     * @returns {Promise<{frame: Frame, results: Schemas["WorldResult"][]}>}
     */
    async play(time, queries) {
        const sent = this.#pending;
        this.#pending = nothingPending();
        this.#time = time;
        const clock = { instance: this.instance, tick: ++this.#tick, time };

        const reply = await this.collided.tick(WORLD, { ...clock, ...sent, queries });

        const corrections = reply.moves.flatMap((verdict, index) =>
            this.#settleMove(sent.moves[index], verdict),
        );
        const tracers = reply.shots.flatMap((verdict, index) =>
            this.#settleShot(sent.shots[index], verdict),
        );
        const players = [...this.players.values()];
        return {
            frame: { type: "frame", time, players, corrections, tracers },
            results: reply.results,
        };
    }

    /** @type {(claim: Claim, verdict: Schemas["TickResult"]["moves"][number]) => Correction[]} */
    #settleMove(claim, verdict) {
        const player = this.players.get(String(claim.body));
        // A stale claim left its player before news of a correction came, so it is no offence.
        if (!player || "error" in verdict || verdict.reason === "stale") {
            return [];
        }
        player.position = verdict.position;
        player.epoch = verdict.epoch;
        if (verdict.accepted) {
            return [];
        }
        player.corrections++;
        return [{ id: player.id, reason: String(verdict.reason) }];
    }

    /** @type {(shot: Shot, verdict: Schemas["TickResult"]["shots"][number]) => Tracer[]} */
    #settleShot(shot, verdict) {
        const shooter = this.players.get(String(shot.shooter));
        if (!shooter || "error" in verdict || !verdict.accepted) {
            return [];
        }
        const struck = this.players.get(verdict.body ?? "");
        // The shot was tested in the past, where it may have met a player's previous life.
        const victim = struck && (verdict.epoch ?? 0) >= struck.spawnEpoch ? struck : undefined;
        if (victim) {
            shooter.hits++;
            this.#hurt(victim);
        }
        const to = verdict.point ?? add(shot.origin, unit(shot.direction), RANGE);
        const rewind = this.#time - verdict.at;
        return [{ shooter: shooter.id, from: shot.origin, to, victim: victim?.id, rewind }];
    }

    /** @param {Player} player */
    #hurt(player) {
        player.health--;
        if (player.health === 0) {
            player.health = FULL_HEALTH;
            player.position = this.#nextSpawn();
            // The teleport will raise the body's epoch, which voids the moves still on their way.
            player.spawnEpoch = ++player.epoch;
            this.#pending.upsert.push({ id: player.id, position: player.position, teleport: true });
        }
    }

    #nextSpawn() {
        const angle = 2.4 * this.#spawns++;
        return [4 * Math.cos(angle), HEIGHT / 2, 4 * Math.sin(angle)];
    }
}
