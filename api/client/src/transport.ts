// Sends one request through openapi-fetch. Types are the concern of routes.ts.
import createFetchClient, { type Client } from "openapi-fetch";
import { loadUnpacker, MESSAGEPACK_TYPE, type Unpack } from "./messagepack.js";
import { encodeBody, FORMATS, type Format, type Payload } from "./payload.js";
import { problemError } from "./problem.js";
import { EVENTS_ROUTE, type Method } from "./routes.js";

export interface ClientOptions {
    /** Where the server is, such as `http://127.0.0.1:8080`. */
    url: string;
    /** A bearer token, or a function that gives the current one before each request. */
    token?: string | (() => string | Promise<string>);
    /** Stands in for the global `fetch`. */
    fetch?: typeof fetch;
    /** How requests and replies travel; `json` by default. The results are the same. */
    format?: Format;
}

export interface Request {
    method: Method;
    route: string;
    params?: { path?: Record<string, string | number> };
    body?: unknown;
    /** A body that is written already, in place of `body`. */
    payload?: Payload;
    signal?: AbortSignal;
}

export type Send = (request: Request) => Promise<unknown>;

type AnyRoutes = Record<string, Record<Method, { responses: object }>>;

/** These take files, of which JSON is one kind and MessagePack is not. */
const UPLOAD_ROUTES = ["/v1/meshes/{name}", "/v1/worlds/{name}/map"];

/** A URL drops the segments `.` and `..`, so such an id would reach another route. */
function checkPath({ route, params }: Request): void {
    for (const [, name] of route.matchAll(/\{(\w+)\}/g)) {
        const value = String(params?.path?.[name] ?? "");
        if (["", ".", ".."].includes(value)) {
            throw new RangeError(`{${name}} in ${route} is "${value}". Give a valid name or id.`);
        }
    }
}

function checkUrl(url: string): void {
    // A page may also give a path on its own origin.
    if (!/^(https?:\/\/|\/)/i.test(url)) {
        throw new RangeError(`url is "${url}". Give one such as "http://127.0.0.1:8080".`);
    }
}

function checkFormat(format: Format): void {
    if (!FORMATS.includes(format)) {
        throw new RangeError(`format is "${format}". Give "json" or "msgpack".`);
    }
}

function offersMessagePack(route: string): boolean {
    return route.startsWith("/v1/") && route !== EVENTS_ROUTE;
}

/** Gives a stream's bytes unread, a file as a Blob, the metrics as text, and the rest as values. */
async function readReply(route: string, response: Response, unpack?: Unpack): Promise<unknown> {
    const [type] = (response.headers.get("Content-Type") ?? "").split(";");
    if (route === EVENTS_ROUTE && type === "text/event-stream") {
        return response.body;
    }
    if (unpack && type === MESSAGEPACK_TYPE) {
        return unpack(new Uint8Array(await response.arrayBuffer()));
    }
    if (type === "application/gzip") {
        return response.blob();
    }
    const text = await response.text();
    if (type === "application/json" && route !== EVENTS_ROUTE) {
        return JSON.parse(text);
    }
    if (type === "text/plain" && route === "/metrics") {
        return text;
    }
    if (response.status === 204) {
        return undefined;
    }
    throw problemError(response, text);
}

export function createTransport({
    url,
    token,
    fetch: ownFetch,
    format = "json",
}: ClientOptions): Send {
    checkUrl(url);
    checkFormat(format);
    const client: Client<AnyRoutes> = createFetchClient({
        baseUrl: url,
        bodySerializer: (content) => content,
    });

    return async (request) => {
        checkPath(request);
        const { method, route, signal, body, payload: written, ...options } = request;
        const bodyFormat = UPLOAD_ROUTES.includes(route) ? "json" : format;
        const payload = written ?? (await encodeBody(body, bodyFormat));
        // Loaded first, so that no change is made whose reply could not be read.
        const unpack =
            format === "msgpack" && offersMessagePack(route) ? await loadUnpacker() : undefined;
        const bearer = typeof token === "function" ? await token() : token;
        const { error, response } = await client.request(method, route, {
            ...({ ...options, body: payload?.content } as object),
            parseAs: "stream",
            headers: {
                Accept: unpack && MESSAGEPACK_TYPE,
                Authorization: bearer ? `Bearer ${bearer}` : undefined,
                "Content-Type": payload?.type,
            },
            // Node stops heeding the signal of a Request once that has been garbage collected.
            fetch: (prepared) => (ownFetch ?? fetch)(prepared, { signal }),
        });
        if (!response.ok) {
            throw problemError(response, error);
        }
        return readReply(route, response, unpack);
    };
}
