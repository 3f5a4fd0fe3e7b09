// Loads the WebAssembly module, of which all worlds share one instance.
import binary from "./binary.js";

/** An offset into the module's memory; 0 is none. */
export type Address = number;

type QueryName = "slide" | "raycast" | "sweep" | "collide" | "contact" | "trajectory";

/** Gives 0 after a failure. */
export type Operation = (world: Address, request: Address) => number;

/** As api/local/local.h declares them. */
export interface Exports extends Record<`local_${QueryName | "apply" | "add_meshes"}`, Operation> {
    memory: WebAssembly.Memory;
    _initialize(): void;
    arena_allocate(size: number): Address;
    local_reply(): Address;
    local_end(): void;
    local_create(document: Address, meshes: Address): Address;
    local_plain_slide(
        world: Address,
        body: Address,
        motion: Address,
        from: Address,
        drop: boolean,
        layers: Address,
        exclude: Address,
    ): Address;
    local_destroy(world: Address): void;
}

export class Module {
    /** Views of the memory, which its growth empties: call `refresh` after calling the module. */
    bytes = new Uint8Array(0);
    view = new DataView(this.bytes.buffer);

    constructor(readonly exports: Exports) {}

    refresh(): void {
        if (this.bytes.length === 0) {
            this.bytes = new Uint8Array(this.exports.memory.buffer);
            this.view = new DataView(this.exports.memory.buffer);
        }
    }

    /** Room that lasts until the call ends. */
    allocate(size: number): Address {
        const address = size < 2 ** 31 ? this.exports.arena_allocate(size) >>> 0 : 0;
        if (address === 0) {
            throw new RangeError("The request does not fit in WebAssembly's memory.");
        }
        this.refresh();
        return address;
    }
}

async function instantiate(): Promise<Module> {
    const packed = Uint8Array.from(atob(binary), (letter) => letter.charCodeAt(0));
    const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
    const { instance } = await WebAssembly.instantiate(await new Response(unpacked).arrayBuffer());
    const exports = instance.exports as unknown as Exports;
    exports._initialize();
    return new Module(exports);
}

let loading: Promise<Module> | undefined;

export function loadModule(): Promise<Module> {
    return (loading ??= instantiate());
}
