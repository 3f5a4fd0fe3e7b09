// Marks a list that has more rows below. Its scroll bar is no sign, as many systems hide those.

/** @param {Element} list */
export function markOverflow(list) {
    const update = () => {
        const pixelsBelow = list.scrollHeight - list.scrollTop - list.clientHeight;
        list.classList.toggle("continues", pixelsBelow > 1);
    };
    list.addEventListener("scroll", update);
    new ResizeObserver(update).observe(list);
    new MutationObserver(update).observe(list, {
        subtree: true,
        childList: true,
        attributeFilter: ["hidden"],
    });
}
