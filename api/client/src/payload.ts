// Writes a request's body in the client's format.
import { MESSAGEPACK_TYPE, pack } from "./messagepack.js";
import { isTypedArray, toPackable } from "./packable.js";

export const FORMATS = ["json", "msgpack"] as const;

export type Format = (typeof FORMATS)[number];

export interface Payload {
    type: string;
    content: unknown;
}

const JSON_TYPE = "application/json";

function isRaw(body: unknown): boolean {
    const isBytes = body instanceof Blob || body instanceof ArrayBuffer || ArrayBuffer.isView(body);
    return isBytes || typeof body === "string";
}

/** Left alone, a typed array would become an object with a member for each index. */
function listTypedArrays(_key: string, value: unknown): unknown {
    return isTypedArray(value) ? Array.from(value) : value;
}

/** Reads all of `body` before it first waits, so the caller may go on to change it. */
export async function encodeBody(body: unknown, format: Format): Promise<Payload | undefined> {
    if (body === undefined) {
        return undefined;
    }
    if (isRaw(body)) {
        return { type: JSON_TYPE, content: body };
    }
    const packable = format === "msgpack" ? toPackable(body) : undefined;
    if (packable) {
        return { type: MESSAGEPACK_TYPE, content: await pack(packable) };
    }
    return { type: JSON_TYPE, content: JSON.stringify(body, listTypedArrays) };
}
