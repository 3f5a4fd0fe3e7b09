// Loads a dropped mesh file and shows it in a world. It never replaces anything: a name that is
// taken gets a number.
import { fetchJson, messageOf, route, send, statusOf } from "../api.js";
import { byId, inputById, say } from "../dom.js";
import { counted } from "../format.js";

/** @import { MeshSummary } from "../wire.js" */

const progress = /** @type {HTMLProgressElement} */ (byId("mesh-progress"));

/**
 * What is left of a file's name once it obeys the rules for names, with room for a number.
 * @param {File} file
 */
function stemOf(file) {
    const plain = file.name.replace(/\.[^.]*$/, "").replace(/[^\w.-]+/g, "-");
    return plain.replace(/^[.-]+|-+$/g, "").slice(0, 56) || "mesh";
}

/**
 * @param {string} stem
 * @param {(name: string) => string} pathOf
 */
async function freeName(stem, pathOf) {
    for (let number = 1; ; number++) {
        const name = number === 1 ? stem : `${stem}-${number}`;
        try {
            await (await send(pathOf(name))).body?.cancel();
        } catch (error) {
            if (statusOf(error) === 404) {
                return name;
            }
            throw error;
        }
    }
}

/**
 * @param {string} text
 * @param {boolean} isFailure
 */
function report(text, isFailure = false) {
    byId("mesh-status").className = isFailure ? "complaint" : "note";
    say(byId("mesh-status"), text);
}

/**
 * @param {File} file
 * @returns {Promise<MeshSummary>}
 */
async function upload(file) {
    const pathOf = (/** @type {string} */ name) => route`/v1/meshes/${name}`;
    const name = await freeName(stemOf(file), pathOf);
    const options = new URLSearchParams({
        scale: inputById("mesh-scale").value || "1",
        up: inputById("mesh-z-up").checked ? "z" : "y",
    });
    const onProgress = (/** @type {number} */ fraction) => {
        const percent = Math.floor(fraction * 100);
        progress.value = fraction;
        report(fraction < 1 ? `Sending ${file.name}: ${percent}%` : `Reading ${file.name}…`);
    };
    const call = { method: "PUT", body: file, createOnly: true, onProgress };
    return fetchJson(`${pathOf(name)}?${options}`, call);
}

/**
 * Gives the name of the world that the mesh went into.
 * @param {string} mesh
 * @param {string} world Empty for a new one.
 */
async function placeMesh(mesh, world) {
    const shape = { type: "mesh", mesh };
    const pathOf = (/** @type {string} */ name) =>
        world ? route`/v1/worlds/${world}/bodies/${name}` : route`/v1/worlds/${name}`;
    const name = await freeName(mesh, pathOf);
    const body = world ? { shape } : { bodies: [{ id: mesh, shape }] };
    await send(pathOf(name), { method: "PUT", body, createOnly: true });
    return world || name;
}

/** @param {MeshSummary} summary */
function inWords({ name, triangles, skipped }) {
    const omissions = skipped.map(({ what, why, count }) => ` Left out ${what} (${count}): ${why}`);
    return `Stored as the mesh ${name}, with ${counted(triangles, "triangle")}.${omissions.join("")}`;
}

/**
 * @param {File} file
 * @param {string} watched
 */
async function load(file, watched) {
    let outcome = `${file.name} was not loaded.`;
    Object.assign(progress, { hidden: false, value: 0 });
    report(`Sending ${file.name}…`);
    try {
        const summary = await upload(file);
        outcome = inWords(summary);
        const world = await placeMesh(summary.name, inputById("mesh-here").checked ? watched : "");
        report(outcome);
        location.hash = `#worlds/${world}`;
    } catch (error) {
        report(`${outcome} ${messageOf(error)}`, true);
    }
    progress.hidden = true;
}

/** @param {DragEvent} event */
function carriesFiles(event) {
    return event.dataTransfer?.types.includes("Files") ?? false;
}

/**
 * A file may be dropped anywhere on the page. Several are loaded one after another.
 * @param {() => string} watchedWorld
 */
export function acceptMeshFiles(watchedWorld) {
    const chooser = inputById("mesh-file");
    let queue = Promise.resolve();
    const enqueue = (/** @type {FileList | null | undefined} */ files) => {
        const watched = watchedWorld();
        location.hash = watched ? location.hash : "#worlds";
        for (const file of files ?? []) {
            queue = queue.then(() => load(file, watched));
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
