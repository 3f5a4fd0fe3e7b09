// Plays the example game against the real server with no browser, on a simulated clock.
import { createClient } from "../../../api/client/dist/index.js";
import { Game } from "../../../examples/arena/game.js";
import { createLevel } from "../../../examples/arena/level.js";
import {
    catchUp,
    createLocalWorld,
    runnerAt,
    step,
} from "../../../examples/arena/public/movement.js";

/** @import { Frame, News } from "../../../examples/arena/public/messages.js" */
/** @import { Input } from "../../../examples/arena/public/movement.js" */
/** @import { Vector } from "../../../examples/arena/public/vector.js" */

/** @param {number} seed */
export function seededRandom(seed) {
    return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** A player who moves as the page does, and keeps what it is sent. */
export class Visitor {
    /** @type {() => Input} */
    controls = () => ({ run: [0, 0, 0] });
    /** @type {Frame[]} */
    frames = [];
    /** While this is set, moves wait in `#unsent`. */
    isStalled = false;
    /** @type {[Vector, number][]} */
    #unsent = [];
    #epoch = 0;

    /**
     * @param {Match} match
     * @param {string} id
     */
    constructor(match, id) {
        this.match = match;
        this.player = match.game.join(id);
        this.runner = runnerAt(this.player.position, match.game.time);
    }

    get frame() {
        return this.frames[this.frames.length - 1];
    }

    /**
     * @template {News["type"]} T
     * @param {T} type
     */
    heard(type) {
        const news = this.frames.flatMap((frame) => frame.news);
        return /** @type {Extract<News, {type: T}>[]} */ (
            news.filter((item) => item.type === type)
        );
    }

    /** @param {Vector} position */
    teleport(position) {
        this.match.game.pending.upsert.push({ id: this.player.id, position, teleport: true });
        this.player.position = position;
        this.player.epoch++;
    }

    /** @param {number} time */
    playUntil(time) {
        const { game, world } = this.match;
        if (this.player.epoch > this.#epoch) {
            this.#epoch = this.player.epoch;
            this.runner = runnerAt(this.player.position, this.runner.time);
        }
        catchUp(this.runner, world, time, () => {
            step(this.runner, world, this.controls());
            this.#unsent.push([this.runner.position, this.#epoch]);
        });
        for (const [to, epoch] of this.isStalled ? [] : this.#unsent.splice(0)) {
            game.move(this.player, to, epoch);
        }
    }
}

export class Match {
    /** @type {Visitor[]} */
    visitors = [];

    /** @param {string} url */
    static async create(url) {
        const collided = createClient({ url });
        const level = await createLevel(collided);
        return new Match(new Game(collided, level), await createLocalWorld(level));
    }

    /**
     * @param {Game} game
     * @param {import("collided-client/local").LocalWorld} world
     */
    constructor(game, world) {
        this.game = game;
        this.world = world;
    }

    /**
     * Adds one who is sent no frames.
     * @param {string} id
     */
    add(id) {
        const visitor = new Visitor(this, id);
        this.visitors.push(visitor);
        return visitor;
    }

    /** @type {(id: string, position: Vector) => Visitor} */
    addViewer(id, position) {
        const visitor = this.add(id);
        this.game.sight.addViewer(id);
        visitor.teleport(position);
        return visitor;
    }

    /**
     * Plays one frame.
     * @param {number} time
     */
    async playAt(time) {
        this.visitors.forEach((visitor) => visitor.playUntil(time));
        for (const [id, frame] of await this.game.play(time)) {
            this.visitors.find(({ player }) => player.id === id)?.frames.push(frame);
        }
    }

    /** @param {number} seconds */
    async playFor(seconds) {
        for (let frame = 0; frame < seconds * 30; frame++) {
            await this.playAt(this.game.time + 1 / 30);
        }
    }
}
