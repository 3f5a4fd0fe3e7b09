// A bot plays by a player's rules: it runs the same physics, and its moves are judged as claims.
import {
    catchUp,
    facesOf,
    muzzleOf,
    RUN_SPEED,
    runnerAt,
    step,
    STEP_SECONDS,
} from "./public/movement.js";
import { add, distance, subtract } from "./public/vector.js";

/** @import { Schemas } from "collided-client" */
/** @import { Game } from "./game.js" */

/** As [x, z]: up the ramp, over the platform, down the stairs and round by the crates. */
const TOUR = [
    [-15, -17],
    [0, -17],
    [12, -17],
    [5, -4],
    [14, 5],
    [10, 14],
    [17, 14],
    [0, 17],
    [0, 7],
    [-12, 15],
    [-15, 2],
    [-4, -3],
];
const SECONDS_BETWEEN_SHOTS = 1.2;

export class Bot {
    #epoch = 0;
    #goal;
    #secondsOnLeg = 0;
    #urgeToJump = 0;
    #aim = [0, 0, 0];

    /**
     * @param {Game} game
     * @param {string} id
     * @param {() => number} random
     */
    constructor(game, id, random = Math.random) {
        this.game = game;
        this.random = random;
        this.player = game.join(id);
        this.faces = facesOf(game.level);
        this.runner = runnerAt(this.player.position, 0);
        // Bots start at different places of the tour, and armed, so that they fight each other.
        this.#goal = (5 * game.players.size) % TOUR.length;
        this.player.lastShot = random();
    }

    /** @param {number} time */
    runUntil(time) {
        if (this.player.epoch > this.#epoch) {
            this.#epoch = this.player.epoch;
            this.runner = runnerAt(this.player.position, this.runner.time);
        }
        catchUp(this.runner, this.faces, time, () => this.#step());
    }

    /**
     * Asks whether the level hides the nearest rival. One who has never fired is left in peace.
     * @returns {Schemas["WorldQuery"]}
     */
    look() {
        const origin = muzzleOf(this.runner.position);
        const [rival] = [...this.game.players.values()]
            .filter((other) => other !== this.player && other.lastShot !== null)
            .sort((a, b) => distance(a.position, origin) - distance(b.position, origin));
        // With no rival it looks into the floor, and so holds its fire.
        this.#aim = rival?.position ?? [0, -1, 0];
        return { op: "raycast", origin, to: this.#aim, any: true, layers: ["level"] };
    }

    /** @type {(sight: Schemas["WorldResult"], time: number) => void} */
    react(sight, time) {
        const isInView = "hit" in sight && !sight.hit;
        if (isInView && time - (this.player.lastShot ?? 0) > SECONDS_BETWEEN_SHOTS) {
            const origin = muzzleOf(this.runner.position);
            const wobble = [this.random() - 0.5, 0, this.random() - 0.5];
            this.game.shoot(this.player, origin, subtract(add(this.#aim, wobble, 3), origin), time);
        }
    }

    #step() {
        const from = this.runner.position;
        const jump = this.random() < this.#urgeToJump;
        step(this.runner, this.faces, { run: this.#heading(), jump });
        this.game.move(this.player, this.runner.position, this.#epoch);
        const isHeldUp = distance(from, this.runner.position) < (RUN_SPEED * STEP_SECONDS) / 2;
        this.#urgeToJump = isHeldUp ? 0.2 : 0.005;
    }

    #heading() {
        const [x, z] = TOUR[this.#goal];
        const heading = [x - this.runner.position[0], 0, z - this.runner.position[2]];
        this.#secondsOnLeg += STEP_SECONDS;
        if (Math.hypot(...heading) < 0.5 || this.#secondsOnLeg > 5) {
            this.#goal = (this.#goal + 1) % TOUR.length;
            this.#secondsOnLeg = 0;
        }
        return heading;
    }
}

/**
 * Plays one frame with bots, whose questions ride along in the game's one call.
 * @param {Game} game
 * @param {Bot[]} bots
 * @param {number} time
 */
export async function playWithBots(game, bots, time) {
    bots.forEach((bot) => bot.runUntil(time));
    const { frame, results } = await game.play(
        time,
        bots.map((bot) => bot.look()),
    );
    bots.forEach((bot, index) => bot.react(results[index], time));
    return frame;
}
