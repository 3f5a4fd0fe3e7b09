// Takes the level files that are dropped or chosen, and reports on each.
import { byId, element, fill, inputById } from "../dom.js";
import { loadLevel } from "./level_upload.js";

const progress = /** @type {HTMLProgressElement} */ (byId("file-progress"));

/**
 * @param {File} file
 * @param {string} into
 * @param {HTMLElement} report
 */
async function load(file, into, report) {
    const onProgress = (/** @type {number} */ fraction) => {
        const percent = Math.floor(fraction * 100);
        progress.value = fraction;
        fill(report, fraction < 1 ? `Sending ${file.name}: ${percent}%` : `Reading ${file.name}…`);
    };
    progress.hidden = false;
    onProgress(0);
    const { text, world } = await loadLevel({ file, onProgress }, into);
    progress.hidden = true;
    fill(report, text);
    if (world) {
        location.hash = `#worlds/${world}`;
    } else {
        // Refusals go first, where a long list cannot hide them.
        report.className = "complaint";
        report.parentElement?.prepend(report);
    }
}

/** @param {DragEvent} event */
function carriesFiles(event) {
    return event.dataTransfer?.types.includes("Files") ?? false;
}

/**
 * A file may be dropped anywhere on the page. Several are loaded one after another.
 * @param {() => string} watchedWorld
 */
export function acceptLevelFiles(watchedWorld) {
    const [chooser, reports] = [inputById("level-file"), byId("file-reports")];
    let queue = Promise.resolve();
    const enqueue = (/** @type {FileList | null | undefined} */ files) => {
        const watched = watchedWorld();
        const into = inputById("mesh-here").checked ? watched : "";
        location.hash = watched ? location.hash : "#worlds";
        if (progress.hidden) {
            fill(reports);
        }
        for (const file of files ?? []) {
            const report = element("p", { className: "note" }, `${file.name} is waiting.`);
            reports.append(report);
            queue = queue.then(() => load(file, into, report));
        }
        chooser.value = "";
    };
    chooser.addEventListener("change", () => enqueue(chooser.files));
    for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
        addEventListener(type, (event) => {
            if (!carriesFiles(event)) {
                return;
            }
            event.preventDefault();
            byId("drop-veil").hidden = type !== "dragover";
            if (type === "drop") {
                enqueue(event.dataTransfer?.files);
            }
        });
    }
}
