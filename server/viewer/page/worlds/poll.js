// Asks the server something whenever the answer may have changed, but never too often.

/** An answer may have been slow only because the server hung. */
const MOST_REST_MILLISECONDS = 5000;

export class Poll {
    #isStale = false;
    #isRunning = false;

    /**
     * @param {() => Promise<boolean>} ask Gives false if it should be tried again.
     * @param {(taken: number) => number} restAfter The rest after an answer, in milliseconds.
     * @param {AbortSignal} signal Ends its work.
     */
    constructor(ask, restAfter, signal) {
        this.ask = ask;
        this.restAfter = restAfter;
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
            const isAnswered = await this.ask();
            this.#isStale ||= !isAnswered;
            const rest = Math.min(
                this.restAfter(performance.now() - began),
                MOST_REST_MILLISECONDS,
            );
            await new Promise((resolve) => setTimeout(resolve, rest));
        }
        this.#isRunning = false;
    }
}
