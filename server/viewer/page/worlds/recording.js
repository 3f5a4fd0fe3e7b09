// The button that downloads a world's recording. A plain link would carry no token.
import { messageOf, route, send } from "../api.js";
import { byId, element, say } from "../dom.js";

/** The browser must have begun to save the file by then. */
const URL_LIFE_MILLISECONDS = 60_000;

/** @param {string} name */
async function download(name) {
    const response = await send(route`/v1/worlds/${name}/recording`);
    const href = URL.createObjectURL(await response.blob());
    element("a", { href, download: `${name}.jsonl.gz` }).click();
    setTimeout(() => URL.revokeObjectURL(href), URL_LIFE_MILLISECONDS);
}

/**
 * @param {string} name
 * @param {string | null | undefined} state The summary's `recording`.
 */
export function offerRecording(name, state) {
    const button = byId("recording");
    say(button, !state ? "" : `Download the recording${state === "full" ? " (full)" : ""}`);
    button.onclick = () => {
        say(byId("recording-note"), "");
        download(name).catch((error) => say(byId("recording-note"), messageOf(error)));
    };
}
