// Keeps the token for as long as the tab is open, and asks for one when the server wants it.
import { byId, inputById, say } from "./dom.js";
import { recall, remember } from "./storage.js";

const STORAGE_KEY = "collided-token";

const dialog = /** @type {HTMLDialogElement} */ (byId("token-dialog"));
const field = inputById("token-field");

/** Fires `change` when the user gives or forgets a token. */
export const tokenEvents = new EventTarget();

let token = "";

/** Once the user has said no, only the Token button asks again. */
let declined = false;

/** @type {Promise<boolean> | undefined} */
let pendingAnswer;

/** @param {string} value */
function keep(value) {
    token = value;
    remember(STORAGE_KEY, value);
    byId("token-button").textContent = token ? "Token in use" : "Token";
    byId("token-forget").hidden = !token;
}

function takeAnswer() {
    const choice = dialog.returnValue;
    pendingAnswer = undefined;
    declined = choice !== "use";
    if (choice) {
        keep(choice === "use" ? field.value.trim() : "");
        tokenEvents.dispatchEvent(new Event("change"));
    }
    field.value = "";
    return choice === "use";
}

/** @param {string} complaint */
function openDialog(complaint) {
    pendingAnswer ??= new Promise((resolve) => {
        say(byId("token-complaint"), complaint);
        dialog.returnValue = "";
        dialog.addEventListener("close", () => resolve(takeAnswer()), { once: true });
        dialog.showModal();
    });
    return pendingAnswer;
}

export function currentToken() {
    return token;
}

/**
 * Gives true once there is another token to try than the one that was refused.
 * @param {string} refused
 * @param {string} reason
 */
export async function askForToken(refused, reason) {
    if (token !== refused) {
        return true;
    }
    return !declined && openDialog(refused ? reason : "");
}

keep(recall(STORAGE_KEY));
byId("token-button").addEventListener("click", () => openDialog(""));
byId("token-cancel").addEventListener("click", () => dialog.close(""));
byId("token-forget").addEventListener("click", () => dialog.close("forget"));
