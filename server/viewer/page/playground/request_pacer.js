// Paces the playground's requests. One is out at a time, and changes made meanwhile go in the next.
import { startTimeout } from "../timeout.js";

/** For so long an answer may lag behind the fields, so that a drag does not flicker. */
const PATIENCE_MILLISECONDS = 250;

/** An answer that is only being checked still fits the fields, so it stays up for longer. */
const RECHECK = { afterMilliseconds: 1000, patienceMilliseconds: 2000 };

export class RequestPacer {
    /** @type {AbortController | undefined} */
    #out;
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    #timer;
    #endWait = () => {};
    #isStale = false;
    #isWorthAwaiting = false;

    /**
     * @param {(signal: AbortSignal) => Promise<boolean>} ask Gives true if the same request may
     *     get another answer later.
     * @param {() => void} onOverdue
     */
    constructor(ask, onOverdue) {
        this.ask = ask;
        this.onOverdue = onOverdue;
    }

    /** The setup has changed. */
    renew() {
        if (this.#isWorthAwaiting) {
            this.#isStale = true;
        } else {
            this.#start(PATIENCE_MILLISECONDS);
            this.#isWorthAwaiting = true;
        }
    }

    cancel() {
        this.#out?.abort();
        clearTimeout(this.#timer);
        this.#endWait();
        this.#isStale = false;
        this.#isWorthAwaiting = false;
    }

    /** @param {number} patience */
    async #start(patience) {
        this.cancel();
        this.#out = new AbortController();
        const { signal } = this.#out;
        this.#endWait = startTimeout(patience, () => this.#losePatience());
        const mayChange = await this.ask(signal);
        if (signal.aborted) {
            return;
        }
        const isStale = this.#isStale;
        this.cancel();
        if (isStale) {
            this.renew();
        } else if (mayChange) {
            this.#recheckLater();
        }
    }

    #losePatience() {
        this.onOverdue();
        this.#isWorthAwaiting = false;
        if (this.#isStale) {
            this.renew();
        }
    }

    #recheckLater() {
        const recheck = () =>
            document.hidden ? this.#recheckLater() : this.#start(RECHECK.patienceMilliseconds);
        this.#timer = setTimeout(recheck, RECHECK.afterMilliseconds);
    }
}
