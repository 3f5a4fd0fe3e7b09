// Builds a request in the module's memory, as the nodes that the server's parsers would make of it.
import type { Address, Module } from "./module.js";

/** As in api/wire/node.h. A node is a kind and a size, of four bytes each, and a value of eight. */
const KIND = { null: 0, false: 1, true: 2, integer: 3, real: 5, text: 6, array: 8, object: 9 };
const NODE_SIZE = 16;

/** Deeper than any request nests, so a value that holds itself is refused. */
const DEEPEST = 64;

const textEncoder = new TextEncoder();

function setNode({ view }: Module, node: Address, kind: number, size = 0, content = 0): void {
    view.setUint32(node, kind, true);
    view.setUint32(node + 4, size, true);
    view.setUint32(node + 8, content, true);
}

/** Minus zero becomes zero, as it does in JSON. */
function setNumber(module: Module, node: Address, value: number): void {
    if (Number.isSafeInteger(value)) {
        setNode(module, node, KIND.integer, 0, value >>> 0);
        module.view.setInt32(node + 12, Math.floor(value / 2 ** 32), true);
    } else {
        setNode(module, node, KIND.real);
        module.view.setFloat64(node + 8, value, true);
    }
}

/** Gives its size in UTF-8. A short text in ASCII is much quicker without the encoder. */
function copyText({ bytes }: Module, start: Address, text: string): number {
    for (let index = 0; index < text.length; index++) {
        const code = text.charCodeAt(index);
        if (code >= 0x80) {
            return textEncoder.encodeInto(text, bytes.subarray(start)).written;
        }
        bytes[start + index] = code;
    }
    return text.length;
}

function setText(module: Module, node: Address, text: string): void {
    const start = module.allocate(3 * text.length + 1);
    const size = copyText(module, start, text);
    module.bytes[start + size] = 0;
    setNode(module, node, KIND.text, size, start);
}

function setList(
    module: Module,
    node: Address,
    list: ArrayLike<unknown>,
    key: string,
    depth: number,
): void {
    const { length } = list;
    const items = module.allocate(length * NODE_SIZE);
    setNode(module, node, KIND.array, length, items);
    for (let index = 0; index < length; index++) {
        setValue(module, items + index * NODE_SIZE, list[index], key, depth + 1);
    }
}

function setMembers(module: Module, node: Address, object: object, depth: number): void {
    const keys = Object.keys(object);
    const items = module.allocate(2 * keys.length * NODE_SIZE);
    let count = 0;
    for (const key of keys) {
        const member = (object as Record<string, unknown>)[key];
        if (member !== undefined) {
            const pair = items + 2 * count++ * NODE_SIZE;
            setText(module, pair, key);
            setValue(module, pair + NODE_SIZE, member, key, depth + 1);
        }
    }
    setNode(module, node, KIND.object, count, items);
}

function setObject(module: Module, node: Address, value: object, key: string, depth: number): void {
    if (depth >= DEEPEST) {
        throw new TypeError(`\`${key}\` is nested too deep, or holds itself.`);
    }
    if (Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value)) {
        setList(module, node, value as ArrayLike<unknown>, key, depth);
    } else if ("toJSON" in value && typeof value.toJSON === "function") {
        setValue(module, node, value.toJSON(), key, depth + 1);
    } else {
        setMembers(module, node, value, depth);
    }
}

/** `key` names the innermost member, for an error. */
function setValue(module: Module, node: Address, value: unknown, key: string, depth: number): void {
    if (typeof value === "number") {
        setNumber(module, node, value);
    } else if (typeof value === "string") {
        setText(module, node, value);
    } else if (typeof value === "boolean") {
        setNode(module, node, value ? KIND.true : KIND.false);
    } else if (value === null || value === undefined) {
        setNode(module, node, KIND.null);
    } else if (typeof value === "object") {
        setObject(module, node, value, key, depth);
    } else {
        throw new TypeError(`\`${key}\` holds a ${typeof value}, which JSON cannot.`);
    }
}

export function writeRequest(module: Module, request: unknown, key = "request"): Address {
    const root = module.allocate(NODE_SIZE);
    setValue(module, root, request, key, 0);
    return root;
}
