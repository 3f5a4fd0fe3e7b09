// Asks the user for what the server says that a level file lacks: a size, a file or layers.
import { byId, element, fill, say } from "../dom.js";

/** @typedef {Record<string, string>} Parameters Those of an upload's query string. */

/**
 * @typedef {object} Question
 * @property {string} text
 * @property {HTMLElement[]} fields
 * @property {() => Parameters} read
 */

const ROLES = {
    "": "left out",
    solid: "solid",
    one_way: "one-way",
    climb: "ladder or water",
    triggers: "trigger",
};
/** How the server ends a list that it has cut short. */
const CUT_SHORT = / and \d+ more\.$/;

/**
 * @param {string} text
 * @param {HTMLElement} control
 */
function labelled(text, control) {
    return element("label", {}, element("span", {}, text), control);
}

/** @param {string} value */
function numberInput(value) {
    return element("input", { type: "number", step: "any", required: true, value });
}

/** @param {[string, string][]} choices Each value with its words. */
function selectOf(choices) {
    return element(
        "select",
        {},
        ...choices.map(([value, words]) => element("option", { value }, words)),
    );
}

/** @returns {Question} */
function askSize() {
    const names = ["Width, along X", "Height of white", "Depth, along Z"];
    const inputs = ["1000", "100", "1000"].map(numberInput);
    return {
        text: "A heightmap has no size of its own. How large is it?",
        fields: inputs.map((input, axis) => labelled(names[axis], input)),
        read: () => ({ size: inputs.map(({ value }) => value).join(",") }),
    };
}

/**
 * @param {string} list Quoted paths.
 * @returns {Question}
 */
function askFile(list) {
    const paths = list.slice(1, list.lastIndexOf('"')).split('", "');
    const select = selectOf(paths.map((path) => [path, path]));
    const other = element("input");
    const more = CUT_SHORT.test(list) ? [labelled("Or the path of another", other)] : [];
    return {
        text: "This ZIP holds several. Which one should be read?",
        fields: [labelled("File", select), ...more],
        read: () => ({ file: other.value || select.value }),
    };
}

/**
 * @param {string} list Names between backticks.
 * @returns {Question}
 */
function askLayers(list) {
    const names = list.slice(1, list.lastIndexOf("`")).split("`, `");
    const selects = names.map(() => selectOf(Object.entries(ROLES)));
    const other = element("input");
    const more = CUT_SHORT.test(list) ? [labelled("Other solid layers, with commas", other)] : [];
    const [gravity, metre, speed] = ["0", "32", "90"].map(numberInput);
    const read = () => {
        /** @type {Parameters} */
        const chosen = other.value ? { solid: other.value } : {};
        selects.forEach(({ value: role }, index) => {
            if (role) {
                chosen[role] = role in chosen ? `${chosen[role]},${names[index]}` : names[index];
            }
        });
        const settings = { gravity: `0,${gravity.value}`, units_per_metre: metre.value };
        return { ...chosen, ...settings, ...("climb" in chosen && { climb_speed: speed.value }) };
    };
    const fields = [
        element(
            "fieldset",
            {},
            ...selects.map((select, index) => labelled(names[index], select)),
            ...more,
        ),
        labelled("Gravity in pixels/s², such as 900 if seen from the side", gravity),
        labelled("Pixels to a metre", metre),
        labelled("Climbing speed in pixels/s", speed),
    ];
    return { text: "What is each layer of this map? Choose at least one.", fields, read };
}

/**
 * The question whose answer would cure a refusal, if there is one.
 * @param {string} detail
 */
export function questionFor(detail) {
    const [, layers] = detail.match(/Its layers are (`.*)$/s) ?? [];
    const [, files] = detail.match(/Choose with \?file= from (".*)$/s) ?? [];
    if (layers || files) {
        return layers ? askLayers(layers) : askFile(files);
    }
    return detail.includes("needs ?size=") ? askSize() : undefined;
}

/**
 * Gives the answer, or nothing if the user gives up. A question keeps what was typed into it.
 * @param {Question} question
 * @param {string} title
 * @param {string} complaint About the last answer.
 * @returns {Promise<Parameters | undefined>}
 */
export function putQuestion({ text, fields, read }, title, complaint) {
    const dialog = /** @type {HTMLDialogElement} */ (byId("file-dialog"));
    fill(byId("file-title"), title);
    fill(byId("file-question"), text);
    fill(byId("file-fields"), ...fields);
    say(byId("file-complaint"), complaint);
    byId("file-cancel").onclick = () => dialog.close("");
    dialog.returnValue = "";
    dialog.showModal();
    return new Promise((resolve) => {
        dialog.onclose = () => resolve(dialog.returnValue ? read() : undefined);
    });
}
