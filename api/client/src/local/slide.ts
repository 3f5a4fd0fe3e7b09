// The quick way to and from api/local/slide.c, as a client slides many times a frame.
import type { Schemas } from "../routes.js";
import type { Address, Module } from "./module.js";
import { readText } from "./reply.js";
import { writeRequest } from "./request.js";

type Slide = Schemas["Slide"];
type Touch = Slide["contacts"][number];

/** Offsets in bytes. */
const SLIDE = { position: 0, grounded: 24, contactCount: 32, ground: 40, contacts: 128 };
const TOUCH = { point: 0, normal: 24, body: 48, part: 56, number: 64, column: 72, row: 80 };
const TOUCH_SIZE = 88;

const VECTOR_SIZE = 24;

function hasOnlyPlainMembers(query: object): boolean {
    for (const key in query) {
        const isOfMove = key === "body" || key === "from" || key === "motion" || key === "drop";
        if (!isOfMove && key !== "layers" && key !== "exclude") {
            return false;
        }
    }
    return true;
}

export class Slides {
    /** Ids and parts' names by their addresses, which hold until the world changes. */
    private readonly texts = new Map<Address, string>();

    constructor(
        private readonly module: Module,
        private readonly isFlat: boolean,
    ) {}

    forgetTexts(): void {
        this.texts.clear();
    }

    /** The sum makes zero of minus zero, as the server's replies do. */
    private number(at: Address): number {
        return this.module.view.getFloat64(at, true) + 0;
    }

    private vector(at: Address): number[] {
        const x = this.number(at);
        const y = this.number(at + 8);
        return this.isFlat ? [x, y] : [x, y, this.number(at + 16)];
    }

    private text(at: Address): string {
        const start = this.number(at);
        let text = this.texts.get(start);
        if (text === undefined) {
            text = readText(this.module, start, this.module.bytes.indexOf(0, start));
            this.texts.set(start, text);
        }
        return text;
    }

    private touch(at: Address): Touch {
        const touch = { body: this.text(at + TOUCH.body) } as Touch;
        const number = this.number(at + TOUCH.number);
        const column = this.number(at + TOUCH.column);
        if (this.number(at + TOUCH.part) !== 0) {
            touch.part = this.text(at + TOUCH.part);
        }
        if (column >= 0) {
            touch.cell = [column, this.number(at + TOUCH.row)];
        } else if (number >= 0 && this.isFlat) {
            touch.segment = number;
        } else if (number >= 0) {
            touch.triangle = number;
        }
        touch.point = this.vector(at + TOUCH.point);
        touch.normal = this.vector(at + TOUCH.normal);
        return touch;
    }

    /** Gives 0 unless it is an array of as many numbers as the world has dimensions. */
    private writeVector(vector: unknown): Address {
        if (!Array.isArray(vector) || vector.length !== (this.isFlat ? 2 : 3)) {
            return 0;
        }
        const at = this.module.allocate(VECTOR_SIZE);
        for (let axis = 0; axis < 3; axis++) {
            const number: unknown = axis < vector.length ? vector[axis] : 0;
            if (typeof number !== "number") {
                return 0;
            }
            this.module.view.setFloat64(at + 8 * axis, number + 0, true);
        }
        return at;
    }

    /** Gives the reply's address, or 0 if the query needs the readers, if only to refuse it. */
    tryPlain(world: Address, query: Partial<Schemas["WorldSlide"]>): Address {
        const { body, from, motion, drop = false, layers, exclude } = query;
        if (typeof body !== "string" || typeof drop !== "boolean" || !hasOnlyPlainMembers(query)) {
            return 0;
        }
        const motionAt = this.writeVector(motion);
        const fromAt = this.writeVector(from);
        if (motionAt === 0 || (fromAt === 0 && from !== undefined)) {
            return 0;
        }
        const { module } = this;
        const bodyAt = writeRequest(module, body);
        const layersAt = layers === undefined ? 0 : writeRequest(module, layers, "layers");
        const excludeAt = exclude === undefined ? 0 : writeRequest(module, exclude, "exclude");
        const slide = module.exports.local_plain_slide;
        return slide(world, bodyAt, motionAt, fromAt, drop, layersAt, excludeAt) >>> 0;
    }

    read(at: Address): Slide {
        this.module.refresh();
        const grounded = this.number(at + SLIDE.grounded) !== 0;
        const contacts = new Array<Touch>(this.number(at + SLIDE.contactCount));
        for (let index = 0; index < contacts.length; index++) {
            contacts[index] = this.touch(at + SLIDE.contacts + index * TOUCH_SIZE);
        }
        const ground = grounded ? this.touch(at + SLIDE.ground) : null;
        return { position: this.vector(at + SLIDE.position), grounded, ground, contacts };
    }
}
