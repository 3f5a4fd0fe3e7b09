// Lists the members of the OpenAPI file's schemas. A nested one is built when it is opened.
import { element } from "../dom.js";

/**
 * @typedef {object} Schema
 * @property {string} [$ref]
 * @property {string | string[]} [type]
 * @property {string} [description]
 * @property {unknown} [default]
 * @property {unknown} [const]
 * @property {unknown[]} [enum]
 * @property {string[]} [required]
 * @property {Record<string, Schema>} [properties]
 * @property {Schema} [items]
 * @property {Schema[]} [oneOf]
 * @property {Schema[]} [anyOf]
 */

/**
 * Text with `code` in backquotes, which is all the Markdown that the file uses.
 * @param {string} text
 */
export function prose(text = "") {
    const pieces = text.split("`");
    return pieces.map((piece, index) => (index % 2 ? element("code", {}, piece) : piece));
}

export class Schemas {
    /** @param {object} document */
    constructor(document) {
        this.document = document;
    }

    /**
     * Follows references. What stands beside one wins over what it leads to.
     * @template {{$ref?: string}} Node
     * @param {Node} node
     * @returns {Node}
     */
    resolve(node) {
        const { $ref, ...beside } = node;
        if (!$ref) {
            return node;
        }
        const keys = $ref.split("/").slice(1);
        const target = keys.reduce((parent, key) => Reflect.get(parent, key), this.document);
        return /** @type {Node} */ ({ ...this.resolve(target), ...beside });
    }

    /**
     * The rows for what is inside a schema: its members, or else its alternatives.
     * @param {Schema} schema
     * @returns {HTMLElement[]}
     */
    rowsOf(schema) {
        const { required = [] } = this.resolve(schema);
        return this.#contentsOf(schema).map(([name, inner]) =>
            this.row(name, inner, required.includes(name)),
        );
    }

    /**
     * @param {string} name
     * @param {Schema} schema
     * @param {boolean} isRequired
     */
    row(name, schema, isRequired) {
        const { description, default: usual } = this.resolve(schema);
        const parts = [
            element("code", { className: "name" }, name),
            element("span", { className: "type" }, this.#typeOf(schema)),
            isRequired && element("span", { className: "required" }, "required"),
            usual !== undefined && element("span", {}, `default ${JSON.stringify(usual)}`),
            description && element("span", { className: "about" }, ...prose(description)),
        ];
        if (this.#contentsOf(schema).length === 0) {
            return element("div", { className: "member" }, ...parts);
        }
        const row = element("details", {}, element("summary", { className: "member" }, ...parts));
        row.addEventListener("toggle", () => row.append(...this.rowsOf(schema)), { once: true });
        return row;
    }

    /**
     * @param {Schema} schema
     * @returns {[string, Schema][]}
     */
    #contentsOf(schema) {
        const { properties, items, oneOf, anyOf } = this.resolve(schema);
        if (properties) {
            return Object.entries(properties);
        }
        const choices = items ? [items] : (oneOf ?? anyOf ?? []);
        const real = choices.filter(({ type }) => type !== "null");
        if (real.length === 1) {
            return this.#contentsOf(real[0]);
        }
        return real.map((choice, index) => [index === 0 ? "either" : "or", choice]);
    }

    /**
     * @param {Schema} schema
     * @returns {string}
     */
    #typeOf(schema) {
        const values = schema.enum ?? (schema.const === undefined ? [] : [schema.const]);
        const choices = schema.oneOf ?? schema.anyOf ?? [];
        if (schema.$ref) {
            return schema.$ref.replace(/.*\//, "");
        }
        if (values.length > 0) {
            return values.map((value) => JSON.stringify(value)).join(" | ");
        }
        if (schema.items) {
            return `list of ${this.#typeOf(schema.items)}`;
        }
        const types = schema.type
            ? [schema.type].flat()
            : choices.map((each) => this.#typeOf(each));
        return types.join(" | ") || "any";
    }
}
