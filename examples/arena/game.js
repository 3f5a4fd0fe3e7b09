// The authoritative game. It believes nothing that players say: it gathers their moves and shots,
// has collided judge them in one call a frame, and acts on the verdicts.
import { Grenades } from "./grenades.js";
import { WORLD } from "./level.js";
import { HEIGHT, PLAYER_BODY, RELOAD_SECONDS } from "./public/movement.js";
import { add, unit } from "./public/vector.js";
import { Sight } from "./sight.js";

/** @import { Client, Schemas } from "collided-client" */
/** @import { Frame, Level, Player } from "./public/messages.js" */
/** @import { Vector } from "./public/vector.js" */
/** @typedef {Schemas["Shot"] & {origin: Vector, direction: Vector}} Shot */

const FULL_HEALTH = 4;
const GUN = { max_distance: 60, layers: ["level", "players"] };
/** A longer gap between two frames means that this server stood still. */
const LONGEST_FRAME_SECONDS = 0.25;

/** @returns {{remove: string[], upsert: Schemas["Upsert"][], moves: Schemas["Claim"][], shots: Shot[]}} */
const nothingPending = () => ({ remove: [], upsert: [], moves: [], shots: [] });

export class Game {
    /** @type {Map<string, Player>} */
    players = new Map();
    /** What the next tick will carry. */
    pending = nothingPending();
    sight = new Sight();
    grenades = new Grenades(this);
    time = 0;
    #tick = 0;
    #spawns = 0;

    /**
     * @param {Client} collided
     * @param {Level} level
     */
    constructor(collided, level) {
        this.collided = collided;
        this.level = level;
    }

    /** @type {(id: string) => Player} */
    join(id) {
        const position = this.#nextSpawn();
        const tally = { health: FULL_HEALTH, hits: 0, offences: 0, lastShot: null, nextThrow: 0 };
        const player = { id, position, epoch: 0, spawnEpoch: 0, ...tally };
        this.players.set(id, player);
        this.pending.upsert.push({ id, position, ...PLAYER_BODY });
        return player;
    }

    /** @param {Player} player */
    leave({ id }) {
        this.players.delete(id);
        this.sight.removeViewer(id);
        this.pending.remove.push(id);
        this.pending.upsert = this.pending.upsert.filter((body) => body.id !== id);
    }

    /** @type {(player: Player, to: Vector, epoch: number) => void} */
    move(player, to, epoch) {
        this.pending.moves.push({ body: player.id, to, epoch });
    }

    /** @type {(player: Player, origin: Vector, direction: Vector, at: number) => void} */
    shoot(player, origin, direction, at) {
        // Half the reload, since the network may bring two honest shots closer together.
        if (player.lastShot !== null && this.time - player.lastShot < RELOAD_SECONDS / 2) {
            this.sight.tell([player.id], { type: "refusal", reason: "reloading" });
            return;
        }
        player.lastShot = this.time;
        this.pending.shots.push({ shooter: player.id, origin, direction, at, ...GUN });
    }

    /** @type {(victim: Player, attacker: Player, damage: number, rewind?: number) => void} */
    hurt(victim, attacker, damage, rewind) {
        victim.health = Math.max(victim.health - damage, 0);
        attacker.hits += victim === attacker ? 0 : 1;
        const ids = { victim: victim.id, attacker: attacker.id };
        this.sight.tell([victim.id, attacker.id], { type: "hit", ...ids, rewind });
    }

    /**
     * Plays one frame, and gives what to send to each viewer.
     * @type {(time: number) => Promise<Map<string, Frame>>}
     */
    async play(time) {
        const seconds = time - this.time;
        this.time = time;
        this.#respawnTheDead();
        const queries = [this.sight.query(), ...this.grenades.queries(seconds)];
        const sent = this.pending;
        this.pending = nothingPending();
        const paused = seconds > LONGEST_FRAME_SECONDS ? seconds : 0;
        const clock = { instance: this.level.world.instance, tick: ++this.#tick, time, paused };

        const reply = await this.collided.tick(WORLD, { ...clock, ...sent, queries });

        const [sightings, ...flights] = reply.results;
        this.sight.settle(sightings, time);
        reply.moves.forEach((verdict) => this.#settleMove(verdict));
        reply.shots.forEach((verdict, index) => this.#settleShot(sent.shots[index], verdict));
        this.grenades.settle(flights, seconds);
        return this.sight.takeFrames(time, [...this.players.values()], this.grenades.live);
    }

    /** @param {Schemas["TickResult"]["moves"][number]} verdict */
    #settleMove(verdict) {
        // A stale claim left its player before news of a correction came, so it is no offence.
        if ("error" in verdict || verdict.reason === "stale") {
            return;
        }
        const player = this.players.get(verdict.body);
        if (!player) {
            return;
        }
        player.position = verdict.position;
        player.epoch = verdict.epoch;
        if (verdict.reason) {
            // Nor is a late one, which a stall on the network explains.
            const { reason, late = false } = verdict;
            player.offences += late ? 0 : 1;
            this.sight.tell([player.id], { type: "correction", reason, late });
        }
    }

    /** @type {(shot: Shot, verdict: Schemas["TickResult"]["shots"][number]) => void} */
    #settleShot(shot, verdict) {
        const shooter = this.players.get(String(shot.shooter));
        if (!shooter) {
            return;
        }
        if ("error" in verdict || !verdict.accepted) {
            this.sight.tell([shooter.id], { type: "refusal", reason: String(verdict.reason) });
            return;
        }
        const struck = this.players.get(verdict.body ?? "");
        // The shot was tested in the past, where it may have met a player's previous life.
        if (struck && (verdict.epoch ?? 0) >= struck.spawnEpoch) {
            this.hurt(struck, shooter, 1, this.time - verdict.at);
        }
        const to = verdict.point ?? add(shot.origin, unit(shot.direction), GUN.max_distance);
        const ends = struck ? [shooter.id, struck.id] : [shooter.id];
        this.sight.show(ends, { type: "tracer", from: shot.origin, to, hit: Boolean(struck) });
    }

    #respawnTheDead() {
        for (const player of [...this.players.values()].filter(({ health }) => health === 0)) {
            player.health = FULL_HEALTH;
            player.position = this.#nextSpawn();
            // The teleport will raise the body's epoch, which voids the moves still on their way.
            player.spawnEpoch = ++player.epoch;
            this.pending.upsert.push({ id: player.id, position: player.position, teleport: true });
            this.sight.forget(player.id);
        }
    }

    #nextSpawn() {
        const angle = 2.4 * this.#spawns++;
        return [4 * Math.cos(angle), HEIGHT / 2, 4 * Math.sin(angle)];
    }
}
