// Asks for a world's conduct, and whether it is recorded.
import { fetchJson, messageOf, route } from "../api.js";
import { byId, say } from "../dom.js";
import { Poll } from "./poll.js";
import { offerRecording } from "./recording.js";

/** @import { MoverConduct } from "../wire.js" */

/**
 * A large conduct is asked for so seldom that it takes little of the server's time.
 * @param {number} taken
 */
function restAfter(taken) {
    return Math.max(1000, 10 * taken);
}

/**
 * Asks at once, and again each time that the poll is refreshed.
 * @param {string} name
 * @param {(movers: MoverConduct[]) => void} counted
 * @param {AbortSignal} signal
 */
export function pollConduct(name, counted, signal) {
    const ask = async () => {
        try {
            const { worlds } = await fetchJson(route`/v1/worlds?limit=1&prefix=${name}`, {
                signal,
            });
            offerRecording(name, worlds[0]?.name === name ? worlds[0].recording : undefined);
            counted((await fetchJson(route`/v1/worlds/${name}/conduct`, { signal })).movers);
            return true;
        } catch (error) {
            if (!signal.aborted) {
                say(byId("players-note"), messageOf(error));
            }
            return false;
        }
    };
    offerRecording(name, undefined);
    say(byId("recording-note"), "");
    const poll = new Poll(ask, restAfter, signal);
    poll.refresh();
    return poll;
}
