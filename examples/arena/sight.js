// Decides what each player is told. Every frame is made here, from what `visible` lists, so a
// wallhack finds in it no place of anyone hidden.
import { MUZZLE } from "./public/movement.js";

/** @import { Schemas } from "collided-client" */
/** @import { Figure, Frame, News, Player, Thing } from "./public/messages.js" */

/**
 * A browser's own player is a round trip and a frame ahead of the server's. This covers a round
 * trip of 160 ms. It also grows each player's box by 1.2 m, so more would hide hardly anyone.
 */
const LOOKAHEAD_SECONDS = 0.2;
/** Others are drawn in the past, so they are sent for a little longer than they are seen. */
const LINGER_SECONDS = 0.2;

/** @type {(player: Player) => Figure} */
const figureOf = ({ id, position, health, spawnEpoch }) => ({ id, position, health, spawnEpoch });

export class Sight {
    /**
     * For each viewer, when it last saw each body that it still knows of, and its unsent news.
     * @type {Map<string, {seen: Map<string, number>, news: News[]}>}
     */
    #viewers = new Map();

    /**
     * Lookahead is dear, so only those who are sent frames are viewers, and bots are not.
     * @param {string} id
     */
    addViewer(id) {
        this.#viewers.set(id, { seen: new Map(), news: [] });
    }

    /** @param {string} id */
    removeViewer(id) {
        this.#viewers.delete(id);
    }

    /**
     * Ends the lingering of one who was teleported, which would give its new place away.
     * @param {string} id
     */
    forget(id) {
        this.#viewers.forEach(({ seen }) => seen.delete(id));
    }

    /** @returns {Schemas["WorldQuery"]} */
    query() {
        return {
            op: "visible",
            viewers: [...this.#viewers.keys()],
            among: ["players", "grenades"],
            layers: ["level"],
            eye: MUZZLE,
            lookahead: LOOKAHEAD_SECONDS,
        };
    }

    /** @type {(result: Schemas["WorldResult"], time: number) => void} */
    settle(result, time) {
        if (!("viewers" in result)) {
            throw new Error(`The visible query failed: ${JSON.stringify(result)}`);
        }
        for (const { body, sees } of result.viewers) {
            const seen = this.#viewers.get(body)?.seen ?? new Map();
            [body, ...sees].forEach((id) => seen.set(id, time));
            for (const [id, lastSeen] of seen) {
                if (time - lastSeen > LINGER_SECONDS) {
                    seen.delete(id);
                }
            }
        }
    }

    /**
     * Gives news to the players whom it concerns.
     * @type {(ids: string[], news: News) => void}
     */
    tell(ids, news) {
        new Set(ids).forEach((id) => this.#viewers.get(id)?.news.push(news));
    }

    /**
     * Gives news that betrays where some bodies are, only to those who know of them all.
     * @type {(bodies: string[], news: News) => void}
     */
    show(bodies, news) {
        for (const viewer of this.#viewers.values()) {
            if (bodies.every((id) => viewer.seen.has(id))) {
                viewer.news.push(news);
            }
        }
    }

    /**
     * Keeps a viewer told of a body that it may not see, such as its own grenade.
     * @type {(viewer: string, body: string, time: number) => void}
     */
    reveal(viewer, body, time) {
        this.#viewers.get(viewer)?.seen.set(body, time);
    }

    /** @type {(time: number, players: Player[], grenades: Thing[]) => Map<string, Frame>} */
    takeFrames(time, players, grenades) {
        const scores = players.map(({ id, hits, offences }) => ({ id, hits, offences }));
        /** @type {Map<string, Frame>} */
        const frames = new Map();
        for (const you of players) {
            const viewer = this.#viewers.get(you.id);
            if (viewer) {
                /** @param {Thing} thing */
                const isKnown = ({ id }) => id !== you.id && viewer.seen.has(id);
                frames.set(you.id, {
                    type: "frame",
                    time,
                    you: { ...figureOf(you), epoch: you.epoch },
                    others: players.filter(isKnown).map(figureOf),
                    grenades: grenades
                        .filter(isKnown)
                        .map(({ id, position }) => ({ id, position })),
                    scores,
                    news: viewer.news.splice(0),
                });
            }
        }
        return frames;
    }
}
