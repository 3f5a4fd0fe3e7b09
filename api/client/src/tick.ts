// Sends a tick until it is answered. The server knows its last tick by the bytes, and repeats
// the reply without applying it twice, so the body is written once for all attempts.
import { encodeBody, type Format } from "./payload.js";
import { ProblemError } from "./problem.js";
import type { Schemas, Sendable } from "./routes.js";
import type { Send } from "./transport.js";

export type NumberedTick = Sendable<Schemas["Tick"]> & { tick: number };

export interface TickOptions {
    /** How often to send it at most; 6 by default. */
    attempts?: number;
    /** Seconds to wait for each attempt's reply; 10 by default. */
    timeout?: number;
    signal?: AbortSignal;
}

const FIRST_PAUSE_SECONDS = 0.05;
const LONGEST_PAUSE_SECONDS = 2;
/** Timers fire at once when given more. */
const LONGEST_TIMER_MILLISECONDS = 2 ** 31 - 1;
/** The server's own "not now", and what a proxy says when it has lost the server. */
const PASSING_STATUSES = [502, 503, 504];

/** Runs `work` with a signal that aborts when `outer` does, or after `seconds`. */
async function withDeadline<Result>(
    seconds: number,
    outer: AbortSignal | undefined,
    work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
    outer?.throwIfAborted();
    const controller = new AbortController();
    const abort = () => controller.abort(outer?.reason);
    const expire = () =>
        controller.abort(new DOMException("No reply came in time.", "TimeoutError"));
    const timer = setTimeout(expire, Math.min(seconds * 1000, LONGEST_TIMER_MILLISECONDS));
    outer?.addEventListener("abort", abort);
    try {
        return await work(controller.signal);
    } finally {
        clearTimeout(timer);
        outer?.removeEventListener("abort", abort);
    }
}

/** Ends early when `outer` aborts. */
function pause(seconds: number, outer: AbortSignal | undefined): Promise<unknown> {
    return withDeadline(seconds, outer, (signal) => {
        return new Promise((resolve) => signal.addEventListener("abort", resolve));
    });
}

function mayPass(error: unknown): boolean {
    if (error instanceof ProblemError) {
        return PASSING_STATUSES.includes(error.status);
    }
    // Fetch reports every failure of the network as a TypeError.
    const { name } = Object(error) as Partial<Error>;
    return name === "TypeError" || name === "TimeoutError";
}

function pauseAfter(error: unknown, attempt: number): number {
    const backoff = Math.min(FIRST_PAUSE_SECONDS * 2 ** (attempt - 1), LONGEST_PAUSE_SECONDS);
    return Math.max(backoff, error instanceof ProblemError ? (error.retryAfter ?? 0) : 0);
}

export async function sendTick(
    send: Send,
    format: Format,
    world: string,
    tick: NumberedTick,
    { attempts = 6, timeout = 10, signal }: TickOptions = {},
): Promise<Schemas["TickResult"]> {
    if (!Number.isInteger(tick.tick)) {
        throw new RangeError(
            "Give the tick a whole number as `tick`, or a retry could apply it twice.",
        );
    }
    const route = "/v1/worlds/{name}/tick";
    const options = { params: { path: { name: world } }, payload: await encodeBody(tick, format) };
    const once = (limit: AbortSignal) => send({ method: "post", route, ...options, signal: limit });
    for (let attempt = 1; ; attempt++) {
        try {
            return (await withDeadline(timeout, signal, once)) as Schemas["TickResult"];
        } catch (error) {
            if (!(attempt < attempts && mayPass(error))) {
                throw error;
            }
            await pause(pauseAfter(error, attempt), signal);
        }
    }
}
