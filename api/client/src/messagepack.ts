// Imports @msgpack/msgpack only when it is needed, so that a page that keeps to JSON can do without.
type Library = typeof import("@msgpack/msgpack");

export type Unpack = (bytes: Uint8Array) => unknown;

export const MESSAGEPACK_TYPE = "application/msgpack";

/** No key of a reply is this, since UTF-8 cannot hold half a surrogate pair. */
const PROTO_STAND_IN = "\ud800";

let library: Library | undefined;

async function loadLibrary(): Promise<Library> {
    try {
        return (library ??= await import("@msgpack/msgpack"));
    } catch (cause) {
        // A browser throws a TypeError, which would pass for a failure of the network.
        const advice = "Install it, or add it to the page's import map.";
        throw new Error(`The format "msgpack" needs @msgpack/msgpack. ${advice}`, { cause });
    }
}

function restoreProtoKeys(value: unknown): unknown {
    if (Array.isArray(value)) {
        return value.map(restoreProtoKeys);
    }
    if (typeof value !== "object" || value === null) {
        return value;
    }
    // Unlike an assignment, this makes `__proto__` a member and leaves the prototype alone.
    return Object.fromEntries(
        Object.entries(value).map(([key, member]) => [
            key === PROTO_STAND_IN ? "__proto__" : key,
            restoreProtoKeys(member),
        ]),
    );
}

/** The slower way, for the key `__proto__`: the decoder refuses it, but `data` may hold it. */
function unpackAnyKeys({ decode }: Library, bytes: Uint8Array): unknown {
    const textDecoder = new TextDecoder("utf-8", { ignoreBOM: true });
    const keyDecoder = {
        canBeCached: (): boolean => true,
        decode(source: Uint8Array, start: number, length: number): string {
            const key = textDecoder.decode(source.subarray(start, start + length));
            return key === "__proto__" ? PROTO_STAND_IN : key;
        },
    };
    return restoreProtoKeys(decode(bytes, { keyDecoder }));
}

export async function pack(value: object): Promise<Uint8Array> {
    return (await loadLibrary()).encode(value);
}

export async function loadUnpacker(): Promise<Unpack> {
    const loaded = await loadLibrary();
    return (bytes) => {
        try {
            return loaded.decode(bytes);
        } catch {
            return unpackAnyKeys(loaded, bytes);
        }
    };
}
