// Reads the module's reply. It is MessagePack of a few forms, so a page needs no package for it.
import type { Address, Module } from "./module.js";

const textDecoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** A short text in ASCII is much quicker without the decoder. */
export function readText({ bytes }: Module, start: Address, end: Address): string {
    let text = "";
    for (let at = start; at < end; at++) {
        if (bytes[at] >= 0x80) {
            return textDecoder.decode(bytes.subarray(start, end));
        }
        text += String.fromCharCode(bytes[at]);
    }
    return text;
}

class Reader {
    constructor(
        private readonly module: Module,
        private at: Address,
    ) {}

    private take(size: number): Address {
        this.at += size;
        return this.at - size;
    }

    private whole(size: number): number {
        let value = 0;
        for (let at = this.take(size); at < this.at; at++) {
            value = value * 256 + this.module.bytes[at];
        }
        return value;
    }

    private text(size: number): string {
        return readText(this.module, this.take(size), this.at);
    }

    private list(length: number): unknown[] {
        const items = [];
        while (items.length < length) {
            items.push(this.value());
        }
        return items;
    }

    private object(count: number): object {
        const members: Record<string, unknown> = {};
        for (let index = 0; index < count; index++) {
            const key = this.value() as string;
            members[key] = this.value();
        }
        return members;
    }

    /** The forms whose first byte holds their value or size. */
    private shortValue(mark: number): unknown {
        if (mark < 0x80) {
            return mark;
        }
        if (mark < 0x90) {
            return this.object(mark - 0x80);
        }
        return mark < 0xa0 ? this.list(mark - 0x90) : this.text(mark - 0xa0);
    }

    value(): unknown {
        const mark = this.whole(1);
        switch (mark) {
            case 0xc0:
                return null;
            case 0xc2:
            case 0xc3:
                return mark === 0xc3;
            case 0xcb:
                return this.module.view.getFloat64(this.take(8));
            case 0xcc:
            case 0xcd:
            case 0xce:
            case 0xcf:
                return this.whole(1 << (mark - 0xcc));
            case 0xd9:
            case 0xda:
                return this.text(this.whole(1 << (mark - 0xd9)));
            case 0xdc:
            case 0xdd:
                return this.list(this.whole(2 << (mark - 0xdc)));
            case 0xde:
                return this.object(this.whole(2));
            default:
                return this.shortValue(mark);
        }
    }
}

export function readReply(module: Module): unknown {
    module.refresh();
    return new Reader(module, module.exports.local_reply() >>> 0).value();
}
