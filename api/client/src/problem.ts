// Turns a refusal, from the server or from a proxy before it, into an error.
import type { Schemas } from "./routes.js";

type Problem = Schemas["Problem"];

/** A refusal, or a reply that cannot be the server's. */
export class ProblemError extends Error {
    override readonly name = "ProblemError";
    readonly status: number;
    /** What to branch on. It is `unexpected_reply` when the reply was no problem document. */
    readonly code: string;

    /**
     * @param problem The whole document, with members such as `pointer`.
     * @param retryAfter The seconds that `Retry-After` asked to wait, if it was sent.
     */
    constructor(
        readonly problem: Problem,
        readonly retryAfter?: number,
    ) {
        const place = problem.pointer ? ` at ${problem.pointer}` : "";
        super(`${problem.status} ${problem.code}${place}: ${problem.detail}`);
        this.status = problem.status;
        this.code = problem.code;
    }
}

function isProblem(body: unknown): body is Problem {
    const { status, code, detail } = Object(body) as Partial<Problem>;
    return typeof status === "number" && typeof code === "string" && typeof detail === "string";
}

function unexpectedReply({ status, statusText, url }: Response): Problem {
    const detail = `The reply from ${url} is not one of collided's. Check the URL and any proxy.`;
    return { status, title: statusText, code: "unexpected_reply", detail };
}

/** The header holds whole seconds or a date. */
function secondsToWait(header: string): number | undefined {
    const seconds = /^\d+$/.test(header)
        ? Number(header)
        : (Date.parse(header) - Date.now()) / 1000;
    return Number.isNaN(seconds) ? undefined : Math.max(0, seconds);
}

export function problemError(response: Response, body: unknown): ProblemError {
    const problem = isProblem(body) ? body : unexpectedReply(response);
    return new ProblemError(problem, secondsToWait(response.headers.get("Retry-After") ?? ""));
}
