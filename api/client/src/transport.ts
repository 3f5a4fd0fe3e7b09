// Sends one request through openapi-fetch. Types are the concern of routes.ts.
import createFetchClient, { type Client } from "openapi-fetch";
import { problemError } from "./problem.js";
import { EVENTS_ROUTE, type Method } from "./routes.js";

export interface ClientOptions {
    /** Where the server is, such as `http://127.0.0.1:8080`. */
    url: string;
    /** A bearer token, or a function that gives the current one before each request. */
    token?: string | (() => string | Promise<string>);
    /** Stands in for the global `fetch`. */
    fetch?: typeof fetch;
}

export interface Request {
    method: Method;
    route: string;
    params?: { path?: Record<string, string | number> };
    body?: unknown;
    signal?: AbortSignal;
}

export type Send = (request: Request) => Promise<unknown>;

type AnyRoutes = Record<string, Record<Method, { responses: object }>>;

function isRaw(body: unknown): boolean {
    const isBytes = body instanceof Blob || body instanceof ArrayBuffer || ArrayBuffer.isView(body);
    return isBytes || typeof body === "string";
}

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

/** Gives a stream's bytes unread, the metrics as text, and anything else as JSON. */
async function readReply(route: string, response: Response): Promise<unknown> {
    const [type] = (response.headers.get("Content-Type") ?? "").split(";");
    if (route === EVENTS_ROUTE && type === "text/event-stream") {
        return response.body;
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

export function createTransport({ url, token, fetch: ownFetch }: ClientOptions): Send {
    checkUrl(url);
    const client: Client<AnyRoutes> = createFetchClient({
        baseUrl: url,
        bodySerializer: (body) => (isRaw(body) ? body : JSON.stringify(body)),
    });

    return async (request) => {
        checkPath(request);
        const { method, route, signal, ...options } = request;
        const bearer = typeof token === "function" ? await token() : token;
        const { error, response } = await client.request(method, route, {
            ...(options as object),
            parseAs: "stream",
            headers: bearer ? { Authorization: `Bearer ${bearer}` } : {},
            // Node stops heeding the signal of a Request once that has been garbage collected.
            fetch: (prepared) => (ownFetch ?? fetch)(prepared, { signal }),
        });
        if (!response.ok) {
            throw problemError(response, error);
        }
        return readReply(route, response);
    };
}
