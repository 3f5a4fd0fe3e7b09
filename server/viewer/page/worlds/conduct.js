// Asks for a world's conduct and summary: at once, and again whenever they may have changed.
import { fetchJson, messageOf, route } from "../api.js";

/** @import { MoverConduct, WorldSummary } from "../wire.js" */

/**
 * @typedef {object} Listener
 * @property {(movers: MoverConduct[]) => void} counted
 * @property {(summary: WorldSummary | undefined) => void} summarized
 * @property {(message: string) => void} failed
 */

const LEAST_REST_MILLISECONDS = 1000;
/** A large conduct is asked for so seldom that it takes little of the server's time. */
const REST_PER_REQUEST = 10;

export class ConductPoll {
    #isStale = false;
    #isRunning = false;

    /**
     * @param {string} name
     * @param {Listener} listener
     * @param {AbortSignal} signal
     */
    constructor(name, listener, signal) {
        this.name = name;
        this.listener = listener;
        this.signal = signal;
    }

    async refresh() {
        this.#isStale = true;
        if (this.#isRunning) {
            return;
        }
        this.#isRunning = true;
        while (this.#isStale && !this.signal.aborted) {
            this.#isStale = false;
            const began = performance.now();
            await this.#ask();
            const taken = performance.now() - began;
            const rest = Math.max(LEAST_REST_MILLISECONDS, REST_PER_REQUEST * taken);
            await new Promise((resolve) => setTimeout(resolve, rest));
        }
        this.#isRunning = false;
    }

    async #ask() {
        const { name, listener, signal } = this;
        try {
            const { worlds } = await fetchJson(route`/v1/worlds?limit=1&prefix=${name}`, {
                signal,
            });
            listener.summarized(worlds[0]?.name === name ? worlds[0] : undefined);
            const { movers } = await fetchJson(route`/v1/worlds/${name}/conduct`, { signal });
            listener.counted(movers);
        } catch (error) {
            if (!signal.aborted) {
                this.#isStale = true;
                listener.failed(messageOf(error));
            }
        }
    }
}
