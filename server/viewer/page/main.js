// Shows the view that the address names: #playground, #worlds/NAME or #reference/OPERATION.
import { byId } from "./dom.js";
import { markOverflow } from "./overflow.js";
import { Playground } from "./playground/playground.js";
import { Reference } from "./reference/reference.js";
import { tokenEvents } from "./token.js";
import { Worlds } from "./worlds/worlds.js";

/**
 * @typedef {object} View
 * @property {(subject: string) => void} enter Also called when the subject or the token changes.
 * @property {() => void} [leave]
 */

/** @type {Map<string, View>} */
const views = new Map(
    Object.entries({
        playground: new Playground(),
        worlds: new Worlds(),
        reference: new Reference(),
    }),
);

function showAddressedView() {
    const [named, subject = ""] = location.hash.slice(1).split("/");
    const chosen = views.has(named) ? named : "playground";
    for (const [name, view] of views) {
        byId(`${name}-view`).hidden = name !== chosen;
        byId(`${name}-link`).ariaCurrent = name === chosen ? "page" : null;
        view.leave?.();
    }
    document.title = `${subject || byId(`${chosen}-link`).textContent} · collided`;
    views.get(chosen)?.enter(subject);
}

document.querySelectorAll(".rows").forEach(markOverflow);
addEventListener("hashchange", showAddressedView);
tokenEvents.addEventListener("change", showAddressedView);
showAddressedView();
