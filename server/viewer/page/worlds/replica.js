// A copy of a world, kept from its stream, with enough of its past to rewind as the server does.
import { Y_AXIS, toVector } from "../scene/space.js";
import { bodyBetween } from "./poses.js";

/** @import { Body, Move, Tick, World } from "../wire.js" */

/**
 * @typedef {object} Step What one tick or edit changed.
 * @property {number} start
 * @property {number} end
 * @property {Map<string, Body | undefined>} before
 * @property {Set<string>} sudden The bodies that did not travel to their new state.
 */

/**
 * How many claims of each body were refused. A stale one is only ignored.
 * @param {Move[]} moves
 */
function countCorrections(moves) {
    /** @type {Map<string, number>} */
    const counts = new Map();
    for (const { accepted, reason, body } of moves) {
        if (!accepted && reason !== "stale") {
            counts.set(body, (counts.get(body) ?? 0) + 1);
        }
    }
    return counts;
}

/**
 * An epoch rises with each teleport and each enforced correction, which tells the two apart.
 * @param {Body} before
 * @param {Body} after
 * @param {number} corrections
 */
function travelled(before, after, corrections) {
    return after.epoch === before.epoch + (after.mover?.enforce ? corrections : 0);
}

/** @param {Pick<World, "gravity">} world */
export function upOf({ gravity }) {
    const up = toVector(gravity).negate().normalize();
    return up.length() === 0 ? Y_AXIS : up;
}

export class Replica {
    /** @type {Step[]} Newest first. */
    #steps = [];

    /** @param {World} world */
    constructor({ bodies, ...settings }) {
        this.settings = settings;
        this.up = upOf(settings);
        this.tick = settings.tick;
        this.time = settings.time;
        /** A body is never changed in place, so a reference to one is a record of that moment. */
        this.bodies = new Map(bodies.map((body) => [body.id, body]));
    }

    /**
     * Gives what the bodies that it changed were before, by their ids.
     * @param {Tick} tick
     */
    apply(tick) {
        const ids = [...tick.remove, ...tick.upsert.map(({ id }) => id)];
        const before = new Map(ids.map((id) => [id, this.bodies.get(id)]));
        const sudden = new Set(tick.remove);
        const corrections = countCorrections(tick.moves);
        tick.remove.forEach((id) => this.bodies.delete(id));
        for (const patch of tick.upsert) {
            const old = this.bodies.get(patch.id);
            const body = { ...old, ...patch };
            this.bodies.set(body.id, body);
            if (!old || !travelled(old, body, corrections.get(body.id) ?? 0)) {
                sudden.add(body.id);
            }
        }
        this.#remember({ start: this.time, end: tick.time, before: new Map(before), sudden });
        this.tick = tick.tick;
        this.time = tick.time;
        return before;
    }

    /**
     * Whether a time is late enough to have been seen.
     * @param {number} time
     */
    reaches(time) {
        return time >= this.settings.time;
    }

    /**
     * A body as it stood then. It is the present body itself if nothing has changed since.
     * @param {string} id
     * @param {number} time
     */
    bodyAt(id, time) {
        let body = this.bodies.get(id);
        for (const { start, end, before, sudden } of this.#steps) {
            if (end <= time || !before.has(id)) {
                continue;
            }
            const earlier = before.get(id);
            if (start < time && earlier && body && !sudden.has(id)) {
                return bodyBetween(earlier, body, (time - start) / (end - start));
            }
            body = earlier;
        }
        return body;
    }

    /** @param {Step} step */
    #remember(step) {
        const horizon = step.end - this.settings.max_rewind;
        const [last, ...older] = this.#steps;
        if (last?.start === step.end) {
            // Edits while the clock stands still would otherwise pile up.
            last.before.forEach((body, id) => step.before.set(id, body));
            this.#steps = older;
        }
        this.#steps = [step, ...this.#steps.filter(({ end }) => end > horizon)];
    }
}
