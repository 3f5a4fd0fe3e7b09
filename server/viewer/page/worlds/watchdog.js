// Tells a world that is only quiet from a server that hangs, which look the same on its stream.
import { fetchJson, route, statusOf } from "../api.js";
import { startTimeout } from "../timeout.js";

const QUIET_MILLISECONDS = 1000;
const PATIENCE_MILLISECONDS = 2000;

export class Watchdog {
    #isAnswering = true;
    #isAsking = false;

    #quietTimer = 0;
    #endWait = () => {};

    /**
     * @param {string} world
     * @param {(isAnswering: boolean) => void} changed
     * @param {AbortSignal} signal Ends its work.
     */
    constructor(world, changed, signal) {
        this.world = world;
        this.changed = changed;
        this.signal = signal;
    }

    heard() {
        this.#report(true);
        this.#endWait();
        this.#askLater();
    }

    #askLater() {
        clearTimeout(this.#quietTimer);
        this.#quietTimer = window.setTimeout(() => this.#ask(), QUIET_MILLISECONDS);
    }

    /** @param {boolean} isAnswering */
    #report(isAnswering) {
        if (isAnswering !== this.#isAnswering && !this.signal.aborted) {
            this.#isAnswering = isAnswering;
            this.changed(isAnswering);
        }
    }

    /** It asks the world and not /healthz, since in a cluster another node may hold the world. */
    async #ask() {
        if (this.signal.aborted) {
            return;
        }
        this.#endWait();
        this.#endWait = startTimeout(PATIENCE_MILLISECONDS, () => this.#report(false));
        if (this.#isAsking) {
            return;
        }
        this.#isAsking = true;
        const call = { method: "POST", body: { queries: [] }, signal: this.signal };
        const status = await fetchJson(route`/v1/worlds/${this.world}/batch`, call).then(
            () => 200,
            statusOf,
        );
        this.#isAsking = false;
        if (status > 0 && status < 500) {
            this.heard();
        } else {
            this.#report(false);
            this.#askLater();
        }
    }
}
