// Other players are shown a little in the past, between two frames, so that they move smoothly.
// Each shot names that time, and collided rewinds the world to it.
import { mix } from "./vector.js";

/** @import { Frame, Player } from "./messages.js" */

const SECONDS_BEHIND = 0.1;
const FRAMES_KEPT = 30;

export class Timeline {
    /** @type {Frame[]} */
    #frames = [];
    /** The server's clock less ours, smoothed. */
    #offset = 0;

    /** @param {Frame} frame */
    add(frame) {
        const error = frame.time - performance.now() / 1000 - this.#offset;
        this.#offset += this.#frames.length === 0 ? error : error / 10;
        this.#frames = [...this.#frames.slice(-FRAMES_KEPT), frame];
    }

    /** @returns {{time: number, players: Player[]}} */
    shown() {
        const time = performance.now() / 1000 + this.#offset - SECONDS_BEHIND;
        const next = this.#frames.findIndex((frame) => frame.time > time);
        if (next < 1) {
            return this.#frames.at(next) ?? { time, players: [] };
        }
        const [before, after] = this.#frames.slice(next - 1);
        const fraction = (time - before.time) / (after.time - before.time);
        const players = before.players.map((player) => {
            const later = after.players.find(({ id }) => id === player.id);
            const to = later?.spawnEpoch === player.spawnEpoch ? later.position : player.position;
            return { ...player, position: mix(player.position, to, fraction) };
        });
        return { time, players };
    }
}
