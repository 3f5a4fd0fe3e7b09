// Stores a level file and puts it in a world. It never replaces anything: a name that is taken gets
// a number.
import { fetchJson, messageOf, route, send, statusOf } from "../api.js";
import { inputById } from "../dom.js";
import { counted } from "../format.js";
import { putQuestion, questionFor } from "./file_questions.js";

/** @import { MapSummary, MeshSummary, Skipped } from "../wire.js" */
/** @import { Parameters, Question } from "./file_questions.js" */

/** @typedef {{file: File, onProgress: (fraction: number) => void}} Upload */

/** How much of each end of a file is read to tell what it is. */
const PEEKED_BYTES = 1 << 18;
/** What the start of a TMX map holds, or the end of one in JSON. */
const SIGN_OF_MAP = /<map[\s>]|"tilewidth"/;
const INVALID = 422;

/**
 * What is left of a file's name once it obeys the rules for names, with room for a number.
 * @param {File} file
 */
function stemOf(file) {
    const plain = file.name.replace(/\.[^.]*$/, "").replace(/[^\w.-]+/g, "-");
    return plain.replace(/^[.-]+|-+$/g, "").slice(0, 56) || "level";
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
 * @param {string} path
 * @param {Upload} upload
 * @param {Parameters} parameters
 */
function put(path, { file, onProgress }, parameters) {
    const pairs = Object.entries(parameters).map(([name, value]) => route`${name}=${value}`);
    const call = { method: "PUT", body: file, unless: "*", onProgress };
    return fetchJson(pairs.length > 0 ? `${path}?${pairs.join("&")}` : path, call);
}

/**
 * Sends a file until the server has all that it needs. An answer that it refuses is asked again.
 * @param {string} path
 * @param {Upload} upload
 * @param {Parameters} settled
 * @param {{question: Question, answer: Parameters}} [last]
 * @returns {Promise<any>}
 */
async function putAsking(path, upload, settled, last) {
    const parameters = { ...settled, ...last?.answer };
    try {
        return await put(path, upload, parameters);
    } catch (error) {
        const next = questionFor(messageOf(error));
        const isRepeated = !next || next.text === last?.question.text;
        const question = isRepeated ? last?.question : next;
        if (!question || statusOf(error) !== INVALID) {
            throw error;
        }
        const answer = await putQuestion(
            question,
            upload.file.name,
            isRepeated ? messageOf(error) : "",
        );
        if (!answer) {
            throw isRepeated ? error : new Error("It was cancelled.");
        }
        return putAsking(path, upload, isRepeated ? settled : parameters, { question, answer });
    }
}

/** @param {Skipped[]} skipped */
function omissions(skipped) {
    return skipped.map(({ what, why, count }) => ` Left out ${what} (${count}): ${why}`).join("");
}

/**
 * The start and the end of a file as text, in whichever Unicode encoding. A ZIP ends with its list.
 * @param {File} file
 */
async function peekAt(file) {
    const ends = new Blob([file.slice(0, PEEKED_BYTES), file.slice(-PEEKED_BYTES)]);
    return (await ends.text()).replaceAll("\0", "");
}

/**
 * Only the server can look into a ZIP. With no layers chosen, it makes no world.
 * @param {Upload} upload
 */
async function isMap(upload) {
    const { file } = upload;
    const text = await peekAt(file);
    if (!text.startsWith("PK\u0003\u0004")) {
        return /\.tm[xj]$/i.test(file.name) || SIGN_OF_MAP.test(text);
    }
    if (!/\.(tmx|tmj|json|xml)/i.test(text)) {
        return false;
    }
    const detail = await put(route`/v1/worlds/${await freeWorld(file)}/map`, upload, {}).then(
        () => "",
        messageOf,
    );
    return detail.startsWith("In ") || questionFor(detail) !== undefined;
}

/** @param {File} file */
function freeWorld(file) {
    return freeName(stemOf(file), (name) => route`/v1/worlds/${name}`);
}

/** @param {Upload} upload */
async function loadMap(upload) {
    const path = route`/v1/worlds/${await freeWorld(upload.file)}/map`;
    /** @type {MapSummary} */
    const { name, body_count, markers, skipped } = await putAsking(path, upload, {});
    const size = `${counted(body_count, "body", "bodies")} and ${counted(markers.length, "marker")}`;
    return { world: name, text: `Made the world ${name}, with ${size}.${omissions(skipped)}` };
}

/**
 * Raw heights have no header, so only a name tells them: the file's, or one in its ZIP.
 * @param {File} file
 */
async function isRaw(file) {
    const text = await peekAt(file);
    const isZipped = text.startsWith("PK\u0003\u0004") && !/\.(gl(b|tf)|obj|stl)/i.test(text);
    return isZipped ? /\.(r16|raw)/i.test(text) : /\.(r16|raw)$/i.test(file.name);
}

/**
 * @param {Upload} upload
 * @returns {Promise<MeshSummary>}
 */
async function storeMesh(upload) {
    const pathOf = (/** @type {string} */ name) => route`/v1/meshes/${name}`;
    return putAsking(pathOf(await freeName(stemOf(upload.file), pathOf)), upload, {
        scale: inputById("mesh-scale").value || "1",
        ...(inputById("mesh-z-up").checked && { up: "z" }),
        ...((await isRaw(upload.file)) && { format: "r16" }),
    });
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
    await send(pathOf(name), { method: "PUT", body, unless: "*" });
    return world || name;
}

/**
 * Gives what came of it in words, and the world to show. There is none if anything failed.
 * @param {Upload} upload
 * @param {string} into The world that a mesh joins. Empty for a new one.
 * @returns {Promise<{text: string, world?: string}>}
 */
export async function loadLevel(upload, into) {
    let text = `${upload.file.name} was not loaded.`;
    try {
        if (await isMap(upload)) {
            return await loadMap(upload);
        }
        const { name, triangles, skipped } = await storeMesh(upload);
        text = `Stored as the mesh ${name}, with ${counted(triangles, "triangle")}.${omissions(skipped)}`;
        return { text, world: await placeMesh(name, into) };
    } catch (error) {
        return { text: `${text} ${messageOf(error)}` };
    }
}
