// Copies a body so that its MessagePack means what its JSON would. The encoder's own rules differ:
// it writes `undefined` as nil, a Date as an extension, and any typed array as bytes.
import { COORDINATE_LISTS } from "./routes.js";

/** Within the encoder's own limit. It also ends the walk of a cycle. */
const DEEPEST_NESTING = 64;
/** JSON writes smaller integers digit by digit, and as ids or in `data` each digit counts. */
const LEAST_WITH_EXPONENT = 1e21;
const LONE_SURROGATE = /\p{Surrogate}/u;

/** Ends the copy at a value that only JSON can carry, or refuse in its usual way. */
class NeedsJson extends Error {}

export function isTypedArray(value: unknown): value is ArrayLike<unknown> {
    return ArrayBuffer.isView(value) && !(value instanceof DataView);
}

function littleEndianBytes(floats: Float32Array): Uint8Array {
    const view = new DataView(new ArrayBuffer(floats.byteLength));
    floats.forEach((float, index) =>
        view.setFloat32(index * floats.BYTES_PER_ELEMENT, float, true),
    );
    return new Uint8Array(view.buffer);
}

function isCoordinateList(key: string, value: unknown): value is Float32Array {
    return (
        value instanceof Float32Array &&
        COORDINATE_LISTS.some((name) => name === key) &&
        value.every(Number.isFinite)
    );
}

function copyNumber(number: number): number | null {
    const size = Math.abs(number);
    if (size > Number.MAX_SAFE_INTEGER && size < LEAST_WITH_EXPONENT) {
        throw new NeedsJson();
    }
    return Number.isFinite(number) ? number : null;
}

function copyText(text: string): string {
    if (LONE_SURROGATE.test(text)) {
        throw new NeedsJson();
    }
    return text;
}

function copyMembers(object: object, depth: number, isInData: boolean): object {
    // Without a prototype, `__proto__` is a key like any other.
    const members: Record<string, unknown> = Object.create(null);
    for (const [key, value] of Object.entries(object)) {
        const member =
            !isInData && isCoordinateList(key, value)
                ? littleEndianBytes(value)
                : copy(key, value, depth + 1, isInData || key === "data");
        if (member !== undefined) {
            members[copyText(key)] = member;
        }
    }
    return members;
}

function copyObject(object: object, depth: number, isInData: boolean): object {
    const isBoxed =
        object instanceof Number || object instanceof String || object instanceof Boolean;
    if (isBoxed || depth > DEEPEST_NESTING) {
        throw new NeedsJson();
    }
    if (Array.isArray(object) || isTypedArray(object)) {
        return Array.from(object, (item, index) => copy(index, item, depth + 1, isInData) ?? null);
    }
    return copyMembers(object, depth, isInData);
}

function afterToJson(key: string | number, value: unknown): unknown {
    const toJSON = (value as { toJSON?: unknown } | null | undefined)?.toJSON;
    return typeof toJSON === "function" ? toJSON.call(value, String(key)) : value;
}

/** Gives `undefined` for what JSON leaves out. */
function copy(key: string | number, given: unknown, depth: number, isInData: boolean): unknown {
    const value = afterToJson(key, given);
    switch (typeof value) {
        case "boolean":
            return value;
        case "number":
            return copyNumber(value);
        case "string":
            return copyText(value);
        case "object":
            return value && copyObject(value, depth, isInData);
        case "bigint":
            throw new NeedsJson();
        default:
            return undefined;
    }
}

/** Gives `undefined` for a body that must go as JSON, which the server takes just as well. */
export function toPackable(body: unknown): object | undefined {
    try {
        const copied = copy("", body, 1, false);
        // The server tells the format by the first byte, and only a map's is sure to tell it.
        return copied && typeof copied === "object" && !Array.isArray(copied) ? copied : undefined;
    } catch (error) {
        if (error instanceof NeedsJson) {
            return undefined;
        }
        throw error;
    }
}
