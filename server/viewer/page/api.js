// Calls the server that served this page. Each failure is a RequestError, worded for the user.
import { askForToken, currentToken } from "./token.js";

/** @import { Problem } from "./wire.js" */

/**
 * @typedef {object} Call
 * @property {string} [method]
 * @property {unknown} [body] Sent as JSON, unless it is a file.
 * @property {string} [unless] For If-None-Match: `*` only creates, and an ETag may give 304.
 * @property {AbortSignal} [signal]
 * @property {(fraction: number) => void} [onProgress] Follows the sending of a file.
 */

const UNREACHABLE = "The server does not answer. Check that it is running.";
const NO_TOKEN = "This server needs a token. Give one with the Token button, at the top right.";

/** Whether the server is known to refuse calls that have no token. */
let wantsToken = false;

export class RequestError extends Error {
    /**
     * @param {number} status 0 when there was no reply.
     * @param {string} message
     * @param {Problem} [problem]
     */
    constructor(status, message, problem) {
        super(message);
        this.status = status;
        this.problem = problem;
    }

    /** Whether the same call may succeed later. */
    get mayPass() {
        return this.status === 0 || this.status === 429 || this.status >= 500;
    }
}

/** @param {unknown} error */
export function messageOf(error) {
    return error instanceof Error ? error.message : String(error);
}

/** @param {unknown} error */
export function statusOf(error) {
    return error instanceof RequestError ? error.status : 0;
}

/**
 * A tag for paths, which escapes what is put into them: route`/v1/worlds/${name}`.
 * @param {TemplateStringsArray} fixed
 * @param {...string} names
 */
export function route(fixed, ...names) {
    return String.raw(fixed, ...names.map(encodeURIComponent));
}

/**
 * Relative to the page, so that a proxy may serve everything under a prefix.
 * @param {string} path
 */
function urlOf(path) {
    return new URL(`.${path}`, location.href).href;
}

/**
 * Only XMLHttpRequest tells how much of a body has gone.
 * @param {string} url
 * @param {Record<string, string>} headers
 * @param {File} file
 * @param {Call} call
 * @returns {Promise<Response>}
 */
function sendFile(url, headers, file, { method = "PUT", onProgress }) {
    return new Promise((resolve, reject) => {
        const request = new XMLHttpRequest();
        request.open(method, url);
        Object.entries(headers).forEach(([name, value]) => request.setRequestHeader(name, value));
        request.upload.onprogress = (event) => onProgress?.(event.loaded / event.total);
        request.onload = () => resolve(new Response(request.response, { status: request.status }));
        request.onerror = reject;
        request.send(file);
    });
}

/**
 * @param {string} path
 * @param {Call} call
 * @param {string} token
 */
async function sendOnce(path, call, token) {
    const { method, body, signal } = call;
    const headers = {
        ...(token && { Authorization: `Bearer ${token}` }),
        ...(call.unless && { "If-None-Match": call.unless }),
    };
    try {
        return await (body instanceof File
            ? sendFile(urlOf(path), headers, body, call)
            : fetch(urlOf(path), { method, headers, signal, body: JSON.stringify(body) }));
    } catch {
        throw new RequestError(0, UNREACHABLE);
    }
}

/**
 * A proxy in between may answer with something other than a problem document.
 * @param {Response} response
 */
async function errorOf(response) {
    const { status } = response;
    const problem = await response.json().catch(() => undefined);
    return new RequestError(status, problem?.detail ?? `The server answered ${status}.`, problem);
}

/**
 * Gives a successful response, asking for a token as often as it takes.
 * @param {string} path
 * @param {Call} call
 * @returns {Promise<Response>}
 */
export async function send(path, call = {}) {
    const token = currentToken();
    const response = await sendOnce(path, call, token);
    if (response.ok || response.status === 304) {
        return response;
    }
    const failure = await errorOf(response);
    if (failure.status !== 401) {
        throw failure;
    }
    wantsToken = true;
    if (await askForToken(token, failure.message)) {
        return send(path, call);
    }
    throw token ? failure : new RequestError(401, NO_TOKEN, failure.problem);
}

/**
 * @param {string} path
 * @param {Call} [call]
 */
export async function fetchJson(path, call) {
    return (await send(path, call)).json();
}

/** Learns whether commands need a token, without asking the user for one. */
export async function probeForTokens() {
    const response = await sendOnce("/v1/worlds?limit=1", {}, "");
    wantsToken = response.status === 401;
}

export function usesTokens() {
    return wantsToken || currentToken() !== "";
}

/** @param {string} text */
function shellQuoted(text) {
    return `'${text.replaceAll("'", "'\\''")}'`;
}

/**
 * The command names the token by a variable, so that it is safe to paste anywhere.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {{isOpen?: boolean, options?: string}} [route] An open one never needs a token.
 */
export function curlCommand(method, path, body, { isOpen = false, options = "" } = {}) {
    const isImplied = method === (body ? "POST" : "GET");
    const words = [
        "curl",
        options,
        !isImplied && `-X ${method}`,
        shellQuoted(urlOf(path)),
        !isOpen && usesTokens() && '-H "Authorization: Bearer $COLLIDED_TOKEN"',
        body && `-d ${shellQuoted(JSON.stringify(body))}`,
    ];
    return words.filter(Boolean).join(" ");
}
