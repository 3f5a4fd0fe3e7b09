// Follows a world's Server-Sent Events. They are read with fetch, as EventSource sends no token.
import { messageOf, route, send, statusOf } from "../api.js";

/** @import { Tick, World } from "../wire.js" */

/**
 * @typedef {object} Follower
 * @property {(world: World) => void} snapshot Called again after each break.
 * @property {(tick: Tick) => void} tick
 * @property {(message: string, status: number) => void} broke
 */

const RETRY_MILLISECONDS = 1000;

/**
 * Each piece is searched once, since a snapshot is one line that may be very long.
 * @param {ReadableStream<BufferSource>} body
 */
async function* linesOf(body) {
    const reader = body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
        const lines = piece.value.split("\n");
        lines[0] = unfinished + lines[0];
        unfinished = lines.pop() ?? "";
        yield* lines;
    }
}

/**
 * The server writes each event's data on one line.
 * @param {string} name
 * @param {Follower} follower
 * @param {AbortSignal} signal
 */
async function readStream(name, follower, signal) {
    const { body } = await send(route`/v1/worlds/${name}/events`, { signal });
    let event = "";
    for await (const line of body ? linesOf(body) : []) {
        signal.throwIfAborted();
        if (line.startsWith("event:")) {
            event = line.slice("event:".length).trim();
        } else if (line.startsWith("data:") && (event === "snapshot" || event === "tick")) {
            follower[event](JSON.parse(line.slice("data:".length)));
        }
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
