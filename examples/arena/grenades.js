// Grenades, which the server alone moves. Each costs one query a tick: a `trajectory` while its
// fuse burns, and then a `visible` for whom the blast reaches.
import {
    BLAST_RADIUS,
    GRAVITY,
    GRENADE_RADIUS,
    muzzleOf,
    THROW_SECONDS,
} from "./public/movement.js";
import { add, distance, subtract, unit } from "./public/vector.js";

/** @import { Schemas } from "collided-client" */
/** @import { Game } from "./game.js" */
/** @import { Player, Thing } from "./public/messages.js" */
/** @import { Vector } from "./public/vector.js" */
/** @typedef {Thing & {velocity: Vector, fuse: number, thrower: Player}} Grenade */

const FUSE_SECONDS = 1.8;
const FLIGHT_SECONDS = 1.3;
const LONGEST_THROW = 14;
const DAMAGE = 2;
const BOUNCING = { radius: GRENADE_RADIUS, max_bounces: 16, restitution: 0.3, friction: 0.7 };

/**
 * It is a body so that `visible` can say who sees it. Its layer stops no player and no shot.
 * @satisfies {Schemas["BodyPatch"]}
 */
const BODY = { shape: { type: "sphere", radius: GRENADE_RADIUS }, layer: "grenades" };

/** @type {(from: Vector, target: Vector) => Vector} */
function velocityToReach(from, target) {
    const length = Math.min(distance(from, target), LONGEST_THROW);
    const lift = [0, (GRAVITY * FLIGHT_SECONDS) / 2, 0];
    return add(lift, unit(subtract(target, from)), length / FLIGHT_SECONDS);
}

export class Grenades {
    /** @type {Grenade[]} */
    live = [];
    #thrown = 0;

    /** @param {Game} game */
    constructor(game) {
        this.game = game;
    }

    /**
     * It leaves from where the server has the thrower, so the client chooses only the target.
     * @type {(thrower: Player, target: Vector) => void}
     */
    throw(thrower, target) {
        const position = muzzleOf(thrower.position);
        const velocity = velocityToReach(position, target);
        if (this.game.time < thrower.nextThrow || !velocity.every(Number.isFinite)) {
            return;
        }
        // Half the wait, since the network may bring two honest throws closer together.
        thrower.nextThrow = this.game.time + THROW_SECONDS / 2;
        const id = `grenade ${++this.#thrown}`;
        this.live.push({ id, position, velocity, fuse: FUSE_SECONDS, thrower });
        this.game.pending.upsert.push({ id, position, ...BODY });
    }

    /** @type {(seconds: number) => Schemas["WorldQuery"][]} */
    queries(seconds) {
        // Only the level counts, since a bounce off a hidden player would give it away.
        const layers = ["level"];
        return this.live.map(({ id, position, velocity, fuse }) => {
            if (fuse <= 0) {
                const reach = { among: ["players"], max_distance: BLAST_RADIUS };
                return { op: "visible", viewers: [id], layers, ...reach };
            }
            const flight = { origin: position, velocity, seconds: Math.min(seconds, fuse) };
            return { op: "trajectory", layers, ...flight, ...BOUNCING };
        });
    }

    /**
     * Any that were thrown during the tick are last in `live`, and have no result yet.
     * @type {(results: Schemas["WorldResult"][], seconds: number) => void}
     */
    settle(results, seconds) {
        for (const [index, grenade] of this.live.slice(0, results.length).entries()) {
            const result = results[index];
            this.game.sight.reveal(grenade.thrower.id, grenade.id, this.game.time);
            if ("viewers" in result) {
                this.#explode(grenade, result.viewers[0].sees);
            } else if ("bounces" in result) {
                grenade.position = result.position;
                grenade.velocity = result.velocity;
                grenade.fuse -= seconds;
                this.game.pending.upsert.push({ id: grenade.id, position: grenade.position });
            } else {
                throw new Error(`A grenade's query failed: ${JSON.stringify(result)}`);
            }
        }
    }

    /** @type {(grenade: Grenade, reached: string[]) => void} */
    #explode(grenade, reached) {
        this.live = this.live.filter((other) => other !== grenade);
        this.game.pending.remove.push(grenade.id);
        this.game.sight.show([grenade.id], { type: "blast", position: grenade.position });
        for (const victim of reached.flatMap((id) => this.game.players.get(id) ?? [])) {
            this.game.hurt(victim, grenade.thrower, DAMAGE);
        }
    }
}
