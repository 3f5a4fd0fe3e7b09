// Builds and finds elements. A string given as a child always becomes text, never markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {NoInfer<Partial<HTMLElementTagNameMap[Tag]>>} properties
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
    const node = document.createElement(tag);
    Object.assign(node, properties);
    return fill(node, ...children);
}

/**
 * Replaces an element's children, leaving out those that are false or absent.
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
    parent.replaceChildren(...children.flatMap((child) => child || []));
    return parent;
}

/**
 * Makes these an element's children, and leaves alone those that are in their places.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function arrange(parent, children) {
    [...parent.children].filter((old) => !children.includes(old)).forEach((old) => old.remove());
    children.forEach((child, index) => {
        if (parent.children[index] !== child) {
            parent.insertBefore(child, parent.children[index] ?? null);
        }
    });
}

/** @param {string} id */
export function byId(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function inputById(id) {
    return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * Shows a sentence in an element, or hides it for the empty text.
 * @param {HTMLElement} target
 * @param {string} text
 */
export function say(target, text) {
    target.hidden = text === "";
    if (target.textContent !== text) {
        target.textContent = text;
    }
}

/**
 * Calls back with the value of a group of radio buttons whenever it changes.
 * @param {string} id
 * @param {(value: string) => void} chosen
 */
export function onChoice(id, chosen) {
    byId(id).addEventListener("change", (event) => {
        chosen(/** @type {HTMLInputElement} */ (event.target).value);
    });
}

/**
 * Browsers keep the clipboard from a page that is served over plain HTTP by another machine.
 * @param {string} text
 */
async function copy(text) {
    try {
        await navigator.clipboard.writeText(text);
        return true;
    } catch {
        const holder = element("textarea", { value: text, className: "unseen" });
        document.body.append(holder);
        holder.select();
        const copied = document.execCommand("copy");
        holder.remove();
        return copied;
    }
}

/** @param {() => string} command */
export function curlButton(command) {
    const label = "Copy as curl";
    const button = element("button", { type: "button", className: "small" }, label);
    button.addEventListener("click", async () => {
        button.textContent = (await copy(command())) ? "Copied" : "Could not copy";
        setTimeout(() => (button.textContent = label), 1500);
    });
    return button;
}
