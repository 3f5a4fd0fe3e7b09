// Keeps text for as long as the tab is open. A browser that blocks site data throws at each use,
// and so does a full store; what was to be kept then lasts until a reload.

/** @param {string} key */
export function recall(key) {
    try {
        return sessionStorage.getItem(key) ?? "";
    } catch {
        return "";
    }
}

/**
 * @param {string} key
 * @param {string} text
 */
export function remember(key, text) {
    try {
        sessionStorage.setItem(key, text);
    } catch {
        // The page works on without it.
    }
}
