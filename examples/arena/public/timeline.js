// Other players are shown a little in the past, between two frames, so that they move smoothly.
// Each shot names that time, and collided rewinds the world to it.
import { mix } from "./vector.js";

/** @import { Figure, Frame, Thing } from "./messages.js" */

const SECONDS_BEHIND = 0.1;
const FRAMES_KEPT = 30;

/**
 * Places all that the newest list holds between the first two lists. One that has only just
 * appeared or respawned waits where it was first told, so it neither shows late nor glides in.
 * @template {Thing & {spawnEpoch?: number}} T
 * @param {T[][]} lists Oldest first.
 * @param {number} fraction
 * @returns {T[]}
 */
function interpolate(lists, fraction) {
    return lists[lists.length - 1].map((newest) => {
        /** @param {T} other */
        const isSame = (other) => other.id === newest.id && other.spawnEpoch === newest.spawnEpoch;
        const places = lists.map((list) => list.find(isSame)?.position);
        const from = places.find(Boolean) ?? newest.position;
        return { ...newest, position: mix(from, places[1] ?? from, fraction) };
    });
}

export class Timeline {
    /** @type {Frame[]} */
    #frames = [];
    /** The server's clock less ours, smoothed. */
    #offset = 0;

    /** @type {(frame: Frame, now: number) => void} */
    add(frame, now) {
        const error = frame.time - now - this.#offset;
        this.#offset += this.#frames.length === 0 ? error : error / 10;
        this.#frames = [...this.#frames.slice(-FRAMES_KEPT), frame];
    }

    /**
     * Needs one frame at least.
     * @type {(now: number) => {time: number, others: Figure[], grenades: Thing[]}}
     */
    shown(now) {
        const wanted = now + this.#offset - SECONDS_BEHIND;
        const start = this.#frames.findLastIndex((frame) => frame.time <= wanted);
        const frames = this.#frames.slice(Math.max(start, 0));
        const [before, after = before] = frames;
        const time = Math.min(Math.max(wanted, before.time), after.time);
        const fraction = (time - before.time) / (after.time - before.time || 1);
        const others = frames.map((frame) => frame.others);
        const grenades = frames.map((frame) => frame.grenades);
        return {
            time,
            others: interpolate(others, fraction),
            grenades: interpolate(grenades, fraction),
        };
    }
}
