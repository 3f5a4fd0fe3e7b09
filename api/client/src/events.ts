// Reads a world's event stream with fetch, since EventSource cannot send a token.
import { createParser, type EventSourceMessage } from "eventsource-parser";
import { EVENTS_ROUTE, type Schemas } from "./routes.js";
import type { Send } from "./transport.js";

export type WorldEvent =
    { type: "snapshot"; data: Schemas["World"] } | { type: "tick"; data: Schemas["TickEvent"] };

async function* readMessages(stream: ReadableStream<Uint8Array>) {
    const messages: EventSourceMessage[] = [];
    const parser = createParser({ onEvent: (message) => messages.push(message) });
    const decoder = new TextDecoder();
    const reader = stream.getReader();
    try {
        for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
            parser.feed(decoder.decode(chunk.value, { stream: true }));
            yield* messages.splice(0);
        }
    } finally {
        // Leaving the loop hangs up. A stream that has failed refuses this, and is closed already.
        await reader.cancel().catch(() => undefined);
    }
}

export async function* followWorld(
    send: Send,
    world: string,
    signal: AbortSignal | undefined,
): AsyncGenerator<WorldEvent, void> {
    const params = { path: { name: world } };
    const stream = await send({ method: "get", route: EVENTS_ROUTE, params, signal });
    for await (const { event, data } of readMessages(stream as ReadableStream<Uint8Array>)) {
        // Later servers may send other events.
        if (event === "snapshot" || event === "tick") {
            yield { type: event, data: JSON.parse(data) };
        }
    }
}
