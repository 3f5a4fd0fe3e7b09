// Follows a world's Server-Sent Events. They are read with fetch, as EventSource sends no token.
import { messageOf, route, send, statusOf } from "../api.js";
import { Watchdog } from "./watchdog.js";

/** @import { Tick, World } from "../wire.js" */

/**
 * @typedef {object} Follower
 * @property {(world: World) => void} snapshot Called again after each break.
 * @property {(tick: Tick) => void} tick
 * @property {(isAnswering: boolean) => void} answering Called when the server hangs, and recovers.
 * @property {(message: string, status: number) => void} broke
 */

const RETRY_MILLISECONDS = 1000;
/** The server sends a comment every 15 s at least, so a stream that is quiet this long is lost. */
const LOST_MILLISECONDS = 20_000;

/**
 * Each piece is searched once, since a snapshot is one line that may be very long.
 * @param {ReadableStream<BufferSource>} body
 * @param {() => void} heard Called for each piece.
 */
async function* linesOf(body, heard) {
    const reader = body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
        heard();
        const lines = piece.value.split("\n");
        lines[0] = unfinished + lines[0];
        unfinished = lines.pop() ?? "";
        yield* lines;
    }
}

/**
 * The server writes each event's data on one line.
 * @param {AsyncIterable<string>} lines
 * @param {Follower} follower
 * @param {AbortSignal} signal
 */
async function readEvents(lines, follower, signal) {
    let event = "";
    for await (const line of lines) {
        signal.throwIfAborted();
        if (line.startsWith("event:")) {
            event = line.slice("event:".length).trim();
        } else if (line.startsWith("data:") && (event === "snapshot" || event === "tick")) {
            follower[event](JSON.parse(line.slice("data:".length)));
        }
    }
}

/**
 * @param {string} name
 * @param {Follower} follower
 * @param {AbortSignal} visit
 */
async function readStream(name, follower, visit) {
    const connection = new AbortController();
    const signal = AbortSignal.any([visit, connection.signal]);
    const watchdog = new Watchdog(name, follower.answering, signal);
    let timer = 0;
    const heard = () => {
        watchdog.heard();
        clearTimeout(timer);
        timer = window.setTimeout(
            () => connection.abort("The stream fell silent."),
            LOST_MILLISECONDS,
        );
    };
    try {
        heard();
        const { body } = await send(route`/v1/worlds/${name}/events`, { signal });
        if (body) {
            await readEvents(linesOf(body, heard), follower, signal);
        }
    } finally {
        clearTimeout(timer);
        connection.abort();
    }
}

/**
 * Goes on through restarts and replacements, until it is aborted or the token is not good enough.
 * @param {string} name
 * @param {Follower} follower
 * @param {AbortSignal} signal
 */
export async function followWorld(name, follower, signal) {
    while (!signal.aborted) {
        const error = await readStream(name, follower, signal).then(
            () => "The stream ended. Connecting again…",
            (failure) => failure,
        );
        const status = statusOf(error);
        if (signal.aborted) {
            return;
        }
        follower.broke(messageOf(error), status);
        if (status === 401 || status === 403) {
            return;
        }
        await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    }
}
