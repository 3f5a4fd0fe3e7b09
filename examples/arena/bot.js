// A bot plays by a player's rules: it runs the same physics, and its moves are judged as claims.
import { catchUp, muzzleOf, RUN_SPEED, runnerAt, step, STEP_SECONDS } from "./public/movement.js";
import { add, distance, subtract } from "./public/vector.js";

/** @import { LocalWorld } from "collided-client/local" */
/** @import { Game } from "./game.js" */

/** As [x, z]: over the platform, round by the crates, up the ladder and off its block. */
const TOUR = [
    [-15, -17],
    [0, -17],
    [12, -17],
    [13, -4],
    [14, 5],
    [10, 14],
    [17, 14],
    [0, 17],
    [0, 7],
    [-8, 5.5],
    [-8, -2],
    [-15, 2],
];
const SECONDS_BETWEEN_SHOTS = 1.2;
const SHARE_OF_GRENADES = 0.2;
/** A bot throws no grenade while one who has never fired is this near to it or its target. */
const BYSTANDER_DISTANCE = 8;

export class Bot {
    #epoch = 0;
    #goal;
    #secondsOnLeg = 0;
    #urgeToJump = 0;
    #nextAttack;

    /**
     * @param {Game} game
     * @param {LocalWorld} world All bots can share one.
     * @param {string} id
     * @param {() => number} random
     */
    constructor(game, world, id, random = Math.random) {
        this.game = game;
        this.world = world;
        this.random = random;
        this.player = game.join(id);
        this.runner = runnerAt(this.player.position, 0);
        // Bots start at different places of the tour, and armed, so that they fight each other.
        this.#goal = (5 * game.players.size) % TOUR.length;
        this.player.lastShot = 0;
        this.#nextAttack = SECONDS_BETWEEN_SHOTS * (1 + random());
    }

    /** @param {number} time */
    playUntil(time) {
        if (this.player.epoch > this.#epoch) {
            this.#epoch = this.player.epoch;
            this.runner = runnerAt(this.player.position, this.runner.time);
        }
        catchUp(this.runner, this.world, time, () => this.#step());
        // The dead are teleported before the tick's shots are judged.
        if (time >= this.#nextAttack && this.player.health > 0) {
            this.#nextAttack = time + SECONDS_BETWEEN_SHOTS;
            this.#attack(time);
        }
    }

    /**
     * Attacks the nearest rival in view. One who has never fired is left in peace.
     * @param {number} time
     */
    #attack(time) {
        const origin = muzzleOf(this.runner.position);
        const rival = [...this.game.players.values()]
            .filter((other) => other !== this.player && other.lastShot !== null)
            .map(({ position }) => position)
            .sort((a, b) => distance(a, origin) - distance(b, origin))
            .find((to) => !this.world.raycast({ origin, to, any: true, layers: ["level"] }).hit);
        if (!rival) {
            return;
        }
        const aim = add(rival, [this.random() - 0.5, 0, this.random() - 0.5], 3);
        if (
            this.random() < SHARE_OF_GRENADES &&
            ![origin, aim].some((place) => this.#hasBystander(place))
        ) {
            this.game.grenades.throw(this.player, aim);
        } else {
            this.game.shoot(this.player, origin, subtract(aim, origin), time);
        }
    }

    /** @param {number[]} place */
    #hasBystander(place) {
        return [...this.game.players.values()].some(
            ({ lastShot, position }) =>
                lastShot === null && distance(position, place) < BYSTANDER_DISTANCE,
        );
    }

    #step() {
        const from = this.runner.position;
        const jump = this.random() < this.#urgeToJump;
        step(this.runner, this.world, { run: this.#heading(), jump });
        this.game.move(this.player, this.runner.position, this.#epoch);
        const isHeldUp = distance(from, this.runner.position) < (RUN_SPEED * STEP_SECONDS) / 4;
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
